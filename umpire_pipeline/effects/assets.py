"""Who made the call: the parts of umpire, catcher, pitcher, batter and park."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.effects import call_model, tables, tendencies
from umpire_pipeline.orchestration.table_asset import WITH_ALL_EARLIER_SEASONS, table_asset
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select, subquery

HERE = Path(__file__).parent


@table_asset(
    tables.CALL_MODEL_DIAGNOSTICS,
    tables.EFFECT_SPREADS,
    tables.FRAMING,
    tables.PARK_OFFSETS,
    tables.UMPIRE_EVIDENCE,
    tables.UMPIRE_PRIOR,
    tables.UMPIRE_READINGS,
    kinds={"scipy"},
)
def model_of_the_call(
    judged_calls: Stored, call_expectations: Stored, call_stakes: Stored, games: Stored, pitch_moves: Stored
) -> tuple[Rows, ...]:
    """Fit pooled effects of umpire, catcher, pitcher, batter and park on top of the network."""
    calls = subquery(
        HERE / "season_calls.sql",
        judged_calls=judged_calls,
        call_expectations=call_expectations,
        call_stakes=call_stakes,
        games=games,
    )
    return call_model.fit(
        select(HERE / "close_calls.sql", season_calls=calls).to_pandas(),
        pitch_moves.to_pandas(),
    )


@table_asset(
    tables.UMPIRE_TENDENCIES,
    tables.UMPIRE_COUNT_TENDENCIES,
    tables.UMPIRE_EXTRAS,
    kinds={"numpy"},
    ins={"umpire_evidence": WITH_ALL_EARLIER_SEASONS},
)
def umpire_tendencies(
    umpire_evidence: Stored, umpire_prior: Stored, umpire_readings: Stored, season: Season
) -> tuple[Rows, Rows, Rows]:
    """Join each umpire's seasons, and read his edges and what they add up to."""
    return tendencies.tables(
        umpire_evidence.to_pandas(), umpire_prior.to_pandas(), umpire_readings.to_pandas(), season.year
    )
