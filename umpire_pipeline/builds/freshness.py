"""Today's fingerprint of each table, and whether the stored one still has it.

Dagster's own staleness is not used: it passes over partitions with many inputs, and knows neither the home's
parameters nor files that changed outside a run.
"""

from collections.abc import Iterable
from functools import cached_property

from umpire_pipeline.builds import run_config
from umpire_pipeline.builds.catalog import BUILT, TABLES
from umpire_pipeline.builds.run_config import RunConfig, Values
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_PLAYERS
from umpire_pipeline.store import casting, code
from umpire_pipeline.store.built import BuiltStore, Record
from umpire_pipeline.store.fingerprint import Fingerprint, Input, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Kind, Table

_CASTING = code.Name(casting.__name__, casting.cast.__name__)
_READING = code.Name(RawStore.__module__, RawStore.__name__)


def code_version(step: code.Name) -> str:
    return code.digest(step, _CASTING)


class Freshness:
    """A view of the home at one moment. After building a table, call `forget_built`."""

    def __init__(self, home: Home) -> None:
        self.home, self.raw, self.built = home, RawStore(home), BuiltStore(home)
        self._raw_versions: dict[tuple[str, int], str] = {}
        self._records: dict[tuple[str, int], Record | None] = {}
        self._reasons: dict[tuple[str, int], str | None] = {}

    def forget_built(self) -> None:
        self._records.clear()
        self._reasons.clear()

    @cached_property
    def config(self) -> RunConfig:
        return run_config.load(self.home.run_config)

    @cached_property
    def seasons(self) -> list[int]:
        """Those with pitches. Any other season has no rows in any built table, and so is always current."""
        return self.raw.seasons()

    def record(self, table: Table, season: int) -> Record | None:
        if (table.name, season) not in self._records:
            self._records[table.name, season] = self.built.record(table, season) if season in self.seasons else None
        return self._records[table.name, season]

    def sound_record(self, table: Table, season: int) -> Record | None:
        """The record, if the table's file is still as it was written."""
        record = self.record(table, season)
        return record if record and record.seal.holds(self.built.file(table, season)) else None

    def version(self, table: Table, season: int) -> str:
        if table.kind is not Kind.RAW:
            record = self.record(table, season)
            return record.version if record else ""
        if (table.name, season) not in self._raw_versions:
            content = self.raw.content(table, season)
            self._raw_versions[table.name, season] = digest(
                table, content, code.digest(_READING), self.home.is_simulated
            )
        return self._raw_versions[table.name, season]

    def inputs(self, tables: Iterable[tuple[Table, int]]) -> tuple[Input, ...]:
        return tuple(Input(table.name, season, self.version(table, season)) for table, season in tables)

    def fingerprint(
        self, step: code.Name, table: Table, reads: Iterable[tuple[Table, int]], own_parameters: Values
    ) -> Fingerprint:
        """What the table would be made from, if its step ran now."""
        parameters = self.config.for_step(step.name) | own_parameters
        return Fingerprint(code_version(step), digest(table), self.inputs(reads), parameters)

    def why_stale(self, table: Table, season: int) -> str | None:
        """The first cause, in this table or in any that it is made from. None if it is current."""
        if table.kind is Kind.RAW or season not in self.seasons:
            return None
        if (table.name, season) not in self._reasons:
            self._reasons[table.name, season] = self._why_stale(table, season)
        return self._reasons[table.name, season]

    def _why_stale(self, table: Table, season: int) -> str | None:
        if not (record := self.record(table, season)):
            return f"{table.name} of {season} is not built"
        if not self.sound_record(table, season):
            return f"{table.name} of {season} is damaged"
        # While its code is the same, a step reads what it read last time.
        origin, reads = record.origin, self._reads(record)
        today = self.fingerprint(origin.step, table, reads, origin.own_parameters)
        if today.code == origin.fingerprint.code and (upstream := self.why_any_stale(reads)):
            return upstream
        change = today.change_since(origin.fingerprint)
        return change and f"{table.name} of {season} is out of date: {change}"

    def _reads(self, record: Record) -> list[tuple[Table, int]]:
        return [(TABLES[each.table], each.season) for each in record.origin.fingerprint.inputs if each.table in TABLES]

    def why_any_stale(self, tables: Iterable[tuple[Table, int]]) -> str | None:
        return next(filter(None, (self.why_stale(table, season) for table, season in tables)), None)

    def why_season_stale(self, season: int) -> str | None:
        return self.why_any_stale((table, season) for table in BUILT)

    def records(self, season: int) -> list[Record]:
        return [record for table in BUILT if (record := self.record(table, season))]

    def own_parameters(self, season: int) -> dict[str, Values]:
        """For each step that was last run with parameters of that run's own, those."""
        origins = (record.origin for record in self.records(season))
        return {origin.step.name: origin.own_parameters for origin in origins if origin.own_parameters}

    def has_new_data(self, season: int) -> bool:
        """Whether something was imported, downloaded or withdrawn since the season's steps last read it."""
        return any(
            each.version != self.version(TABLES[each.table], season)
            for record in self.records(season)
            for each in record.origin.fingerprint.inputs
            # Names also arrive with other seasons.
            if each.table in TABLES and TABLES[each.table].kind is Kind.RAW and each.table != RAW_PLAYERS.name
        )
