"""Runs the checks that a table's declaration implies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.store import casting, engine
from umpire_pipeline.store.schema import Rule, Table

SHOWN_OFFENDERS = 10


@dataclass(frozen=True)
class CheckResult:
    table: Table
    rule: Rule
    offenders: list[engine.Row]
    """The first rows that break the rule."""

    @property
    def passed(self) -> bool:
        return not self.offenders

    def __str__(self) -> str:
        shown = "; ".join(", ".join(f"{name} {value}" for name, value in row.items()) for row in self.offenders[:3])
        return f"The check {self.rule.name} on {self.table.name} failed ({shown}). Wanted: {self.rule.description}"


def contract(table: Table) -> list[Rule]:
    """What every table must meet before it is stored: its key and its columns' ranges."""
    key = engine.quoted(table.key)
    missing = " or ".join(f'"{name}" is null' for name in table.key)
    tests = {column.name: test for column in table.columns if (test := engine.outside_its_range(column))}
    culprit = " ".join(f"""when {test} then '{name} = ' || "{name}" """ for name, test in tests.items())
    return [
        Rule(
            "key",
            f"Each row has its own {', '.join(table.key)}.",
            f"select {key} from checked group by all having count(*) > 1 or {missing}",
        ),
        Rule(
            "ranges",
            "Every value lies within its column's declared range.",
            f"select {key}, case {culprit} end as offending_value from checked where offending_value is not null",
        ),
    ]


def run(connection: engine.Connection, table: Table, rules: Iterable[Rule], rows: engine.Relation) -> list[CheckResult]:
    connection.register("checked", rows)
    return [
        CheckResult(table, rule, engine.fetch(connection, f"from ({rule.offenders}\n) limit {SHOWN_OFFENDERS}"))
        for rule in rules
    ]


def of_rules(table: Table, rules: Sequence[Rule], season: int, rows: engine.Rows) -> list[CheckResult]:
    """The rules' results on the rows as they are or would be stored."""
    with engine.connect() as connection:
        return run(connection, table, rules, casting.cast(connection, table, season, rows)) if rules else []


def require(results: Iterable[CheckResult]) -> None:
    if failed := [str(result) for result in results if not result.passed]:
        raise UmpireError(f"{' '.join(failed)} The season's last good results stay published.")
