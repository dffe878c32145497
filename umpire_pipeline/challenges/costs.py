"""What a challenge is worth: the wins that a team expects from its later ones, worked backward from the game's end.

Those wins are arrays by cell, lead, side (batting, then fielding) and challenges left (none, one, two).
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from umpire_pipeline.baseball import winning
from umpire_pipeline.baseball.half_inning import LEADS, Chain, Half, once_called
from umpire_pipeline.baseball.rules import CHALLENGES_PER_TEAM
from umpire_pipeline.baseball.situations import CELLS, EXTRA_INNING, LAST_INNING
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.challenges.eyes import Eyes
from umpire_pipeline.challenges.habits import SIDES

# In wins. Far below what the eyes' noise is known to.
_CLOSE_ENOUGH = 1e-6
_AT_END = (len(LEADS), len(SIDES), CHALLENGES_PER_TEAM + 1)
_LISTED_LEADS = 10


@dataclass(frozen=True)
class Outlook:
    """The wins to come in each situation of a half-inning, and once it is over."""

    half: Half
    wins: Floats
    at_end: Floats

    @property
    def after_the_half_before(self) -> Floats:
        """Those at its first pitch, as the teams were before they changed sides."""
        return self.wins[self.half.first_cell, ::-1, ::-1]

    def cost_of_failing(self, side: str) -> Floats:
        """By cell, lead and challenges left (one, two). A challenge that fails leaves the call as it was."""
        place = list(SIDES).index(side)
        during, at_end = (np.diff(each[..., place, :]).clip(min=0) for each in (self.wins, self.at_end))
        return once_called(during, at_end, is_strike=SIDES[side])


@dataclass(frozen=True)
class Games:
    """Games in which both teams follow the break-even rule."""

    chain: Chain
    stakes: dict[Half, winning.Stakes]
    eyes: dict[str, Eyes]
    chance_of_call: dict[str, Floats]
    """For each side and cell, the chance that the pitch is a call against it."""

    def improved(self, outlook: Outlook) -> Outlook:
        """A challenge's cost and the gain from challenging depend on each other, so they are found in turns."""
        gains, value = np.zeros_like(outlook.wins), self.stakes[outlook.half].call_value[..., None]
        for place, side in enumerate(SIDES):
            gain = self.eyes[side].expected_gain(outlook.cost_of_failing(side), value)
            gains[:, :, place, 1:] = self.chance_of_call[side][:, None, None] * gain
        return Outlook(outlook.half, self.chain.expected(outlook.at_end, gains), outlook.at_end)

    def settled(self, half: Half, at_end: Floats) -> Outlook:
        outlook = Outlook(half, self.chain.expected(at_end), at_end)
        while np.abs((better := self.improved(outlook)).wins - outlook.wins).max() > _CLOSE_ENOUGH:
            outlook = better
        return better

    def extra_inning(self, has_runner: bool) -> list[Outlook]:
        """Its top and its bottom. A tie leads to another just like it."""
        nothing = np.zeros((len(CELLS), *_AT_END))
        top, bottom = (Outlook(Half(EXTRA_INNING, is_top, has_runner), nothing, nothing[0]) for is_top in (True, False))
        change = np.inf
        while change > _CLOSE_ENOUGH:
            bottom = self.improved(Outlook(bottom.half, bottom.wins, _if_tied(top)))
            top, before = self.improved(Outlook(top.half, top.wins, bottom.after_the_half_before)), top
            change = np.abs(top.wins - before.wins).max()
        return [top, bottom]


def _if_tied(extra_top: Outlook) -> Floats:
    """After a ninth or later inning. A team that starts an extra inning with no challenge gets one."""
    return (LEADS == 0)[:, None, None] * extra_top.after_the_half_before[..., [1, 1, 2]]


def outlooks(moves: pd.DataFrame, eyes: dict[str, Eyes], season: int) -> list[Outlook]:
    """One for each half-inning. The first nine innings lead to the regular season's kind of extra inning."""
    chain, called = Chain.of(moves), moves.groupby("cell").sum()
    chance_of_call = {
        "batting": called["chance_as_called_strike"].to_numpy(),
        "fielding": called["chance_as_called_ball"].to_numpy(),
    }
    games = Games(chain, winning.stakes(chain, season), eyes, chance_of_call)
    found = [outlook for has_runner in winning.extra_inning_rules(season) for outlook in games.extra_inning(has_runner)]
    at_end = _if_tied(found[0])
    for inning in range(LAST_INNING, 0, -1):
        for is_top in (False, True):
            found.append(games.settled(Half(inning, is_top), at_end))
            at_end = found[-1].after_the_half_before
    return found


def situation_costs(found: list[Outlook]) -> pd.DataFrame:
    return pd.concat(
        outlook.half.rows(
            **{
                f"{side}_cost_with_{left}": cost
                for side in SIDES
                for left, cost in zip(("one", "two"), np.moveaxis(outlook.cost_of_failing(side), -1, 0), strict=True)
            }
        )
        for outlook in found
    )


def challenge_costs(found: list[Outlook], season: int) -> pd.DataFrame:
    regular = winning.extra_inning_rules(season)[0]
    new_batters = [CELLS.index(("---", outs, 0, 0)) for outs in range(3)]
    rows = [
        (
            half.inning,
            "Top" if half.is_top else "Bot",
            outs,
            half.home_leads[lead],
            half.is_top == bool(side),
            left + 1,
            cost,
        )
        for outlook in found
        if (half := outlook.half).inning <= LAST_INNING or half.has_automatic_runner == regular
        for (outs, lead, side, left), cost in np.ndenumerate(np.diff(outlook.wins[new_batters]).clip(min=0))
        if abs(LEADS[lead]) <= _LISTED_LEADS
    ]
    names = "inning inning_topbot outs home_lead is_home_team challenges_left challenge_cost_wins"
    return pd.DataFrame(rows, columns=names.split())
