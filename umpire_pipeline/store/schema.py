"""What a declaration holds. Database comments, Dagster's schemas, checks and the dictionary derive from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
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
    """A SELECT from `checked` that returns the rows which break the rule."""
    blocking: bool = True


class Kind(Enum):
    RAW = "raw"
    WORKING = "working"
    PUBLISHED = "published"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    description: str
    kind: Kind
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    rules: tuple[Rule, ...] = ()
    lineage: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """For some columns, the tables and columns that their values are computed from."""

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def own_columns(self) -> list[Column]:
        """All but `season`, which the store fills in."""
        return [column for column in self.columns if column != SEASON]

    @property
    def figures(self) -> list[Column]:
        """All but the key."""
        return [column for column in self.columns if column.name not in self.key]

    def pick(self, names: str) -> list[Column]:
        """The declarations of these columns, for another table that has them too."""
        by_name = {column.name: column for column in self.columns}
        return [by_name[name] for name in names.split()]


@dataclass(frozen=True)
class View:
    """A SELECT over the published tables of all seasons."""

    name: str
    description: str
    file: Path


SEASON = Column("season", "INTEGER", "The season.", low=2015)
# In place of a month, for rows that are not kept by month.
WHOLE_SEASON = 0


def raw(name: str, description: str, key: str, columns: Sequence[Column]) -> Table:
    """A table of what was imported or downloaded."""
    return Table(name, description, Kind.RAW, tuple(key.split()), tuple(columns))


def published(name: str, description: str, key: str, columns: Sequence[Column], rules: Sequence[Rule] = ()) -> Table:
    """A table of the database. It is built a season at a time, and `season` leads its key and its columns."""
    return Table(name, description, Kind.PUBLISHED, (SEASON.name, *key.split()), (SEASON, *columns), tuple(rules))


def working(name: str, description: str, key: str, columns: Sequence[Column], rules: Sequence[Rule] = ()) -> Table:
    """A built table that only other steps read."""
    return replace(published(name, description, key, columns, rules), kind=Kind.WORKING)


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


def wins(name: str, meaning: str, low: float | None = None) -> Column:
    return number(name, meaning, "wins", low)
