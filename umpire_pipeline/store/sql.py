"""A file of SQL as a function: named tables in, rows out."""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from umpire_pipeline.baseball import clubs, intervals, rules, situations
from umpire_pipeline.store import engine

if TYPE_CHECKING:
    import pyarrow as pa

_CONSTANTS = {name.lower(): value for name, value in vars(rules).items() if name.isupper()} | {
    "z_of_interval": intervals.Z,
    "largest_lead": situations.LARGEST_LEAD,
    "club_codes": clubs.CODES,
    "base_states": situations.BASES,
}
# Months run in threads, and a cache lets two of them in at once.
_DEFINING = Lock()


def select(file: Path, **arguments: "engine.Rows | int") -> "pa.Table":
    """Run the file's SELECT. It reads each table by its argument's name, and each number as `$name`.

    It can also call the macros of `macros.sql`, and baseball's constants as macros without arguments.
    """
    return query(file.read_text(encoding="utf-8"), **arguments)


def query(text: str, **arguments: "engine.Rows | int") -> "pa.Table":
    """As `select`, for SQL too short for a file."""
    numbers = {name: value for name, value in arguments.items() if isinstance(value, int)}
    with _DEFINING:
        _define_macros()
    with engine.connect() as connection:
        for name in arguments.keys() - numbers.keys():
            engine.show(connection, name, arguments[name])
        # As a subquery, a SELECT that repeats a column's name gives its first.
        return connection.sql(f"from ({text}\n)", params=numbers or None).to_arrow_table()


def subquery(file: Path, **arguments: engine.Stored | int) -> engine.Stored:
    """As `select`, but nothing is read until the rows are used."""
    with _DEFINING:
        _define_macros()
    text, tables = file.read_text(encoding="utf-8"), []
    for name, value in arguments.items():
        if isinstance(value, int):
            text = text.replace(f"${name}", str(value))
        else:
            tables.append(f"{name} as not materialized (from {value.source})")
    return engine.Stored(f"(with {', '.join(tables)} from ({text}\n))")


@cache
def _define_macros() -> None:
    with engine.connect() as connection:
        for name, value in _CONSTANTS.items():
            connection.execute(f"create macro {name}() as {engine.literal(value)}")
        connection.execute(Path(__file__).with_name("macros.sql").read_text(encoding="utf-8"))
