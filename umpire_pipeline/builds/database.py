"""`umpires.duckdb`: today's declarations over what is stored. A season enters whole, and only while it is current.

It is a copy of a private database that no client opens. So a notebook that holds it, even for writing, blocks
nothing, and keeps reading the old data until it connects again.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from umpire_pipeline import atomic
from umpire_pipeline.builds.catalog import PUBLISHED, VIEWS
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.store import code, engine, records
from umpire_pipeline.store.fingerprint import Fingerprint, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table, published, text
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
class Manifest:
    """What the two files hold."""

    declarations: str
    seasons: dict[int, Fingerprint | None]
    """None for a season whose last good rows were carried over from other declarations."""
    private: Seal
    public: Seal


def private_file(home: Home) -> Path:
    return home.root / "published.duckdb"


def _manifest_file(home: Home) -> Path:
    return home.built / "published_database.json"


def exists(home: Home) -> bool:
    return home.exists and private_file(home).exists()


def connect(home: Home) -> engine.Connection:
    if not exists(home):
        raise UmpireError(
            f"Nothing is published in {home.root} yet. Run `umpire import` or `umpire update`, "
            "or set UMPIRE_HOME (the demo's is umpire_demo)."
        )
    try:
        return engine.open_read_only(private_file(home))
    except duckdb.Error as error:
        raise UmpireError(f"{private_file(home)} cannot be read ({error}). Run `umpire build`.") from error


def query(home: Home, select: str) -> list[engine.Row]:
    """No rows if nothing is published, or if it cannot be read: `why_stale` says so then."""
    with suppress(UmpireError, duckdb.Error), connect(home) as connection:
        return engine.fetch(connection, select)
    return []


def seasons(home: Home) -> set[int]:
    manifest = records.load(_manifest_file(home), Manifest)
    return set(manifest.seasons) if manifest else _seasons_in_file(home)


def seasons_of_other_declarations(home: Home) -> set[int]:
    """Those that another release published. Their rows lack what is declared today."""
    manifest = records.load(_manifest_file(home), Manifest)
    if manifest and manifest.declarations == digest(_declarations(home)):
        return {season for season, made_from in manifest.seasons.items() if made_from is None}
    return _seasons_in_file(home)


def _seasons_in_file(home: Home) -> set[int]:
    return {row["season"] for row in query(home, "select distinct season from build_parameters")}


def code_version() -> str:
    return code.digest(code.Name(__name__, _set_season.__name__))


def fingerprint(freshness: Freshness, season: int) -> Fingerprint | None:
    """Of the season's rows. None for a season without pitches, which has none."""
    if season not in freshness.seasons:
        return None
    origins = (record.origin for record in freshness.records(season))
    parameters = {each.step.name: each.fingerprint.parameters for each in origins if each.fingerprint.parameters}
    return Fingerprint(
        code_version(), digest(TABLES), freshness.inputs((each, season) for each in PUBLISHED), parameters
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
    """The manifest, if the private file is as it says, and of today's declarations."""
    manifest = records.load(_manifest_file(home), Manifest)
    if manifest and manifest.declarations == digest(_declarations(home)) and manifest.private.holds(private_file(home)):
        return manifest
    return None


def why_stale(freshness: Freshness, season: int) -> str | None:
    home = freshness.home
    if tables_reason := freshness.why_season_stale(season):
        return tables_reason
    if not ((manifest := _sound_manifest(home)) and manifest.public.holds(home.database)):
        return "the database is missing, damaged or of other declarations"
    if season not in freshness.seasons:
        return "its pitches are no longer stored" if season in manifest.seasons else None
    if manifest.seasons.get(season) != fingerprint(freshness, season):
        return "the database does not have its latest tables"
    return None


def publish(freshness: Freshness, season: int) -> None:
    """Put the season's tables in the database. Any other season keeps its rows."""
    home = freshness.home
    if reason := freshness.why_season_stale(season):
        raise UmpireError(f"{season} is not published, because {reason}. The last good results stay.")
    parameters_before = _published_parameters(home)
    with home.scratch() as scratch:
        draft, copy = scratch / "draft.duckdb", scratch / "copy.duckdb"
        if manifest := _sound_manifest(home):
            shutil.copyfile(private_file(home), draft)
            held = _replace_season(draft, freshness, season, manifest)
        else:
            held = _write_anew(draft, freshness)
        shutil.copyfile(draft, copy)
        private = Seal.of(draft)
        public = replace(private, modified_ns=copy.stat().st_mtime_ns)
        atomic.move_into_place(draft, private_file(home))
        # A client that wrote to the old file may have left a log, which must not be replayed on the new one.
        home.database.with_name(f"{home.database.name}.wal").unlink(missing_ok=True)
        atomic.move_into_place(copy, home.database)
    records.save(_manifest_file(home), Manifest(digest(_declarations(home)), held, private, public))
    freshness.built.keep_only(freshness.seasons)
    for (year, step, name), value in _published_parameters(home).items():
        if (before := parameters_before.get((year, step, name), value)) != value:
            log.warning("%d: %s of %s changes from %s to %s.", year, name, step, before, value)


def _published_parameters(home: Home) -> dict[tuple[int, str, str], str]:
    return {
        (row["season"], row["step"], row["parameter"]): row["value"] for row in query(home, "from build_parameters")
    }


def _open_draft(draft: Path) -> engine.Connection:
    # The older storage format keeps the file open to older clients.
    return engine.new_database().execute(
        f"attach {engine.literal(draft)} as draft (storage_version 'v1.0.0'); use draft"
    )


def _replace_season(
    draft: Path, freshness: Freshness, season: int, manifest: Manifest
) -> dict[int, Fingerprint | None]:
    held = {year: made_from for year, made_from in manifest.seasons.items() if year != season}
    with _open_draft(draft) as connection:
        connection.begin()
        made_from = fingerprint(freshness, season)
        _set_season(connection, freshness, season, made_from, manifest.seasons.get(season))
        if made_from:
            held[season] = made_from
        connection.execute("commit; checkpoint")
    return held


def _write_anew(draft: Path, freshness: Freshness) -> dict[int, Fingerprint | None]:
    held: dict[int, Fingerprint | None] = {}
    published_before = _seasons_in_file(freshness.home)
    with _open_draft(draft) as connection:
        connection.execute(f"begin; {_declarations(freshness.home)}; commit")
        for season in freshness.seasons:
            if not freshness.why_season_stale(season) and (made_from := fingerprint(freshness, season)):
                connection.begin()
                _set_season(connection, freshness, season, made_from)
                connection.commit()
                held[season] = made_from
            elif season in published_before and _carry_over(connection, freshness.home, season):
                held[season] = None
        connection.execute("checkpoint")
    return held


def _set_season(
    connection: engine.Connection,
    freshness: Freshness,
    season: int,
    made_from: Fingerprint | None,
    held: Fingerprint | None = None,
) -> None:
    """`held` is what the season's present rows were made from."""
    unchanged = set()
    if held and made_from and replace(made_from, inputs=held.inputs, parameters=held.parameters) == held:
        unchanged = {each.table for each in made_from.inputs if each in held.inputs}
    for table in PUBLISHED:
        if table.name not in unchanged:
            _set_rows(connection, table, season, freshness.built.read(table, [season] if made_from else []))
    connection.execute(f"delete from build_parameters where season = {season:d}")
    if not made_from:
        return
    rows = [
        engine.literal([step, name, json.dumps(value)])
        for step, values in sorted(made_from.parameters.items())
        for name, value in sorted(values.items())
    ]
    connection.execute(
        f"insert into build_parameters select {season:d}, it[1], it[2], it[3] from unnest([{', '.join(rows)}]) as t(it)"
    )


def _set_rows(connection: engine.Connection, table: Table, season: int, rows: engine.Stored) -> None:
    to_replace = f"season = {season:d}"
    # Compressing a season's pitches takes seconds, and a night changes few of its games.
    if "game_pk" in table.key and connection.sql(f"from {table.name} where {to_replace} limit 1").fetchall():
        digests = f"select game_pk, sum(hash(each_row)) from {{}} each_row where {to_replace} group by game_pk"
        held, new = (set(connection.sql(digests.format(source)).fetchall()) for source in (table.name, rows.source))
        to_replace += f" and game_pk in (select unnest('{[game_pk for game_pk, _ in held ^ new]}'::bigint[]))"
    connection.execute(f"delete from {table.name} where {to_replace}")
    connection.execute(f"insert into {table.name} by name from {rows.source} where {to_replace}")


def _carry_over(connection: engine.Connection, home: Home, season: int) -> bool:
    """Keep a season's last good rows until it is built again. False if they are damaged."""
    connection.execute(f"attach if not exists {engine.literal(private_file(home))} as earlier (read_only)")
    names = connection.sql("select table_name from duckdb_tables() where database_name = 'earlier'").fetchall()
    connection.begin()
    try:
        for table in TABLES:
            if (table.name,) in names:
                rows = engine.as_declared(table, f"earlier.{table.name}")
                connection.execute(f"insert into {table.name} from {rows} where season = {season:d}")
    except duckdb.IOException:
        connection.rollback()
        return False
    connection.commit()
    return True
