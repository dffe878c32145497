"""Runs the checks that a table's declaration implies."""

from dataclasses import dataclass
from typing import Any

from umpire_pipeline.tables.schema import Rule, Table
from umpire_pipeline.warehouse import engine

SHOWN_OFFENDERS = 10


@dataclass(frozen=True)
class CheckResult:
    table: Table
    rule: Rule
    offenders: list[dict[str, Any]]
    """The first rows that break the rule."""

    @property
    def passed(self) -> bool:
        return not self.offenders

    def __str__(self) -> str:
        shown = "; ".join(", ".join(f"{name} {value}" for name, value in row.items()) for row in self.offenders[:3])
        return f"check {self.rule.name} on {self.table.name} failed ({shown}). Wanted: {self.rule.description}"


def rules_of(table: Table) -> tuple[Rule, ...]:
    key = ", ".join(f'"{name}"' for name in table.key)
    missing = " or ".join(f'"{name}" is null' for name in table.key)
    tests = {column.name: test for column in table.columns if (test := engine.outside_its_range(column))}
    culprit = " ".join(f"""when {test} then '{name} = ' || "{name}" """ for name, test in tests.items())
    return (
        Rule(
            "key",
            f"Each row has its own {', '.join(table.key)}.",
            f"select {key} from {{table}} group by all having count(*) > 1 or {missing}",
        ),
        Rule(
            "ranges",
            "Every value lies within its column's declared range.",
            f"select {key}, case {culprit} end as offending_value from {{table}} where offending_value is not null",
        ),
        *table.rules,
    )


def run(connection: engine.Connection, table: Table, source: str) -> list[CheckResult]:
    return [
        CheckResult(
            table, rule, engine.as_dicts(connection.sql(rule.offenders.format(table=source)).limit(SHOWN_OFFENDERS))
        )
        for rule in rules_of(table)
    ]
