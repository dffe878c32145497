"""What missed calls were worth, with the uncertainty of their prices."""

import numpy as np
import pandas as pd

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import Floats


def price(misses: pd.DataFrame, call_value_draws: Floats) -> pd.DataFrame:
    """Add each miss's favor to the home team and the game's running favor, both as called and as it stood.

    `misses` are in the order played. Their `cell` indexes the draws, and is missing where the runners are.
    """
    as_called = np.where(misses["helped_home"], 1, -1)
    as_it_stood = np.where(misses["is_overturned"].eq(True), 0, as_called)
    running = _running(misses, as_called, call_value_draws)
    standing = running if (as_it_stood == as_called).all() else _running(misses, as_it_stood, call_value_draws)
    return misses.assign(
        home_favor=as_called * misses["call_value"],
        home_favor_after_challenges=as_it_stood * misses["call_value"],
        home_favor_wins=as_it_stood * misses["call_value_wins"],
        **{f"running_favor{end}": values for end, values in running.items()},
        **{f"running_favor_after_challenges{end}": values for end, values in standing.items()},
    )


def _running(misses: pd.DataFrame, sign: np.ndarray, call_value_draws: Floats) -> dict[str, Floats]:
    """The sum so far and its 90% interval. Whole draws go through it, since different prices err together."""
    draws = call_value_draws.astype(np.float32)
    favor = sign * misses["call_value"].to_numpy(dtype=float)
    cells = misses["cell"].to_numpy(dtype=float)
    running = np.full((3, len(misses)), np.nan)
    last = call_value_draws.shape[1] - 1
    ends = [round(0.05 * last), last - round(0.05 * last)]

    def fill(rows: np.ndarray) -> None:
        totals = draws[cells[rows].astype(int)] * sign[rows, None].astype(np.float32)
        # Row by row is several times as fast as `cumsum` down the columns.
        for row in range(1, len(rows)):
            totals[row] += totals[row - 1]
        totals.sort(axis=1)
        running[:, rows] = [favor[rows].cumsum(), *totals[:, ends].T]

    games = misses.groupby("game_pk").indices.values()
    parallel.each_in_threads(fill, [rows for rows in games if np.isfinite(cells[rows]).all()])
    return dict(zip(("", "_low", "_high"), running, strict=True))
