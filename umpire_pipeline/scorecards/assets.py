"""Each call, each miss and each game, graded and priced."""

from pathlib import Path

import numpy as np

from umpire_pipeline.scorecards import pricing, tables
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.CALLED_PITCHES, monthly=True)
def called_pitches(
    judged_calls: Stored, call_expectations: Stored, call_stakes: Stored, call_challenges: Stored, raw_play_ids: Stored
) -> Rows:
    """Give each call its difficulty, its price and its case for a challenge."""
    return select(
        HERE / "called_pitches.sql",
        judged_calls=judged_calls,
        call_expectations=call_expectations,
        call_stakes=call_stakes,
        call_challenges=call_challenges,
        raw_play_ids=raw_play_ids,
    )


@table_asset(tables.MISSED_CALLS, monthly=True, kinds={"numpy"})
def missed_calls(called_pitches: Stored, run_posterior: Stored) -> Rows:
    """Sum each game's misses as they come, with the uncertainty of prices and verdicts."""
    misses = select(HERE / "misses.sql", called_pitches=called_pitches)
    prices = select(HERE / "call_value_draws.sql", run_posterior=run_posterior)
    return pricing.price(misses.to_pandas(), np.stack(prices["draws"].to_numpy()))


@table_asset(tables.GAME_SCORECARDS, monthly=True)
def game_scorecards(
    games: Stored,
    called_pitches: Stored,
    missed_calls: Stored,
    game_zones: Stored,
    run_expectancy: Stored,
    call_expectations: Stored,
    game_parks: Stored,
    game_forecasts: Stored,
    challenge_model: Stored,
) -> Rows:
    """Total each game's calls."""
    cards = select(
        HERE / "game_scorecards.sql",
        games=games,
        called_pitches=called_pitches,
        missed_calls=missed_calls,
        game_zones=game_zones,
        run_expectancy=run_expectancy,
        call_expectations=call_expectations,
        game_parks=game_parks,
        game_forecasts=game_forecasts,
        challenge_model=challenge_model,
    )
    return pricing.with_favor_probability(cards)
