"""What missed calls were worth, and how uncertain their sum is."""

import numpy as np
import pandas as pd
import pyarrow as pa
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats


def price(misses: pd.DataFrame, call_value_draws: Floats) -> pd.DataFrame:
    """Add each miss's favor to the home team and the game's running favor, both as called and as it stood.

    `misses` are in the order played. Their `cell` indexes the draws, and is missing where the runners are. Their
    `variance_of_verdicts` is what the doubt about all the game's calls so far adds to that of the prices.
    """
    as_called = np.where(misses["helped_home"], 1, -1)
    as_it_stood = np.where(misses["is_overturned"].eq(True), 0, as_called)
    covariance = np.cov(call_value_draws)

    def running(name: str, sign: np.ndarray) -> dict[str, Floats]:
        so_far = (sign * misses["call_value"]).groupby(misses["game_pk"]).cumsum()
        variance = _variance_of_prices(misses, sign, covariance) + misses["variance_of_verdicts"]
        return intervals.normal(name, so_far, np.sqrt(variance))

    return misses.assign(
        home_favor=as_called * misses["call_value"],
        home_favor_after_challenges=as_it_stood * misses["call_value"],
        home_favor_wins=as_it_stood * misses["call_value_wins"],
        **running("running_favor", as_called),
        **running("running_favor_after_challenges", as_it_stood),
    )


def with_favor_probability(cards: pa.Table) -> pa.Table:
    favor, high = (cards[f"home_favor_after_challenges{end}"].to_numpy() for end in ("", "_high"))
    chance = scipy.special.ndtr(intervals.Z * favor / np.maximum(high - favor, 1e-9))
    return cards.append_column("home_favor_probability", pa.array(chance.round(6), pa.float64(), from_pandas=True))


def _variance_of_prices(misses: pd.DataFrame, sign: np.ndarray, covariance: Floats) -> Floats:
    """Of each game's sum so far. The prices of different cells err together."""
    cells, variance = misses["cell"].to_numpy(dtype=float), np.full(len(misses), np.nan)
    for rows in misses.groupby("game_pk").indices.values():
        if np.isfinite(cells[rows]).all():
            own = cells[rows].astype(int)
            pairs = covariance[own[:, None], own] * sign[rows, None] * sign[rows]
            variance[rows] = pairs.cumsum(axis=0).cumsum(axis=1).diagonal()
    return variance.clip(min=0)
