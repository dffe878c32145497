"""DuckDB as the package uses it: in memory, reading Parquet."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING, Any, TypeAlias
from uuid import uuid4

import duckdb

from umpire_pipeline.store.schema import Column, Table

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Connection = duckdb.DuckDBPyConnection
Relation = duckdb.DuckDBPyRelation
Row = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """Rows on disk. Nothing is read until they are asked for, and then only the columns that are."""

    source: str
    """SQL that can follow FROM."""

    def of_games(self, game_pks: Iterable[int | None]) -> "Stored":
        listed = sorted(-1 if game_pk is None else game_pk for game_pk in game_pks)
        return Stored(f"(from {self.source} where coalesce(game_pk, -1) in (select unnest('{listed}'::bigint[])))")

    def in_order_called(self) -> "Stored":
        """For calls. The months' files give them in another order, and sums of floats depend on it."""
        return Stored(f"(from {self.source} order by game_pk, call_number)")

    def to_pandas(self) -> "pd.DataFrame":
        with connect() as connection:
            return connection.sql(f"from {self.source}").to_arrow_table().to_pandas()

    def value(self, aggregate: str) -> Any:
        return Stored(f"(select {aggregate} as found from {self.source} as each_row)").to_dicts()[0]["found"]

    def digest(self) -> str:
        """Identifies the rows, in whatever order they stand. Empty if there are none."""
        return str(self.value("count(*) || '-' || sum(hash(each_row))") or "")

    def to_dicts(self) -> list[Row]:
        with connect() as connection:
            return fetch(connection, f"from {self.source}")


Rows: TypeAlias = "Stored | pa.Table | pd.DataFrame"


def new_database() -> Connection:
    """A database of its own, for attaching files. It has never cached one that has since been replaced."""
    # Other extensions would download at run time, and spilling defaults to the user's current folder.
    spill = Path(gettempdir()) / f"umpire-{uuid4().hex}"
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": str(spill)})
    return connection.execute("set enable_progress_bar = false")


@cache
def _shared_database() -> Connection:
    return new_database().execute(
        "set global parquet_metadata_cache = true; set global enable_external_file_cache = false"
    )


def connect() -> Connection:
    """A connection for reading Parquet and frames. Starting a database for each would take seconds of a build."""
    return _shared_database().cursor().execute("set enable_progress_bar = false")


def open_read_only(database: Path) -> Connection:
    attach = "attach {} as published (read_only); use published"
    try:
        return new_database().execute(attach.format(literal(database)))
    except (duckdb.IOException, duckdb.BinderException):
        # A client that opened it for writing, as most do by default, locks every reader out.
        with TemporaryDirectory(prefix="umpire-") as folder:
            return new_database().execute(attach.format(literal(shutil.copy(database, folder))))


def show(connection: Connection, name: str, rows: Rows) -> None:
    """Let the connection's SQL read the rows under that name."""
    if isinstance(rows, Stored):
        connection.execute(f"create temporary view {name} as from {rows.source}")
    else:
        connection.register(name, rows)


def literal(value: object) -> str:
    """A value as SQL, for the statements that take no parameters."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"map({literal(list(value))}, {literal(list(value.values()))})"
    if isinstance(value, int | float):
        return str(value)
    return "'" + str(value).replace("'", "''") + "'"


def as_json(rows: object) -> str:
    # A reply's JSON can spell half of a character.
    return json.dumps(rows, default=str, ensure_ascii=False).encode(errors="replace").decode()


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def fetch(connection: Connection, select: str) -> list[Row]:
    # A relation would plan its query twice.
    names = [column[0] for column in connection.execute(select).description]
    return [dict(zip(names, row, strict=True)) for row in connection.fetchall()]


def parquet(files: Sequence[Path], union_by_name: bool = False) -> str:
    # A folder named like `season=2024` must not become a column, nor `[old]` a pattern.
    paths = ["".join(f"[{letter}]" if letter in "[*?" else letter for letter in str(file)) for file in files]
    return f"read_parquet({literal(paths)}, hive_partitioning = false, union_by_name = {union_by_name})"


def no_rows(table: Table) -> str:
    nulls = ", ".join(f'null::{column.type} as "{column.name}"' for column in table.columns)
    return f"(select {nulls} where false)"


def as_declared(table: Table, source: str, *also: str) -> str:
    """Rows that were stored under an earlier declaration, under today's. What they cannot give is NULL."""
    values = [f'try_cast("{column.name}" as {column.type}) as "{column.name}"' for column in table.columns]
    nulls = ", ".join(f'null as "{name}"' for name in table.column_names)
    padded = f"select {', '.join(['*', *also])} from {source} union all by name select {nulls} where false"
    return f"(select {', '.join([*values, *also])} from ({padded}))"


def outside_its_range(column: Column) -> str | None:
    """SQL that is true where a value breaks the column's declaration."""
    name, tests = f'"{column.name}"', []
    if column.type == "DOUBLE":
        tests.append(f"not isfinite({name})")
    if column.low is not None:
        tests.append(f"{name} < {column.low}")
    if column.high is not None:
        tests.append(f"{name} > {column.high}")
    if column.values:
        tests.append(f"{name} not in ({', '.join(map(literal, column.values))})")
    return " or ".join(tests) or None
