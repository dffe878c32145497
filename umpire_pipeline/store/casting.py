"""Turns what an asset returns into the table that it declared."""

from umpire_pipeline.store import engine
from umpire_pipeline.store.schema import SEASON, Column, Table

# Results are rounded, so that the last bits of floating point cannot make equal inputs look changed.
DECIMALS = 9
_WHOLE_TYPES, _FRACTIONAL_TYPES = ("INTEGER", "BIGINT"), ("float", "double", "decimal")


def cast(connection: engine.Connection, table: Table, season: int, rows: engine.Rows) -> engine.Relation:
    """The rows with the declared columns and types, and no others."""
    if not isinstance(rows, engine.Stored) and len(rows) == 0:
        return connection.sql(f"from {engine.no_rows(table)}")
    engine.show(connection, "computed", rows)
    given = connection.view("computed")
    types = {name: its_type.id for name, its_type in zip(given.columns, given.types, strict=True)}
    values = [f'{_value(column, types.get(column.name))} as "{column.name}"' for column in table.own_columns]
    return connection.sql(f"select {season}::{SEASON.type} as season, {', '.join(values)} from computed")


def _value(column: Column, given_type: str | None) -> str:
    name = f'computed."{column.name}"'
    if column.type == "DOUBLE":
        return f"round({name}::double, {DECIMALS}) + 0"
    if column.type in _WHOLE_TYPES and given_type in _FRACTIONAL_TYPES:
        # A cast would round 8.6 to 9 without a word.
        refusal = f"error('{column.name} is declared {column.type}, but one value is ' || {name})"
        return f"if({name} <> trunc({name}), {refusal}, {name})::{column.type}"
    return f"{name}::{column.type}"
