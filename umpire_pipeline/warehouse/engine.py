"""DuckDB as the package uses it: in memory, with the package's SQL and baseball's constants at hand."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from umpire_pipeline.baseball import rules, situations
from umpire_pipeline.tables.schema import Column, Table

Connection = duckdb.DuckDBPyConnection
Relation = duckdb.DuckDBPyRelation

SQL = Path(__file__).parent / "sql"

_CONSTANTS = {
    "call_descriptions": list(rules.CALLS),
    "graded_game_types": list(rules.GRADED_GAME_TYPES),
    "games_without_abs": list(rules.GAMES_WITHOUT_ABS),
    "first_abs_season": rules.FIRST_ABS_SEASON,
    "challenges_per_team": rules.CHALLENGES_PER_TEAM,
    "challenge_mismatch": rules.CHALLENGE_MISMATCH,
    "base_states": list(situations.BASES),
}


def connect(spill_folder: Path | None = None) -> Connection:
    # Other extensions would download at run time, and spilling defaults to the user's current folder.
    connection = duckdb.connect(
        config={"autoinstall_known_extensions": False, "temp_directory": str(spill_folder or "")}
    )
    connection.execute("set enable_progress_bar = false")
    return connection


def define_macros(connection: Connection, **constants: object) -> None:
    """Make each constant a macro without arguments, and add those of `macros.sql`."""
    for name, value in (_CONSTANTS | constants).items():
        connection.execute(f"create macro {name}() as {literal(value)}")
    connection.execute((SQL / "macros.sql").read_text(encoding="utf-8"))


def literal(value: object) -> str:
    """A value as SQL, for the statements that take no parameters."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, int | float):
        return str(value)
    return "'" + str(value).replace("'", "''") + "'"


def select(connection: Connection, name: str) -> Relation:
    """The SELECT of `sql/<name>.sql`."""
    return connection.sql((SQL / f"{name}.sql").read_text(encoding="utf-8"))


def as_dicts(relation: Relation) -> list[dict[str, Any]]:
    names = relation.columns
    return [dict(zip(names, row, strict=True)) for row in relation.fetchall()]


def parquet(files: Sequence[Path]) -> str:
    # A folder named like `season=2024` must not become a column, nor `[old]` a pattern.
    paths = ["".join(f"[{letter}]" if letter in "[*?" else letter for letter in str(file)) for file in files]
    return f"read_parquet({literal(paths)}, hive_partitioning = false)"


def no_rows(table: Table) -> str:
    nulls = ", ".join(f'null::{column.type} as "{column.name}"' for column in table.columns)
    return f"(select {nulls} where false)"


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


def content_digest(connection: Connection, source: str) -> str:
    """Identifies a table's rows, in whatever order they stand. Empty for a table without rows."""
    [(rows, total)] = connection.execute(f"select count(*), sum(hash(each_row)) from {source} each_row").fetchall()
    return f"{rows}-{total:x}" if rows else ""
