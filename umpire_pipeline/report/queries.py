"""Runs the report's SELECTs against the published tables."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

import duckdb

from umpire_pipeline.report import words
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Row

SQL = Path(__file__).parent / "sql"
# Never text, which could be a user's.
Value = float | date | list[int]
_WITH_TEXT = (str, list, dict)


def connect_beside_other_workers(database: Path) -> duckdb.DuckDBPyConnection:
    return engine.open_read_only(database).execute("set threads = 1")


def select(name: str, **values: Value) -> str:
    """`sql/<name>.sql`, with these in place of its `{fields}`. A query may stand on `{listed_misses}`."""
    text = (SQL / f"{name}.sql").read_text(encoding="utf-8")
    return text.format(**values, listed_misses=(SQL / "listed_misses.sql").read_text(encoding="utf-8"))


def fetch(connection: duckdb.DuckDBPyConnection, query: str) -> list[Row]:
    """Rows whose text is safe to show, whichever file, service or release it came from."""
    found = engine.fetch(connection, query)
    for name in found[0] if found else ():
        # Most columns are numbers.
        if isinstance(next((row[name] for row in found if row[name] is not None), None), _WITH_TEXT):
            for row in found:
                row[name] = printable(row[name])
    return found


def printable(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else words.printable(value)
    if isinstance(value, dict):
        return {name: printable(each) if isinstance(each, _WITH_TEXT) else each for name, each in value.items()}
    return list(map(printable, value)) if isinstance(value, list) else value


def rows(connection: duckdb.DuckDBPyConnection, name: str, **values: Value) -> list[Row]:
    return fetch(connection, select(name, **values))


def grouped(found: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in found:
        groups[row[column]].append(row)
    return groups


def table(connection: duckdb.DuckDBPyConnection, name: str, season: int) -> list[Row]:
    return fetch(connection, f"from {name} where season = {season:d}")


def of_all_seasons(connection: duckdb.DuckDBPyConnection, name: str) -> list[Row]:
    return fetch(connection, f"from {name} order by all")


def seasons(connection: duckdb.DuckDBPyConnection) -> list[int]:
    """Those with scorecards, the latest first."""
    return [
        year for (year,) in connection.sql("select distinct season from game_scorecards order by 1 desc").fetchall()
    ]


def umpires(connection: duckdb.DuckDBPyConnection) -> list[tuple[int, str]]:
    """Each id with each of its names."""
    named = "select distinct umpire_id, coalesce(umpire_name, 'umpire ' || umpire_id) from game_scorecards"
    found = connection.sql(f"{named} where umpire_id is not null").fetchall()
    return [(umpire_id, words.printable(name)) for umpire_id, name in found]


def teams(connection: duckdb.DuckDBPyConnection) -> list[str]:
    played = "select distinct unnest([home_team, away_team]) as code from game_scorecards"
    return [code for (code,) in connection.sql(f"from ({played}) where code is not null order by 1").fetchall()]
