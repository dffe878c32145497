"""Who made the call: the parts of umpire, catcher, pitcher, batter and park."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.effects import call_model, evidence, readings, tables, tendencies
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import query, select, subquery
from umpire_pipeline.store.table_asset import ALL_EARLIER, table_asset

HERE = Path(__file__).parent


@table_asset(tables.CLOSE_CALLS, tables.SPREAD_TRAINING, monthly=True)
def close_calls(
    judged_calls: Stored, call_expectations: Stored, call_stakes: Stored, games: Stored
) -> tuple[Rows, Rows]:
    """Gather what the model reads. A new day within a month leaves the part for its spreads as it was."""
    calls = subquery(
        HERE / "season_calls.sql",
        judged_calls=judged_calls,
        call_expectations=call_expectations,
        call_stakes=call_stakes,
        games=games,
    )
    close = select(HERE / "close_calls.sql", season_calls=calls)
    return close, close.filter(close["is_before_cutoff"])


@table_asset(tables.EFFECT_SPREADS, tables.FITTED_SPREADS, kinds={"scipy"})
def effect_spreads(spread_training: Stored) -> tuple[Rows, Rows]:
    """Estimate how much umpires, catchers, pitchers, batters and parks differ."""
    return call_model.spreads(spread_training.in_order_called().to_pandas())


@table_asset(tables.CALL_MODEL_DIAGNOSTICS, tables.FRAMING, tables.PARK_OFFSETS, kinds={"scipy"})
def model_of_the_call(close_calls: Stored, fitted_spreads: Stored) -> tuple[Rows, ...]:
    """Fit pooled effects of umpire, catcher, pitcher, batter and park on top of the network."""
    return call_model.fit(close_calls.in_order_called().to_pandas(), fitted_spreads.to_pandas())


@table_asset(tables.UMPIRE_EVIDENCE, monthly=True, kinds={"numpy"})
def umpire_evidence(close_calls: Stored) -> Rows:
    """Measure the zone of each game."""
    return evidence.of_games(close_calls.in_order_called().to_pandas())


@table_asset(
    *(tables.GAME_FORECASTS, tables.UMPIRE_OUTLOOKS, tables.TENDENCY_DRIFT),
    kinds={"numpy"},
    earlier_seasons={"umpire_evidence": ALL_EARLIER},
)
def forecasts(umpire_evidence: Stored, games: Stored, season: Season) -> tuple[Rows, ...]:
    """Follow each umpire through his games."""
    to_forecast = query(
        "select game_pk, game_date, umpire_id from games where has_scorecard and umpire_id is not null", games=games
    )
    return tendencies.forecasts(umpire_evidence.to_pandas(), to_forecast.to_pandas(), season.year)


@table_asset(tables.UMPIRE_READINGS, tables.PLAYER_EDGES, kinds={"numpy"})
def worth_of_an_inch(close_calls: Stored, pitch_moves: Stored) -> tuple[Rows, Rows]:
    """Work out what an inch does on the league's pitches, and on each player's."""
    if (calls := close_calls.in_order_called().to_pandas()).empty:
        return calls, calls
    by_player = select(HERE / "player_edges.sql", close_calls=readings.on_their_edges(calls))
    return readings.of_season(calls, pitch_moves.to_pandas()), by_player


@table_asset(tables.UMPIRE_TENDENCIES, tables.UMPIRE_COUNT_TENDENCIES, tables.UMPIRE_EXTRAS, kinds={"numpy"})
def umpire_tendencies(umpire_outlooks: Stored, umpire_readings: Stored) -> tuple[Rows, Rows, Rows]:
    """Read each umpire's edges, and what they add up to."""
    return tendencies.tables(umpire_outlooks.to_pandas(), umpire_readings.to_pandas())
