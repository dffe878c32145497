"""`umpires.duckdb`: today's declarations over what is built. A season enters whole, and only while it is current.

A new file is renamed over the old one, so a client that holds it blocks nothing, and keeps the old data.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from umpire_pipeline import atomic, parallel
from umpire_pipeline.builds.catalog import PUBLISHED, VIEWS
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.builds.run_config import Values
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.store import engine, records
from umpire_pipeline.store.engine import literal
from umpire_pipeline.store.fingerprint import code_version, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import published, text
from umpire_pipeline.store.seals import Seal
from umpire_pipeline.wording import some

BUILD_PARAMETERS = published(
    "build_parameters",
    "The run configuration behind the season's published tables.",
    key="step parameter",
    columns=[
        text("step", "The step of the graph, as named in run configuration."),
        text("parameter", "The parameter's name."),
        text("value", "The value that it had, as JSON."),
    ],
)
TABLES = [*PUBLISHED, BUILD_PARAMETERS]


@dataclass(frozen=True)
class Held:
    """One season's rows."""

    versions: dict[str, dict[int, str]]
    """By table and month."""
    parameters: dict[str, Values]
    own_parameters: dict[str, Values]
    """Those that a run set otherwise than the home does."""
    lacks_columns: bool = False
    """Whether another release published them, without some of today's columns."""


@dataclass(frozen=True)
class Manifest:
    declarations: str
    seasons: dict[int, Held]
    seal: Seal


def _manifest(home: Home) -> Manifest:
    return records.load(home.built / "database.json", Manifest) or Manifest("", {}, Seal(-1, 0, 0))


def held(home: Home, season: int) -> Held:
    return _manifest(home).seasons.get(season, Held({}, {}, {}))


def connect(home: Home) -> engine.Connection:
    if not (home.exists and home.database.exists()):
        raise UmpireError(
            f"Nothing is published in {home.root} yet. Run `umpire import` or `umpire update`, "
            "or set UMPIRE_HOME (the demo's is umpire_demo)."
        )
    try:
        return engine.open_read_only(home.database)
    except duckdb.Error as error:
        raise UmpireError(f"{home.database} cannot be read ({error}). Run `umpire build`.") from error


def connect_for_showing(home: Home) -> engine.Connection:
    if lacking := seasons_lacking_columns(home):
        raise UmpireError(
            f"Another release published {some(lacking)}, without figures that are shown today. Run `umpire build`."
        )
    return connect(home)


def query(home: Home, select: str) -> list[engine.Row]:
    """No rows if nothing is published, or if it cannot be read: `why_stale` says so then."""
    with suppress(UmpireError, duckdb.Error), connect(home) as connection:
        return engine.fetch(connection, select)
    return []


def seasons(home: Home) -> set[int]:
    return {row["season"] for row in query(home, "select distinct season from build_parameters")}


def seasons_lacking_columns(home: Home) -> set[int]:
    columns = {tuple(row.values()) for row in query(home, "select table_name, column_name from duckdb_columns()")}
    if not columns >= {(table.name, name) for table in TABLES for name in table.column_names}:
        return seasons(home)
    return {season for season, rows in _manifest(home).seasons.items() if rows.lacks_columns}


def wanted(freshness: Freshness, season: int) -> Held:
    """It is empty for a season without pitches."""
    if season not in freshness.seasons:
        return Held({}, {}, {})
    made = {
        step: record for record in freshness.built.records(season).values() for step in record.fingerprint.parameters
    }
    return Held(
        {table.name: freshness.versions(table, season) for table in PUBLISHED},
        {step: made[step].fingerprint.parameters[step] for step in sorted(made)},
        {step: made[step].own_parameters for step in sorted(made) if made[step].own_parameters},
    )


def _declarations(home: Home) -> str:
    statements, about = [f"-- {code_version()}"], "SIMULATED DATA. " if home.is_simulated else ""
    for table in TABLES:
        columns = ", ".join(f'"{column.name}" {column.type}' for column in table.columns)
        statements.append(f"create table {table.name} ({columns})")
        statements.append(f"comment on table {table.name} is {literal(about + table.description)}")
        for column in table.columns:
            statements.append(f'comment on column {table.name}."{column.name}" is {literal(column.description)}')
    for view in VIEWS:
        statements.append(f"create view {view.name} as {view.file.read_text(encoding='utf-8')}")
        statements.append(f"comment on view {view.name} is {literal(about + view.description)}")
    return ";\n".join(statements)


def _is_sound(home: Home, manifest: Manifest) -> bool:
    """Whether the file is as the manifest says, and of today's code and declarations."""
    return manifest.declarations == digest(_declarations(home)) and manifest.seal.holds(home.database)


def why_stale(freshness: Freshness, season: int) -> str | None:
    if tables_reason := freshness.why_season_stale(season):
        return tables_reason
    if not _is_sound(freshness.home, _manifest(freshness.home)):
        return "the database is missing, damaged or of other declarations"
    if held(freshness.home, season) == wanted(freshness, season):
        return None
    return "the database lacks its latest tables" if season in freshness.seasons else "its pitches are no longer stored"


def publish(freshness: Freshness, season: int, force: bool = False) -> None:
    """Put the season's tables in the database. Any other season keeps its rows."""
    home, manifest, old, new = (
        freshness.home,
        _manifest(freshness.home),
        held(freshness.home, season),
        wanted(freshness, season),
    )
    if reason := freshness.why_season_stale(season):
        raise UmpireError(f"{season} is not published, because {reason}. The last good results stay.")
    with atomic.replacing_file(home.database) as draft:
        if is_sound := _is_sound(home, manifest):
            shutil.copyfile(home.database, draft)
        Path(f"{draft}.wal").unlink(missing_ok=True)
        # The older storage format keeps the file open to older clients.
        with engine.new_database().execute(
            f"attach {literal(draft)} as draft (storage_version 'v1.0.0'); use draft"
        ) as connection:
            kept = manifest.seasons if is_sound else _start_anew(connection, freshness, season)
            _set_season(connection, freshness, season, old.versions if is_sound and not force else {})
            connection.execute("checkpoint")
        kept = {year: rows for year, rows in (kept | {season: new}).items() if year != season or rows.versions}
        manifest = Manifest(digest(_declarations(home)), kept, Seal.of(draft))
        # A client that wrote to the old file may have left a log, which must not be replayed on the new one.
        Path(f"{home.database}.wal").unlink(missing_ok=True)
    records.save(home.built / "database.json", Manifest, manifest)
    if not new.versions:
        for folder in (home.built, home.index):
            shutil.rmtree(folder / str(season), ignore_errors=True)
    for step, values in new.parameters.items():
        for name, value in values.items():
            if (before := old.parameters.get(step, {}).get(name, value)) != value:
                log.warning("%d: %s of %s changes from %s to %s.", season, name, step, before, value)


def _start_anew(connection: engine.Connection, freshness: Freshness, season: int) -> dict[int, Held]:
    """Declare the tables, and carry the other seasons' last good rows over until they are published again."""
    home, kept = freshness.home, {}
    connection.execute(f"begin; {_declarations(home)}; commit")
    for other in seasons(home) - {season}:
        connection.begin()
        try:
            with connect(home) as earlier:
                for table in (each for each in TABLES if (each.name,) in earlier.sql("show tables").fetchall()):
                    rows = earlier.sql(f"from {engine.as_declared(table, table.name)} where season = {other:d}")
                    connection.from_arrow(rows.to_arrow_table()).insert_into(table.name)
            connection.commit()
        except (duckdb.Error, OSError):
            # Damage that is met in the middle of a read comes as DuckDB's plain error.
            connection.rollback()
        kept[other] = replace(
            held(home, other),
            versions={table.name: {0: "carried over"} for table in PUBLISHED},
            lacks_columns=other in seasons_lacking_columns(home),
        )
    return kept


def _set_season(
    connection: engine.Connection, freshness: Freshness, season: int, before: dict[str, dict[int, str]]
) -> None:
    """Replace the months whose versions differ from those `before`."""
    new, inserts = wanted(freshness, season), []
    connection.execute(f"begin; delete from build_parameters where season = {season:d}")
    for table in PUBLISHED:
        if (versions := new.versions.get(table.name, {})) != before.get(table.name):
            same = {month for month, _ in versions.items() & before.get(table.name, {}).items()}
            others = f"and game_pk not in (select game_pk from {freshness.built.read(table, season, same).source})"
            connection.execute(f"delete from {table.name} where season = {season:d} {others if same else ''}")
            changed = freshness.built.read(table, season, sorted(versions.keys() - same))
            inserts.append(f"insert into draft.{table.name} by name from {changed.source}")
    # Only a checkpoint frees the deleted rows' blocks for the new ones.
    connection.execute("commit; checkpoint")
    # An insert that keeps its rows in order uses one core.
    parallel.each_in_threads(lambda insert: connection.cursor().execute(insert).close(), inserts)
    connection.begin()
    for step, values in new.parameters.items():
        for name in sorted(values):
            connection.execute(
                "insert into build_parameters values (?, ?, ?, ?)", [season, step, name, json.dumps(values[name])]
            )
    connection.commit()
