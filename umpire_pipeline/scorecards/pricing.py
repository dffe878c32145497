"""What missed calls were worth, with the uncertainty of their prices."""

import numpy as np
import pandas as pd

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import Floats


def price(misses: pd.DataFrame, call_value_draws: Floats) -> pd.DataFrame:
    """Add each miss's favor to the home team, and the game's running favor with its 90% interval.

    `misses` are in the order played. Their `cell` indexes the draws, and is missing where the runners are.
    Whole draws go through the sum, since the prices of different cells err together.
    """
    sign = np.where(misses["helped_home"], 1, -1).astype(np.float32)
    draws = call_value_draws.astype(np.float32)
    favor = sign * misses["call_value"].to_numpy(dtype=float)
    cells = misses["cell"].to_numpy(dtype=float)
    running = np.full((3, len(misses)), np.nan)
    last = call_value_draws.shape[1] - 1
    ends = [round(0.05 * last), last - round(0.05 * last)]

    def fill(rows: np.ndarray) -> None:
        totals = draws[cells[rows].astype(int)] * sign[rows, None]
        # Row by row is several times as fast as `cumsum` down the columns.
        for row in range(1, len(rows)):
            totals[row] += totals[row - 1]
        totals.sort(axis=1)
        running[:, rows] = [favor[rows].cumsum(), *totals[:, ends].T]

    games = misses.groupby("game_pk").indices.values()
    parallel.each_in_threads(fill, [rows for rows in games if np.isfinite(cells[rows]).all()])
    return misses.assign(
        home_favor=favor, running_favor=running[0], running_favor_low=running[1], running_favor_high=running[2]
    )
