"""Sums tallied pitches into the arrays that the Stan programs read."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.zone import Floats


def totals(tallies: pd.DataFrame, axes: dict[str, int], of: str = "pitches") -> Floats:
    """Sum a column over the cells that other columns index. `axes` gives each one's size."""
    summed = np.zeros(tuple(axes.values()))
    np.add.at(summed, tuple(tallies[axis].to_numpy(dtype=int) for axis in axes), tallies[of].to_numpy())
    return summed
