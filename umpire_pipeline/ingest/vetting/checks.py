"""What a row proves is mended, what is doubtful becomes unknown, and each says why. Stored files never change."""

from pathlib import Path
from typing import TYPE_CHECKING

from umpire_pipeline.baseball.rules import ESSENTIAL_COLUMNS
from umpire_pipeline.ingest.tables import FLIGHT, RAW_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Column
from umpire_pipeline.store.sql import select, subquery

if TYPE_CHECKING:
    import pyarrow as pa

HERE = Path(__file__).parent
# The SQL judges these itself.
_NOT_BY_RANGE = ("sz_top", "sz_bot", "on_1b", "on_2b", "on_3b", *(column.name for column in FLIGHT))


def vetted(raw_pitches: Stored) -> Rows:
    # Strike three is no possible count until it is known to be the count after the pitch.
    counted = subquery(HERE / "counts.sql", raw_pitches=raw_pitches)
    pitches = select(HERE / "rows.sql", ranged_pitches=_with_ranges_checked(counted))
    for check in ("locations.sql", "situations.sql"):
        pitches = select(HERE / check, pitches=pitches)
    return pitches


def ranked_copies(vetted_pitches: Rows) -> "pa.Table":
    """One row for each copy of a game that still counts."""
    return select(HERE / "ranking.sql", vetted_pitches=vetted_pitches)


def _with_ranges_checked(pitches: Stored) -> Stored:
    """Name each row's first essential and first optional value outside its range, and make the optional ones NULL."""
    ranged = (column for column in RAW_PITCHES.columns if column.name not in _NOT_BY_RANGE)
    tests = {column: test for column in ranged if (test := engine.outside_its_range(column))}
    essential = [column for column in tests if column.name in ESSENTIAL_COLUMNS]
    optional = [column for column in tests if column.name not in ESSENTIAL_COLUMNS]

    def first_of(columns: list[Column]) -> str:
        cases = (
            f"""when {tests[each]} then '{each.name} cannot be ' || left("{each.name}"::varchar, 40)"""
            for each in columns
        )
        return f"case {' '.join(cases)} end"

    possible = ", ".join(f'if({tests[each]}, null, "{each.name}") as "{each.name}"' for each in optional)
    return Stored(
        f"""(select * replace ({possible}), {first_of(essential)} as impossible_essential,
        {first_of(optional)} as impossible_optional from {pitches.source})"""
    )
