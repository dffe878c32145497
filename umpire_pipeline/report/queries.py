"""Runs the report's SELECTs against the published tables."""

from pathlib import Path

import duckdb

from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Row

SQL = Path(__file__).parent / "sql"


def connect_beside_other_workers(database: Path) -> duckdb.DuckDBPyConnection:
    return engine.open_read_only(database).execute("set threads = 1")


def rows(connection: duckdb.DuckDBPyConnection, name: str, **numbers: int | list[int]) -> list[Row]:
    """The rows of `sql/<name>.sql`, with whole numbers in place of its `{fields}`."""
    return engine.as_dicts(connection.sql((SQL / f"{name}.sql").read_text(encoding="utf-8").format(**numbers)))


def table(connection: duckdb.DuckDBPyConnection, name: str, season: int) -> list[Row]:
    return engine.as_dicts(connection.sql(f"from {name} where season = {season:d}"))
