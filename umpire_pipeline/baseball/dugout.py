"""The break-even rule for challenges, cut down to what a player can remember. The first rule that applies counts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from umpire_pipeline.baseball.zone import Floats

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Rule:
    """How sure of a miss a player must be, by the challenges that his club has left."""

    when: str
    with_two: float
    with_one: float


REASONS = "two strikes or three balls; a runner in scoring position; the seventh inning or later"
RULES = (
    Rule("Full count, or the ninth inning on", 0.1, 0.1),
    Rule("Two reasons or more", 0.1, 0.2),
    Rule("One reason", 0.3, 0.4),
    Rule("No reason", 0.4, 0.5),
)


def confidence_needed(calls: "pd.DataFrame") -> Floats:
    """For each call: with one challenge left, and with two."""
    three_balls, two_strikes, inning = calls["balls"] == 3, calls["strikes"] == 2, calls["inning_of_nine"]
    reasons = np.sum([three_balls | two_strikes, ~calls["bases"].str.endswith("--"), inning >= 7], axis=0)
    rule = np.select([three_balls & two_strikes | (inning >= 9), reasons >= 2, reasons == 1], [0, 1, 2], 3)
    return np.array([(each.with_one, each.with_two) for each in RULES])[rule]
