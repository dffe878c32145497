"""The chance of winning between equal teams, worked backward from the end of the game."""

from dataclasses import dataclass

import numpy as np

from umpire_pipeline.baseball.half_inning import LEADS, Chain, Half, once_called
from umpire_pipeline.baseball.rules import FIRST_AUTOMATIC_RUNNER_SEASON
from umpire_pipeline.baseball.situations import EXTRA_INNING, LAST_INNING
from umpire_pipeline.baseball.zone import Floats


@dataclass(frozen=True)
class Stakes:
    """For the batting team, by cell and lead."""

    chance: Floats
    call_value: Floats


def extra_inning_rules(season: int) -> tuple[bool, ...]:
    """Whether extra innings start with a runner: in the regular season, and then in the postseason if that differs."""
    return (True, False) if season >= FIRST_AUTOMATIC_RUNNER_SEASON else (False,)


def stakes(chain: Chain, season: int) -> dict[Half, Stakes]:
    found: dict[Half, Stakes] = {}

    def play(half: Half, at_end: Floats) -> Floats:
        """Returns the fielding team's chance as the half begins, by its own lead."""
        chance = chain.expected(at_end).clip(0, 1)
        gain = once_called(chance, at_end, is_strike=False) - once_called(chance, at_end, is_strike=True)
        # Where a ball would help the defense, it can throw one on purpose. So a strike is never worse for it.
        found[half] = Stakes(chance, gain.clip(0, 1))
        return 1 - chance[half.first_cell, ::-1]

    # Equal teams that are tied after a whole inning have equal chances. A walk-off needs no rule of its own: a team
    # that gets ahead in its last turn would still be ahead after three outs.
    final = (np.sign(LEADS) + 1) / 2
    for has_runner in extra_inning_rules(season):
        play(Half(EXTRA_INNING, True, has_runner), play(Half(EXTRA_INNING, False, has_runner), final))
    at_end = final
    for inning in range(LAST_INNING, 0, -1):
        at_end = play(Half(inning, is_top=True), play(Half(inning, is_top=False), at_end))
    return found
