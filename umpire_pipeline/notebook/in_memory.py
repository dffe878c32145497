"""Computes a season's tables on demand, with the steps of the graph and no run of Dagster's."""

from contextlib import AbstractContextManager
from functools import cache
from uuid import uuid4

import pyarrow as pa

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import steps
from umpire_pipeline.challenges.tables import CHALLENGE_TRAINING
from umpire_pipeline.expected_accuracy.tables import CALL_TRAINING
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.run_values.tables import RUN_TRAINING
from umpire_pipeline.store import casting, checks, engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Kind, Table

# With nothing to learn from, each fit gives the parameters that ship in the package.
_LEFT_EMPTY = (RUN_TRAINING, CALL_TRAINING, CHALLENGE_TRAINING)


class InMemory(AbstractContextManager["InMemory"]):
    def __init__(self, raw: RawStore | None, season: int) -> None:
        self._raw, self._season, self._schema = raw, season, f"season_{uuid4().hex}"
        self._held = {table: Stored(engine.no_rows(table)) for table in _LEFT_EMPTY}
        self._connection = engine.connect().execute(f"create schema {self._schema}")

    def __exit__(self, *_: object) -> None:
        self._connection.execute(f"drop schema {self._schema} cascade").close()

    def to_arrow(self, table: Table) -> pa.Table:
        return self._connection.sql(f"from {self.read(table).source}").to_arrow_table()

    def read(self, table: Table) -> Stored:
        if self._raw and table.kind is Kind.RAW:
            return self._raw.read(table, self._season)
        if self._raw and _is_shipped(table):
            return _shipped(self._season).read(table)
        if table not in self._held:
            step = steps.making(table)
            computed = step.run(
                {each.name: self.read(each) for each in step.inputs},
                Season(self._season, is_simulated=False),
                {},
                lambda: {each: Stored(engine.no_rows(each)) for each in step.tables},
            )
            self._held |= {each: self._hold(each, rows) for each, rows in computed.items()}
        return self._held[table]

    def _hold(self, table: Table, rows: Rows) -> Stored:
        name = f"{self._schema}.{table.name}"
        with engine.connect() as connection:
            ordered = casting.cast(connection, table, self._season, rows).order(engine.quoted(table.key))
            connection.register("cast_rows", ordered)
            connection.execute(f"create table {name} as from cast_rows")
            blocking = [rule for rule in table.rules if rule.blocking]
            checks.require(checks.run(connection, table, blocking, connection.sql(f"from {name}")))
        return Stored(name)


@cache
def _is_shipped(table: Table) -> bool:
    """Whether it follows from the shipped parameters alone."""
    return table in _LEFT_EMPTY or (table.kind is not Kind.RAW and all(map(_is_shipped, steps.making(table).inputs)))


@cache
def _shipped(season: int) -> InMemory:
    """Kept for later calls."""
    return InMemory(None, season)
