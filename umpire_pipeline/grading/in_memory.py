"""Computes a season's tables on demand, with the steps of the graph and without Dagster."""

from contextlib import AbstractContextManager
from functools import cache
from uuid import uuid4

import pyarrow as pa

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import catalog
from umpire_pipeline.challenges.tables import CHALLENGE_TRAINING
from umpire_pipeline.expected_accuracy.tables import CALL_TRAINING
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.run_values.tables import RUN_TRAINING
from umpire_pipeline.store import checks, engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Kind, Table

_MAKING = catalog.steps_by_table()
# With nothing to learn from, each fit gives the parameters that ship in the package.
_LEFT_EMPTY = (RUN_TRAINING, CALL_TRAINING, CHALLENGE_TRAINING)


class InMemory(AbstractContextManager["InMemory"]):
    def __init__(self, raw: RawSeason | None, season: int) -> None:
        self._raw, self._season, self._schema = raw, season, f"season_{uuid4().hex}"
        self._held = {table: Stored(engine.no_rows(table)) for table in _LEFT_EMPTY}
        self._connection = engine.connect().execute(f"create schema {self._schema}")

    def __exit__(self, *_: object) -> None:
        self._connection.execute(f"drop schema {self._schema} cascade").close()

    def to_arrow(self, table: Table) -> pa.Table:
        return self._connection.sql(f"from {self.read(table).source}").to_arrow_table()

    def read(self, table: Table) -> Stored:
        if self._raw and table.kind is Kind.RAW:
            return self._raw.read(table)
        if self._raw and _is_shipped(table):
            return _shipped(self._season).read(table)
        if table not in self._held:
            step = _MAKING[table]
            computed = step.run(
                season=Season(self._season, is_simulated=False),
                config=step.parameters and step.parameters(),
                **{each.name: self.read(each) for each in catalog.inputs_of(step)},
            )
            self._held |= {each: self._hold(each, rows) for each, rows in computed.items()}
        return self._held[table]

    def _hold(self, table: Table, rows: Rows) -> Stored:
        held = Stored(f"{self._schema}.{table.name}")
        with engine.connect() as connection:
            cast = checks.cast(connection, table, self._season, rows)
            connection.execute(f"create table {held.source} as from {cast.source} order by {engine.quoted(table.key)}")
        checks.require(table, held, table.rules)
        return held


@cache
def _is_shipped(table: Table) -> bool:
    """Whether it follows from the shipped parameters alone."""
    return table in _LEFT_EMPTY or (table in _MAKING and all(map(_is_shipped, catalog.inputs_of(_MAKING[table]))))


@cache
def _shipped(season: int) -> InMemory:
    """Kept for later calls."""
    return InMemory(None, season)
