"""`@table_asset`: a function of named tables that returns rows. A subject's steps become one Dagster multi-asset."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from umpire_pipeline.store.engine import Rows
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Table

# Dagster's offset must be a number, and no career is longer.
ALL_EARLIER = 50


@dataclass(frozen=True, eq=False)
class Step:
    function: Callable[..., Any]
    tables: tuple[Table, ...]
    monthly: bool
    earlier_seasons: Mapping[str, int]
    kinds: Collection[str]

    @property
    def subject(self) -> str:
        return self.function.__module__.split(".")[-2]

    @cached_property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    @property
    def parameters(self) -> type[Parameters] | None:
        return self.function.__annotations__.get("config")

    def seasons_read(self, table: Table, season: int) -> range:
        return range(season - self.earlier_seasons.get(table.name, 0), season + 1)

    def run(self, **offered: object) -> dict[Table, Rows]:
        returned = self.function(*(offered[name] for name in self.arguments))
        return dict(zip(self.tables, returned if isinstance(returned, tuple) else [returned], strict=True))


def table_asset(
    *tables: Table, monthly: bool = False, earlier_seasons: Mapping[str, int] | None = None, kinds: Collection[str] = ()
) -> Callable[[Callable[..., Any]], Step]:
    """The function returns the rows of `tables`, in that order. It runs only if their fingerprint has changed.

    An argument named after a table gets that table's rows of the season, and of as many `earlier_seasons` as are
    given for it. `season` gets a `Season`, and `config` the `Parameters` that it is annotated with.
    A `monthly` step runs once for each month whose inputs have changed, and sees only that month's games.
    """
    return lambda function: Step(function, tables, monthly, earlier_seasons or {}, kinds)
