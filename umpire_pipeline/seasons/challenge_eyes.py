"""Being right, apart from being ready: whoever challenges more has to take closer calls, and wins fewer of them."""

import numpy as np
import pandas as pd
import scipy

_LARGEST_SHIFT, _HALVINGS = 10.0, 20


def expected_overturn_rates(calls: pd.DataFrame) -> pd.Series:
    """By `party` and `who`: the share that a typical player would win, if he made as many challenges of those calls.

    His probit is shifted until he does. Those who made none are left out.
    """
    calls = calls[calls.groupby(["party", "who"])["made"].transform("any").astype(bool)]
    groups = calls.groupby(["party", "who"])
    whose, made = groups.ngroup().to_numpy(dtype=int), groups["made"].sum()
    score = scipy.special.ndtri(calls["chance"].to_numpy(dtype=float).clip(1e-9, 1 - 1e-9))
    shift = np.zeros(len(made))
    for step in _LARGEST_SHIFT / 2 ** np.arange(1, _HALVINGS):
        chance = scipy.special.ndtr(score + shift[whose])
        expected = np.bincount(whose, chance)
        shift += np.where(expected < made.to_numpy(), step, -step)
    return pd.Series(np.bincount(whose, chance * calls["is_incorrect"].to_numpy(dtype=bool)) / expected, made.index)
