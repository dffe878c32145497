"""Today's fingerprint of each table, and whether the stored one still has it."""

from collections.abc import Iterable
from functools import cache, cached_property, partial
from pathlib import Path

from umpire_pipeline.builds import run_config
from umpire_pipeline.builds.catalog import BUILT, TABLES
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.store.built import BuiltStore, Part
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import code_version, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import WHOLE_SEASON, Kind, Table


class Freshness:
    """A view of the home at one moment. After building a table, clear the cache of `why_stale`."""

    def __init__(self, home: Home, folder: Path | None = None) -> None:
        self.home, self.raw, self.built = home, RawStore(home), BuiltStore(folder or home.built)
        # Any season without pitches has no rows in any built table, and so is always current.
        self.seasons = self.raw.seasons()
        self.raw_season, self.why_stale = cache(partial(RawSeason, self.raw)), cache(self._why_stale)

    @cached_property
    def config(self) -> run_config.RunConfig:
        return run_config.load(self.home.run_config)

    def _parts(self, table: Table, season: int, month: int = WHOLE_SEASON) -> dict[int, Part]:
        """Those that a step gets: that month's, if the table is kept by month and the step is `monthly`."""
        parts = self.built.parts(table, season) if season in self.seasons else {}
        # A month without rows is as good as none, so that it puts no fit out of date.
        wanted = parts.keys() if month == WHOLE_SEASON else (month, WHOLE_SEASON)
        return {each: part for each, part in parts.items() if part.rows and each in wanted}

    def read(self, table: Table, season: int, month: int = WHOLE_SEASON) -> Stored:
        if table.kind is Kind.RAW:
            return self.raw_season(season).read(table, month)
        return self.built.read(table, season, self._parts(table, season, month))

    def versions(self, table: Table, season: int, month: int = WHOLE_SEASON) -> dict[int, str]:
        """By month. They change whenever the rows that `read` gives do."""
        if table.kind is Kind.RAW:
            return {month: digest(self.raw_season(season).version(table, month), self.home.is_simulated)}
        return {each: part.version for each, part in self._parts(table, season, month).items()}

    def count(self, table: Table, season: int) -> int:
        if table.kind is Kind.RAW:
            return int(self.read(table, season).value("count(*)"))
        return sum(part.rows for part in self._parts(table, season).values())

    def _why_stale(self, table: Table, season: int) -> str | None:
        """The first cause, in this table or in any that it is made from. None if it is current."""
        if table.kind is Kind.RAW or season not in self.seasons:
            return None
        if not (record := self.built.records(season).get(table.name)):
            return f"{table.name} of {season} is not built"
        if self.built.sound_parts(table, season) != record.parts:
            return f"{table.name} of {season} is damaged"
        made_from, out_of_date = record.fingerprint, f"{table.name} of {season} is out of date"
        if made_from.code != code_version(record.subject):
            return f"{out_of_date}: its code or a library has changed"
        # While its code is the same, a step reads what it read last time.
        if upstream := self.why_any_stale((TABLES[name], year) for name, year, _ in made_from.inputs):
            return upstream
        for name, values in made_from.parameters.items():
            if values != self.config.parameters[name] | record.own_parameters:
                return f"{out_of_date}: its parameters have changed"
        for name, year, version in made_from.inputs:
            if version != self.versions(TABLES[name], year):
                return f"{out_of_date}: {name} of {year} has changed"
        return None

    def why_any_stale(self, tables: Iterable[tuple[Table, int]]) -> str | None:
        return next(filter(None, (self.why_stale(table, season) for table, season in tables)), None)

    def why_season_stale(self, season: int) -> str | None:
        return self.why_any_stale((table, season) for table in BUILT)

    def has_new_data(self, season: int) -> bool:
        """Whether something was imported, downloaded or withdrawn since the season's games were last described."""
        read = (each for record in self.built.records(season).values() for each in record.fingerprint.inputs)
        # Names also arrive with other seasons.
        own = ("raw_pitches", "raw_schedule", "raw_umpires", "raw_challenges")
        return any(version != self.versions(TABLES[name], season) for name, _, version in read if name in own)
