"""Runs the report's SELECTs against the published tables."""

from pathlib import Path

import duckdb

from umpire_pipeline.report.words import Row

SQL = Path(__file__).parent / "sql"


def connect(database: Path, threads: int | None = None) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        config={"autoinstall_known_extensions": False} | ({"threads": threads} if threads else {})
    )
    quoted = str(database).replace("'", "''")
    return connection.execute(f"set enable_progress_bar = false; attach '{quoted}' as site (read_only); use site")


def rows(connection: duckdb.DuckDBPyConnection, name: str, **numbers: int | list[int]) -> list[Row]:
    """The rows of `sql/<name>.sql`, with whole numbers in place of its `{fields}`."""
    return all_rows(connection.sql((SQL / f"{name}.sql").read_text(encoding="utf-8").format(**numbers)))


def table(connection: duckdb.DuckDBPyConnection, name: str, season: int) -> list[Row]:
    return all_rows(connection.sql(f"from {name} where season = {season:d}"))


def all_rows(relation: duckdb.DuckDBPyRelation) -> list[Row]:
    names = relation.columns
    return [dict(zip(names, row, strict=True)) for row in relation.fetchall()]
