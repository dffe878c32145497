"""Holds rows to their table's declaration: its columns and types, its key and ranges, and its rules."""

from collections.abc import Iterable

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.store import engine
from umpire_pipeline.store.schema import SEASON, Column, Rule, Table

# Results are rounded, so that the last bits of floating point cannot make equal inputs look changed.
DECIMALS = 9
SHOWN_OFFENDERS = 10


class BrokenRules(UmpireError):
    def __init__(self, table: Table, offenders: dict[Rule, list[engine.Row]]) -> None:
        self.table, self.offenders, said = table, offenders, []
        for rule, rows in offenders.items():
            shown = "; ".join(", ".join(f"{name} {value}" for name, value in row.items()) for row in rows[:3])
            said.append(f"The check {rule.name} on {table.name} failed ({shown}). Wanted: {rule.description}")
        super().__init__(f"{' '.join(said)} The season's last good results stay published.")


def cast(connection: engine.Connection, table: Table, season: int, rows: engine.Rows) -> engine.Stored:
    """The rows with the declared columns and types, and no others. Only that connection can read them."""
    if not isinstance(rows, engine.Stored) and len(rows) == 0:
        return engine.Stored(engine.no_rows(table))
    engine.show(connection, "computed", rows)
    values = ", ".join(f'{_value(column)} as "{column.name}"' for column in table.own_columns)
    return engine.Stored(f"(select {season}::{SEASON.type} as season, {values} from computed)")


def _value(column: Column) -> str:
    name = f'computed."{column.name}"'
    if column.type == "DOUBLE":
        return f"round({name}::double, {DECIMALS}) + 0"
    if column.type in ("INTEGER", "BIGINT"):
        # A cast would round 8.6 to 9 without a word.
        refusal = f"error('{column.name} is declared {column.type}, but one value is ' || {name})"
        return f"if({name}::double <> trunc({name}::double), {refusal}, {name}::{column.type})"
    return f"{name}::{column.type}"


def offenders(rule: Rule, rows: engine.Stored) -> list[engine.Row]:
    """The first rows that break the rule."""
    select = f"with checked as not materialized (from {rows.source}) from ({rule.offenders}\n) limit {SHOWN_OFFENDERS}"
    return engine.Stored(f"({select})").to_dicts()


def require(table: Table, rows: engine.Stored, rules: Iterable[Rule]) -> None:
    if broken := {rule: found for rule in rules if rule.blocking and (found := offenders(rule, rows))}:
        raise BrokenRules(table, broken)


def contract(table: Table) -> list[Rule]:
    """What every table must meet before it is stored: its key and its columns' ranges."""
    key = engine.quoted(table.key)
    missing = " or ".join(f'"{name}" is null' for name in table.key)
    tests = {column.name: test for column in table.columns if (test := engine.outside_its_range(column))}
    culprit = " ".join(f"""when {test} then '{name} = ' || "{name}" """ for name, test in tests.items())
    repeated = f"select {key} from checked group by all having count(*) > 1 or {missing}"
    outside = f"select {key}, case {culprit} end as offending_value from checked where offending_value is not null"
    return [
        Rule("key", f"Each row has its own {', '.join(table.key)}.", repeated),
        Rule("ranges", "Every value lies within its column's declared range.", outside),
    ]
