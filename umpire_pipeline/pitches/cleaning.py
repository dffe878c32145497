"""From the log of raw pitches to one sound copy of each, and to what each game may be used for."""

from pathlib import Path

from umpire_pipeline.ingest.tables import RAW_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select

HERE = Path(__file__).parent


def clean(raw_pitches: Stored) -> tuple[Rows, Rows, Rows]:
    """The sound pitches, the rows that are set aside, and how much of each game is there."""
    merged = select(HERE / "merged_pitches.sql", stored_pitches=_with_impossible_values_named(raw_pitches))
    screened = select(HERE / "screened_pitches.sql", merged_pitches=merged)
    chosen = select(HERE / "chosen_versions.sql", screened_pitches=screened)
    return (
        select(HERE / "clean_pitches.sql", screened_pitches=screened, chosen_versions=chosen),
        select(HERE / "set_aside_pitches.sql", screened_pitches=screened, chosen_versions=chosen),
        select(HERE / "game_coverage.sql", chosen_versions=chosen),
    )


def _with_impossible_values_named(raw_pitches: Stored) -> Stored:
    impossible = " ".join(
        f"""when {test} then '{column.name} cannot be ' || left("{column.name}"::varchar, 40)"""
        for column in RAW_PITCHES.columns
        if (test := engine.outside_its_range(column))
    )
    reason = f"coalesce(set_aside_reason, case {impossible} end)"
    return Stored(f"(select * replace ({reason} as set_aside_reason) from {raw_pitches.source})")


def describe_games(
    coverage: Rows, pitches: Rows, schedule: Rows, umpires: Rows, challenges: Rows, is_simulated: bool
) -> Rows:
    return select(
        HERE / "games.sql",
        game_coverage=coverage,
        clean_pitches=pitches,
        raw_schedule=schedule,
        raw_umpires=umpires,
        raw_challenges=challenges,
        is_simulated=is_simulated,
    )
