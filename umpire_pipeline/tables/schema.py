"""What a declaration holds. Database comments, Dagster's schemas, checks and the dictionary derive from it."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    meaning: str
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    values: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    """Upstream columns that it is computed from, besides one of its own name."""

    def made_from(self, names: str) -> Self:
        return replace(self, sources=tuple(names.split()))

    def with_interval(self) -> tuple[Self, Self, Self]:
        """The column, then the two ends of its 90% interval."""
        low, high = (
            replace(self, name=f"{self.name}_{end}", meaning=f"{word} end of the 90% interval of `{self.name}`.")
            for end, word in (("low", "Lower"), ("high", "Upper"))
        )
        return self, low, high

    @property
    def description(self) -> str:
        unit = f" Unit: {self.unit}." if self.unit else ""
        values = f" One of {', '.join(f'`{value}`' for value in self.values)}." if self.values else ""
        return self.meaning + unit + values


@dataclass(frozen=True)
class Rule:
    """A check on a table, beyond its key and its columns' ranges."""

    name: str
    description: str
    offenders: str
    """A SELECT that returns the rows which break the rule; `{table}` stands for the table."""
    blocking: bool = True


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    rules: tuple[Rule, ...] = ()
    is_published: bool = True

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def column_definitions(self) -> str:
        """The part of CREATE TABLE between the brackets."""
        return ", ".join(f'"{column.name}" {column.type}' for column in self.columns)


def identifier(name: str, meaning: str) -> Column:
    return Column(name, "BIGINT", meaning, low=0)


def count(name: str, meaning: str, low: int = 0, high: int | None = None) -> Column:
    return Column(name, "INTEGER", meaning, low=low, high=high)


def flag(name: str, meaning: str) -> Column:
    return Column(name, "BOOLEAN", meaning)


def text(name: str, meaning: str, *values: str) -> Column:
    return Column(name, "VARCHAR", meaning, values=values)


def day(name: str, meaning: str) -> Column:
    return Column(name, "DATE", meaning)


def number(
    name: str, meaning: str, unit: str | None = None, low: float | None = None, high: float | None = None
) -> Column:
    return Column(name, "DOUBLE", meaning, unit, low, high)


def fraction(name: str, meaning: str, low: float = 0) -> Column:
    return number(name, meaning, "fraction", low, 1)


def runs(name: str, meaning: str, low: float | None = None) -> Column:
    return number(name, meaning, "runs", low)
