"""From the log of raw pitches to one sound copy of each, and to what each game may be used for."""

from collections.abc import Mapping
from pathlib import Path

from umpire_pipeline.baseball.rules import ESSENTIAL_COLUMNS
from umpire_pipeline.ingest.tables import RAW_PITCHES
from umpire_pipeline.pitches.tables import CLEAN_PITCHES, DROPPED_VALUES, GAME_COVERAGE, SET_ASIDE_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline.store.by_game import ByGame
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Column, Table
from umpire_pipeline.store.sql import select, subquery

HERE = Path(__file__).parent
# `vetted_pitches.sql` judges these two together.
_ZONE = ("sz_top", "sz_bot")
_MADE = (CLEAN_PITCHES, SET_ASIDE_PITCHES, DROPPED_VALUES, GAME_COVERAGE)
NOTHING_PREVIOUS = {table: Stored(engine.no_rows(table)) for table in _MADE}


def clean(raw_pitches: Stored, previous: Mapping[Table, Stored]) -> tuple[Rows, Rows, Rows, Rows]:
    """The sound pitches, the rows that are set aside, the values that are dropped, and what each game covers."""
    by_game = ByGame.of(_with_stale_scores_marked(raw_pitches), previous[GAME_COVERAGE])
    screened = select(HERE / "screened_pitches.sql", merged_pitches=_merged(by_game.changed_rows()))
    chosen = select(HERE / "chosen_versions.sql", screened_pitches=screened)
    new = (
        select(HERE / "clean_pitches.sql", screened_pitches=screened, chosen_versions=chosen),
        select(HERE / "set_aside_pitches.sql", screened_pitches=screened, chosen_versions=chosen),
        select(HERE / "dropped_values.sql", screened_pitches=screened, chosen_versions=chosen),
        select(HERE / "game_coverage.sql", screened_pitches=screened, chosen_versions=chosen, digests=by_game.digests),
    )
    pitches, set_aside, dropped, coverage = map(by_game.with_unchanged, new, (previous[table] for table in _MADE))
    return pitches, select(HERE / "numbered_rows.sql", set_aside_pitches=set_aside), dropped, coverage


def _with_stale_scores_marked(raw_pitches: Stored) -> Stored:
    """This is all that a game's cleaning learns from the other games of its files."""
    stale = select(HERE / "stale_scores.sql", vetted_pitches=_vetted(raw_pitches)).drop_null().to_pylist()
    copies = [f"{row['game_pk']} {row['copy_order']}" for row in stale]
    marked = f"(game_pk || ' ' || copy_order) in (select unnest({engine.literal(copies)}))" if copies else "false"
    return Stored(f"(select *, {marked} as has_stale_scores from {raw_pitches.source})")


def _vetted(raw_pitches: Stored) -> Stored:
    return subquery(HERE / "vetted_pitches.sql", ranged_pitches=_with_ranges_checked(raw_pitches))


def _merged(raw_pitches: Stored) -> Rows:
    live = select(HERE / "live_pitches.sql", vetted_pitches=_vetted(raw_pitches))
    return select(HERE / "merged_pitches.sql", live_pitches=live, refused_copies=_refused_copies(live))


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
