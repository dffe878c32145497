"""A player's view of a call: the distance by which it was wrong, plus normal noise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.zone import Floats

WRONG_BY_EDGES = np.linspace(-20, 12, 129)
_WRONG_BY = (WRONG_BY_EDGES[1:] + WRONG_BY_EDGES[:-1]) / 2
_IS_WRONG = _WRONG_BY > 0
_CONFIDENCES = np.linspace(0, 1, 2001)


def break_even(cost: Floats, value: Floats) -> Floats:
    """The confidence above which a challenge pays. A call that is worth nothing is never worth one."""
    return np.divide(cost, cost + value, out=np.ones(np.broadcast(cost, value).shape), where=value > 0)


@dataclass(frozen=True)
class Eyes:
    noise_in: float
    shares: Floats
    """How often the calls against this side are wrong by each distance."""

    def needed_in(self, confidence: Floats) -> Floats:
        """How wrong a call must look for that chance that it really is."""
        looks = np.linspace(_WRONG_BY[0] - 6 * self.noise_in, _WRONG_BY[-1] + 6 * self.noise_in, 1000)
        likelihood = -(((looks[:, None] - _WRONG_BY) / self.noise_in) ** 2) / 2
        wrong, right = (
            scipy.special.logsumexp(likelihood[:, part], b=self.shares[part], axis=1)
            for part in (_IS_WRONG, ~_IS_WRONG)
        )
        return np.interp(scipy.special.logit(confidence), wrong - right, looks)

    def chance_to_challenge(self, wrong_by_in: Floats, confidence: Floats) -> Floats:
        """For a player who challenges when he is at least that sure."""
        return scipy.special.ndtr((wrong_by_in - self.needed_in(confidence)) / self.noise_in)

    @cached_property
    def _gain_by_break_even(self) -> Floats:
        """When cost and value sum to one."""
        challenged = self.shares * self.chance_to_challenge(_WRONG_BY, _CONFIDENCES[:, None])
        return (1 - _CONFIDENCES) * (challenged @ _IS_WRONG) - _CONFIDENCES * (challenged @ ~_IS_WRONG)

    def expected_gain(self, cost: Floats, value: Floats) -> Floats:
        """From one call, under the break-even rule: the wins recovered, less the cost of the failures."""
        place = break_even(cost, value) * (len(_CONFIDENCES) - 1)
        # On an even grid, this is several times as fast as `np.interp`.
        below = np.minimum(place.astype(int), len(_CONFIDENCES) - 2)
        gain = self._gain_by_break_even[below] + (place - below) * np.diff(self._gain_by_break_even)[below]
        return (cost + value) * gain


def of_each_side(model: pd.DataFrame) -> dict[str, Eyes]:
    """From the rows of `challenge_model`."""
    return {
        side.challenger: Eyes(side.eye_noise_in, np.divide(side.wrong_by_counts, sum(side.wrong_by_counts)))
        for side in model.itertuples()
    }
