"""What missed calls were worth, with the uncertainty of their prices."""

import numpy as np
import pandas as pd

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
    for rows in misses.groupby("game_pk").indices.values():
        if np.isfinite(cells[rows]).all():
            totals = (sign[rows, None] * draws[cells[rows].astype(int)]).cumsum(axis=0)
            running[0, rows] = favor[rows].cumsum()
            running[1:, rows] = np.sort(totals, axis=1)[:, ends].T
    return misses.assign(
        home_favor=favor, running_favor=running[0], running_favor_low=running[1], running_favor_high=running[2]
    )
