"""Publishes a season's tables together, and only if every one is checked and up to date.

`umpires.duckdb` is a copy of a private database that no client opens. So a notebook that holds it, even for
writing, blocks nothing, and keeps reading the old data until it connects again.
"""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.tables.catalog import BUILD_PARAMETERS, CALIBRATION_CURVE, PUBLISHED, RAW, TABLES
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.built import BuiltStore, Record
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.raw import RawStore

DATABASE, SITE = "published_database", "site"
BUILT_TABLES = [name for name, table in TABLES.items() if table not in (*RAW, BUILD_PARAMETERS)]


def private_database(home: Home) -> Path:
    return home.root / "published.duckdb"


def has_published(home: Home) -> bool:
    return home.exists and private_database(home).exists()


@contextmanager
def read_published(home: Home) -> Iterator[engine.Connection]:
    if not has_published(home):
        raise UmpireError(
            f"Nothing is published in {home.root} yet. Run `umpire import` or `umpire update`, "
            "or set UMPIRE_HOME (the demo's is umpire_demo)."
        )
    with engine.connect() as connection:
        connection.execute(f"attach {engine.literal(private_database(home))} as published (read_only); use published")
        yield connection


def is_published(home: Home, season: int) -> bool:
    """Whether the database holds the season as it is now built."""
    files_exist = home.database.exists() and private_database(home).exists()
    return files_exist and not BuiltStore(home).out_of_date([DATABASE], season)


def publish(home: Home, season: int) -> Record:
    built = BuiltStore(home)
    # Raw data that arrived during this build is for the build that waits behind it.
    stale = built.out_of_date(BUILT_TABLES, season, ignoring=RAW)
    if stale and RawStore(home).pitch_files(season):
        raise UmpireError(
            f"{season} is not published, because {stale[0]} is out of date or failed its checks. "
            f"The last good results stay. Run `umpire build {season}`."
        )
    records = {name: record for name in BUILT_TABLES if (record := built.record(name, season))}
    parameters = {step: values for record in records.values() for step, values in record.parameters.items() if values}
    versions = {f"{name}@{season}": record.digest for name, record in records.items()}
    digest = hashlib.sha256(json.dumps([versions, parameters], sort_keys=True).encode()).hexdigest()
    rows = sum(record.rows for name, record in records.items() if TABLES[name].is_published)
    record = Record(versions, parameters, fingerprint=digest, digest=digest, rows=rows)
    if is_published(home, season) and built.record(DATABASE, season) == record:
        return record

    private = private_database(home)
    if not private.exists():
        # The other seasons' rows went with it.
        shutil.rmtree(built.file(DATABASE, season).parent, ignore_errors=True)
    with home.scratch() as scratch:
        draft = scratch / "draft.duckdb"
        if private.exists():
            shutil.copyfile(private, draft)
        _replace_season(draft, built, season, record)
        shutil.copyfile(draft, scratch / "copy.duckdb")
        atomic.move_into_place(draft, private)
        # A client that wrote to the old file may have left a log, which must not be replayed on the new one.
        home.database.with_name(f"{home.database.name}.wal").unlink(missing_ok=True)
        atomic.move_into_place(scratch / "copy.duckdb", home.database)
    built.save_record(DATABASE, season, record)
    return record


def _replace_season(database: Path, built: BuiltStore, season: int, record: Record) -> None:
    with engine.connect(database.with_name("spill")) as connection:
        # The older storage format keeps the file open to older clients.
        connection.execute(f"attach {engine.literal(database)} as draft (storage_version 'v1.0.0'); use draft; begin")
        for table in PUBLISHED:
            _declare(connection, table, built.home.is_simulated)
            connection.execute(f"delete from {table.name} where season = {season}")
            if table is not BUILD_PARAMETERS:
                connection.execute(f"insert into {table.name} by name from {built.source(table, [season])}")
        for step, values in sorted(record.parameters.items()) if record.rows else []:
            rows = [(season, step, name, json.dumps(value)) for name, value in sorted(values.items())]
            connection.executemany("insert into build_parameters values (?, ?, ?, ?)", rows)
        overall = engine.select(connection, "calibration_overall").sql_query()
        connection.execute(f"create or replace view calibration_overall as {overall}")
        comment = engine.literal(f"{CALIBRATION_CURVE.description} All seasons together.")
        connection.execute(f"comment on view calibration_overall is {comment}; commit; checkpoint")


def _declare(connection: engine.Connection, table: Table, is_simulated: bool) -> None:
    """Create the table, or add the columns that a newer release declares."""
    connection.execute(f"create table if not exists {table.name} ({table.column_definitions})")
    query = "select column_name, comment from duckdb_columns() where table_name = ? and database_name = 'draft'"
    comments = dict(connection.execute(query, [table.name]).fetchall())
    for column in table.columns:
        if column.name not in comments:
            connection.execute(f'alter table {table.name} add column "{column.name}" {column.type}')
        if comments.get(column.name) != column.description:
            connection.execute(
                f'comment on column {table.name}."{column.name}" is {engine.literal(column.description)}'
            )
    description = "SIMULATED DATA. " * is_simulated + table.description
    connection.execute(f"comment on table {table.name} is {engine.literal(description)}")
