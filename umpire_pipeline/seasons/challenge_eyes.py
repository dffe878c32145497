"""Being right, apart from being ready: whoever challenges more has to take closer calls, and wins fewer of them."""

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.zone import Floats

# A search by halves, to within 0.0001 of a shift of at most 16 either way.
_STEPS = 8 / 2 ** np.arange(18)


def _shifted(chances: Floats, group: np.ndarray, totals: Floats, weights: Floats | float = 1) -> Floats:
    """The chances, with each group's probit moved until their weighted sum is its total."""
    scores, shift = scipy.special.ndtri(chances.clip(1e-9, 1 - 1e-9)), np.zeros(len(totals))
    for step in _STEPS:
        sums = np.bincount(group, weights * scipy.special.ndtr(scores + shift[group]))
        shift += np.where(sums < totals, step, -step)
    return scipy.special.ndtr(scores + shift[group])


def expected_overturn_rates(calls: pd.DataFrame) -> pd.Series:
    """By `party` and `who`: the share that a typical player would win, if he made as many challenges of those calls.

    Those who made none are left out.
    """
    calls = calls[calls.groupby(["party", "who"])["made"].transform("any").astype(bool)]
    groups = calls.assign(won=calls["made"] & calls["is_incorrect"]).groupby(["party", "who"])
    whose, totals = groups.ngroup().to_numpy(dtype=int), groups[["made", "won"]].sum()
    made = totals["made"].to_numpy(dtype=float)
    chances = _shifted(calls["chance"].to_numpy(dtype=float), whose, made)
    rates = np.bincount(whose, chances * calls["is_incorrect"].to_numpy(dtype=bool)) / np.bincount(whose, chances)
    # Those come out a few points low, since the probit blurs bold and timid players. So each role's total is matched.
    roles = totals.groupby("party")
    rates = _shifted(rates, roles.ngroup().to_numpy(dtype=int), roles["won"].sum().to_numpy(dtype=float), made)
    return pd.Series(rates.round(6), totals.index)
