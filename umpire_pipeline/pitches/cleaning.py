"""From the log of raw pitches to one sound copy of each."""

from pathlib import Path

from umpire_pipeline.baseball.rules import ESSENTIAL_COLUMNS
from umpire_pipeline.ingest.tables import RAW_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Column
from umpire_pipeline.store.sql import select, subquery

HERE = Path(__file__).parent
# `vetted_pitches.sql` judges these two together.
_ZONE = ("sz_top", "sz_bot")


def stale_scores(raw_pitches: Stored) -> Rows:
    return select(HERE / "stale_scores.sql", vetted_pitches=_vetted(raw_pitches))


def clean(raw_pitches: Stored, stale_scores: Stored) -> tuple[Rows, Rows, Rows, Rows]:
    """The sound pitches, the rows that are set aside, the values that are dropped, and what each game covers."""
    live = select(HERE / "live_pitches.sql", vetted_pitches=_vetted(raw_pitches), stale_scores=stale_scores)
    merged = select(HERE / "merged_pitches.sql", live_pitches=live, refused_copies=_refused_copies(live))
    screened = select(HERE / "screened_pitches.sql", merged_pitches=merged)
    chosen = select(HERE / "chosen_versions.sql", screened_pitches=screened)
    pitches, set_aside, dropped, coverage = (
        select(HERE / file, screened_pitches=screened, chosen_versions=chosen)
        for file in ("clean_pitches.sql", "set_aside_pitches.sql", "dropped_values.sql", "game_coverage.sql")
    )
    return pitches, select(HERE / "numbered_rows.sql", set_aside_pitches=set_aside), dropped, coverage


def _vetted(raw_pitches: Stored) -> Stored:
    return subquery(HERE / "vetted_pitches.sql", ranged_pitches=_with_ranges_checked(raw_pitches))


def _with_ranges_checked(raw_pitches: Stored) -> Stored:
    """Name each row's first essential and first optional value outside its range, and make the optional ones NULL."""
    tests = {each: test for each in RAW_PITCHES.columns if (test := engine.outside_its_range(each))}
    essential = [column for column in tests if column.name in ESSENTIAL_COLUMNS and column.name not in _ZONE]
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
        {first_of(optional)} as impossible_optional from {raw_pitches.source})"""
    )


def _refused_copies(live_pitches: Rows) -> Rows:
    """The copies of a game that are set aside whole. Of two that disagree, the earlier stands."""
    import pyarrow as pa

    doubled = select(HERE / "doubled_copies.sql", live_pitches=live_pitches).to_pylist()
    reasons = {
        (row["game_pk"], row["copy_order"]): "one file holds this game twice, and its copies differ" for row in doubled
    }
    for pair in select(HERE / "disagreeing_copies.sql", live_pitches=live_pitches).to_pylist():
        if (pair["game_pk"], pair["earlier"]) not in reasons:
            reasons.setdefault(
                (pair["game_pk"], pair["later"]), "its pitch keys disagree with an earlier copy of the game"
            )
    rows = [{"game_pk": game_pk, "copy_order": copy, "reason": reason} for (game_pk, copy), reason in reasons.items()]
    return pa.Table.from_pylist(
        rows, pa.schema({"game_pk": pa.int64(), "copy_order": pa.int32(), "reason": pa.string()})
    )
