"""`umpires.duckdb`: today's declarations over what is built. A season enters whole, and only while it is current.

A new file is renamed over the old one, so a client that holds it blocks nothing, and keeps the old data.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass

import duckdb

from umpire_pipeline import atomic
from umpire_pipeline.builds.catalog import PUBLISHED, VIEWS
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.builds.run_config import Values
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.store import engine, records
from umpire_pipeline.store.fingerprint import code_version, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import published, text
from umpire_pipeline.store.seals import Seal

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


@dataclass(frozen=True)
class Manifest:
    declarations: str
    seasons: dict[int, Held | None]
    """None for a season that another release published, without some of today's columns."""
    seal: Seal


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
    manifest = records.load(home.built / "database.json", Manifest)
    return {season for season, held in manifest.seasons.items() if held is None} if manifest else set()


def wanted(freshness: Freshness, season: int) -> Held | None:
    """None for a season without pitches."""
    if season not in freshness.seasons:
        return None
    made_from = (record.fingerprint.parameters for record in freshness.built.records(season).values())
    parameters = {step: values for each in made_from for step, values in each.items()}
    return Held(
        {table.name: freshness.built.versions(table, season) for table in PUBLISHED}, dict(sorted(parameters.items()))
    )


def _declarations(home: Home) -> str:
    statements = []
    for table in TABLES:
        columns = ", ".join(f'"{column.name}" {column.type}' for column in table.columns)
        statements += [f"create table {table.name} ({columns})", _comment(home, "table", table.name, table.description)]
        statements += [
            f'comment on column {table.name}."{column.name}" is {engine.literal(column.description)}'
            for column in table.columns
        ]
    for view in VIEWS:
        statements.append(f"create view {view.name} as {view.file.read_text(encoding='utf-8')}")
        statements.append(_comment(home, "view", view.name, view.description))
    return ";\n".join(statements)


def _comment(home: Home, kind: str, name: str, description: str) -> str:
    said = f"SIMULATED DATA. {description}" if home.is_simulated else description
    return f"comment on {kind} {name} is {engine.literal(said)}"


def _sound_manifest(home: Home) -> Manifest | None:
    """The manifest, if the file is as it says, and of today's code and declarations."""
    manifest = records.load(home.built / "database.json", Manifest)
    if (
        manifest
        and manifest.declarations == digest(code_version(), _declarations(home))
        and manifest.seal.holds(home.database)
    ):
        return manifest
    return None


def why_stale(freshness: Freshness, season: int) -> str | None:
    if tables_reason := freshness.why_season_stale(season):
        return tables_reason
    if not (manifest := _sound_manifest(freshness.home)):
        return "the database is missing, damaged or of other declarations"
    if season not in freshness.seasons:
        return "its pitches are no longer stored" if season in manifest.seasons else None
    return (
        None
        if manifest.seasons.get(season) == wanted(freshness, season)
        else "the database does not have its latest tables"
    )


def publish(freshness: Freshness, season: int, force: bool = False) -> None:
    """Put the season's tables in the database. Any other season keeps its rows."""
    home, new = freshness.home, wanted(freshness, season)
    if reason := freshness.why_season_stale(season):
        raise UmpireError(f"{season} is not published, because {reason}. The last good results stay.")
    manifest, before = _sound_manifest(home), query(home, f"from build_parameters where season = {season:d}")
    with atomic.replacing_file(home.database) as draft:
        if manifest:
            shutil.copyfile(home.database, draft)
        # The older storage format keeps the file open to older clients.
        attach = f"attach {engine.literal(draft)} as draft (storage_version 'v1.0.0'); use draft"
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)
        with engine.new_database().execute(attach) as connection:
            held = manifest.seasons if manifest else _start_anew(connection, freshness, season)
            _set_season(connection, freshness, season, None if force else held.get(season))
            connection.execute("checkpoint")
        held = {year: its for year, its in held.items() if year != season} | ({season: new} if new else {})
        seal = Seal.of(draft)
        # A client that wrote to the old file may have left a log, which must not be replayed on the new one.
        home.database.with_name(f"{home.database.name}.wal").unlink(missing_ok=True)
    records.save(
        home.built / "database.json", Manifest, Manifest(digest(code_version(), _declarations(home)), held, seal)
    )
    for row in before:
        if new and (value := json.dumps(new.parameters.get(row["step"], {}).get(row["parameter"]))) != row["value"]:
            log.warning(
                "%d: %s of %s changes from %s to %s.", season, row["parameter"], row["step"], row["value"], value
            )


def _start_anew(connection: engine.Connection, freshness: Freshness, season: int) -> dict[int, Held | None]:
    """Declare the tables, and fill in the other seasons. One that is not current keeps its last good rows."""
    home, held = freshness.home, dict[int, Held | None]()
    connection.execute(f"begin; {_declarations(home)}; commit")
    published_before, lacking = seasons(home), seasons_lacking_columns(home)
    for other in set(freshness.seasons) - {season}:
        if not freshness.why_season_stale(other):
            _set_season(connection, freshness, other, None)
            held[other] = wanted(freshness, other)
        elif other in published_before and _carry_over(connection, home, other):
            held[other] = None if other in lacking else Held({}, {})
    return held


def _set_season(connection: engine.Connection, freshness: Freshness, season: int, held: Held | None) -> None:
    """Replace the months that differ from those `held`."""
    new = wanted(freshness, season) or Held({}, {})
    connection.begin()
    for table in PUBLISHED:
        versions, held_versions = new.versions.get(table.name, {}), held and held.versions.get(table.name)
        if versions != held_versions:
            same = {month for month, _ in versions.items() & (held_versions or {}).items()}
            others = f"and game_pk not in (select game_pk from {freshness.built.read(table, season, same).source})"
            connection.execute(f"delete from {table.name} where season = {season:d} {others if same else ''}")
            changed = freshness.built.read(table, season, sorted(versions.keys() - same))
            connection.execute(f"insert into {table.name} by name from {changed.source}")
    connection.execute(f"delete from build_parameters where season = {season:d}")
    for step, values in new.parameters.items():
        rows = (
            f"({season:d}, '{step}', '{name}', {engine.literal(json.dumps(values[name]))})" for name in sorted(values)
        )
        connection.execute(f"insert into build_parameters values {', '.join(rows)}")
    connection.commit()


def _carry_over(connection: engine.Connection, home: Home, season: int) -> bool:
    """False if the rows are damaged."""
    connection.begin()
    try:
        with connect(home) as earlier:
            for table in (each for each in TABLES if (each.name,) in earlier.sql("show tables").fetchall()):
                rows = earlier.sql(f"from {engine.as_declared(table, table.name)} where season = {season:d}")
                connection.from_arrow(rows.to_arrow_table()).insert_into(table.name)
    except (duckdb.IOException, OSError):
        connection.rollback()
        return False
    connection.commit()
    return True
