"""The calls of real games, met by a typical player and by one who follows the break-even rule."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball import dugout
from umpire_pipeline.baseball.situations import EXTRA_INNING
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.challenges import eyes, habits


def call_challenges(calls: pd.DataFrame, model: pd.DataFrame) -> pd.DataFrame:
    """`calls` are in the order played."""
    if calls.empty:
        return calls
    costs, value = calls[["cost_with_one", "cost_with_two"]].to_numpy(), calls["call_value_wins"].to_numpy()
    sides, break_evens = eyes.of_each_side(model), eyes.break_even(costs, value[:, None])

    def as_held(by_challenges_left: Floats) -> Floats:
        return np.where(calls["can_challenge"], np.where(calls["challenges_left"] == 1, *by_challenges_left.T), np.nan)

    return calls[["game_pk", "call_number"]].assign(
        challenge_probability=habits.challenge_probability(calls, model),
        challenge_cost_wins=as_held(costs),
        break_even_confidence=as_held(break_evens),
        rule_challenge_probability=following_a_rule(calls, sides, break_evens),
        card_challenge_probability=following_a_rule(calls, sides, dugout.confidence_needed(calls)),
    )


def following_a_rule(calls: pd.DataFrame, sides: dict[str, eyes.Eyes], confidence_needed: Floats) -> Floats:
    """Each call's chance of a challenge, over all that a team might have seen and spent until then.

    `confidence_needed` has a column for one challenge left, and one for two. Ungraded calls are passed over.
    """
    wrong_by = calls["wrong_by_in"].to_numpy(dtype=float)
    if_held = np.zeros((len(calls), 2))
    for side, is_strike in habits.SIDES.items():
        rows = (calls["is_called_strike"] == is_strike) & ~calls["is_position_player_pitching"] & np.isfinite(wrong_by)
        if_held[rows] = sides[side].chance_to_challenge(wrong_by[rows, None], confidence_needed[rows])

    teams = calls.groupby(["game_pk", "is_home_team"])
    team, turn = teams.ngroup().to_numpy(), teams.cumcount().to_numpy()
    opens_extra_inning = ((calls["inning_of_nine"] == EXTRA_INNING) & (teams["inning"].diff() != 0)).to_numpy()
    was_right = calls["is_incorrect"].eq(False).to_numpy(dtype=bool)
    # For each team, its chances of holding no challenge, one and two.
    holds, chance = np.tile([0.0, 0.0, 1.0], (teams.ngroups, 1)), np.empty(len(calls))
    for rows in pd.Series(turn).groupby(turn).indices.values():
        held = holds[team[rows]]
        held += (opens_extra_inning[rows] * held[:, 0])[:, None] * [-1, 1, 0]
        made = held[:, 1:] * if_held[rows]
        lost = made * was_right[rows, None]
        held[:, 1:] -= lost
        held[:, :2] += lost
        holds[team[rows]], chance[rows] = held, made.sum(axis=1)
    return np.where(np.isfinite(wrong_by), chance.clip(0, 1), np.nan)
