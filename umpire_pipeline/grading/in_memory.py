"""Computes a season's tables on demand, on the shipped fits or on a home's."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from functools import cache
from uuid import uuid4

import pyarrow as pa

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import catalog
from umpire_pipeline.challenges.tables import CHALLENGE_TRAINING
from umpire_pipeline.effects.tables import GAME_FORECASTS
from umpire_pipeline.expected_accuracy.tables import CALL_NETWORKS, GAME_PARKS, GAME_SHIFTS
from umpire_pipeline.grading.home_fits import HomeFits
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.tables import RAW_SCHEDULE
from umpire_pipeline.pitches.tables import GAMES, ZONE_NOISE
from umpire_pipeline.run_values.tables import RUN_TRAINING
from umpire_pipeline.store import checks, engine
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Kind, Table
from umpire_pipeline.store.table_asset import Step

_MAKING = catalog.steps_by_table()
# With nothing to learn from, each fit gives the parameters that ship in the package.
_LEFT_EMPTY = (RUN_TRAINING, CALL_NETWORKS, CHALLENGE_TRAINING)
# What was known of the parks, the league and the umpire before a game comes from the home's other games.
_LOOKING_BACK = {GAME_PARKS, GAME_SHIFTS, GAME_FORECASTS}


class InMemory(AbstractContextManager["InMemory"]):
    def __init__(
        self, raw: RawSeason | None, season: int, fits: HomeFits | None = None, without: Collection[Table] = ()
    ) -> None:
        """The tables that it does `without` are left empty."""
        self._fits = fits
        self._same_season = None if fits and fits.are_borrowed else fits
        self._raw, self._season, self._schema = raw, season, f"season_{uuid4().hex}"
        self._held = {table: Stored(engine.no_rows(table)) for table in (*_LEFT_EMPTY, *without)}
        self._connection = engine.connect().execute(f"create schema {self._schema}")

    def __exit__(self, *_: object) -> None:
        self._connection.execute(f"drop schema {self._schema} cascade").close()

    def to_arrow(self, table: Table) -> pa.Table:
        return self._connection.sql(f"from {self.read(table).source}").to_arrow_table()

    def read(self, table: Table) -> Stored:
        if self._fits and _is_fit(table):
            return self._fits.read(table)
        if self._same_season and table in (RAW_SCHEDULE, ZONE_NOISE):
            return self._same_season.read(table)
        if self._raw and table.kind is Kind.RAW:
            return self._raw.read(table)
        if self._raw and _is_fit(table):
            return _shipped(self._season).read(table)
        if table not in self._held:
            step = _MAKING[table]
            computed = step.run(
                season=Season(self._season, is_simulated=False),
                config=step.parameters
                and (self._fits.parameters(step.parameters) if self._fits else step.parameters()),
                **{each.name: self._read_for(step, each) for each in catalog.inputs_of(step)},
            )
            self._held |= {each: self._hold(each, rows) for each, rows in computed.items()}
        return self._held[table]

    def _read_for(self, step: Step, table: Table) -> Stored:
        own = self.read(table)
        if not self._fits or _LOOKING_BACK.isdisjoint(step.tables):
            return own
        others = (
            f"union all by name from {stored.source} anti join {self.read(GAMES).source} using (game_pk)"
            for stored in self._fits.read_seasons(table, step.seasons_read(table, self._season))
        )
        return Stored(f"(from {own.source} {' '.join(others)})")

    def _hold(self, table: Table, rows: Rows) -> Stored:
        held = Stored(f"{self._schema}.{table.name}")
        with engine.connect() as connection:
            cast = checks.cast(connection, table, self._season, rows)
            connection.execute(f"create table {held.source} as from {cast.source} order by {engine.quoted(table.key)}")
        checks.require(table, held, table.rules)
        return held


@cache
def _is_fit(table: Table) -> bool:
    """Whether it follows from the fits alone, whichever games are graded."""
    return table in _LEFT_EMPTY or (table in _MAKING and all(map(_is_fit, catalog.inputs_of(_MAKING[table]))))


@cache
def _shipped(season: int) -> InMemory:
    """Kept for later calls."""
    return InMemory(None, season)
