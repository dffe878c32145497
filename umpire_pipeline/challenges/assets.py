"""When players challenge a call, and when they should."""

from pathlib import Path

import pandas as pd

from umpire_pipeline.baseball.rules import FIRST_ABS_SEASON
from umpire_pipeline.baseball.season import Season
from umpire_pipeline.challenges import costs, eyes, habits, replay, tables
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select, subquery
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


def _wronged_sides(judged_calls: Stored, call_stakes: Stored, call_expectations: Stored, games: Stored) -> Stored:
    return subquery(
        HERE / "wronged_sides.sql",
        judged_calls=judged_calls,
        call_stakes=call_stakes,
        call_expectations=call_expectations,
        games=games,
    )


@table_asset(tables.CHALLENGE_TRAINING, monthly=True)
def challenge_training(judged_calls: Stored, call_stakes: Stored, call_expectations: Stored, games: Stored) -> Rows:
    """Gather what the fit reads. A new day within a month leaves it as it was, so nothing is refitted."""
    calls = _wronged_sides(judged_calls, call_stakes, call_expectations, games)
    return select(HERE / "challenge_training.sql", wronged_sides=calls)


@table_asset(tables.CHALLENGE_MODEL, kinds={"scipy"}, earlier_seasons={"challenge_training": 1})
def challenge_model(challenge_training: Stored, season: Season) -> Rows:
    """Fit what players do: this season, or the previous one while this one's games are too few."""
    if season.year < FIRST_ABS_SEASON:
        return pd.DataFrame()
    calls = challenge_training.to_pandas()
    own, previous = (calls[calls["season"] == year] for year in (season.year, season.year - 1))
    return habits.fit(own if habits.are_enough(own) else previous)


@table_asset(tables.SITUATION_COSTS, tables.CHALLENGE_COSTS, kinds={"numpy"})
def situation_costs(challenge_model: Stored, pitch_moves: Stored, season: Season) -> tuple[Rows, Rows]:
    """With eyes like the players', price a challenge in every situation."""
    if season.year < FIRST_ABS_SEASON:
        return pd.DataFrame(), pd.DataFrame()
    outlooks = costs.outlooks(pitch_moves.to_pandas(), eyes.of_each_side(challenge_model.to_pandas()), season.year)
    return costs.situation_costs(outlooks), costs.challenge_costs(outlooks, season.year)


@table_asset(tables.CALL_CHALLENGES, monthly=True, kinds={"numpy"})
def call_challenges(
    judged_calls: Stored,
    call_stakes: Stored,
    call_expectations: Stored,
    games: Stored,
    challenge_model: Stored,
    situation_costs: Stored,
) -> Rows:
    """Give each call its chance of a challenge, and the confidence at which one pays."""
    calls = _wronged_sides(judged_calls, call_stakes, call_expectations, games)
    costed = select(HERE / "costed_calls.sql", wronged_sides=calls, situation_costs=situation_costs)
    return replay.call_challenges(costed.to_pandas(), challenge_model.to_pandas())
