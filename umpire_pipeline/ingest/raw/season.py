"""A season's raw tables, as a build reads them."""

from functools import cache
from pathlib import Path

from umpire_pipeline.ingest.raw import feed_copies, names
from umpire_pipeline.ingest.raw.pitch_log import PitchLog
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_FEEDS, RAW_PITCHES, RAW_PLAY_IDS, RAW_PLAYERS, RAW_UMPIRES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.schema import WHOLE_SEASON, Table
from umpire_pipeline.store.sql import subquery

HERE = Path(__file__).parent
_COMBINED_BY = {
    RAW_UMPIRES: HERE / "umpires.sql",
    RAW_CHALLENGES: HERE / "challenges.sql",
    RAW_PLAY_IDS: HERE / "play_ids.sql",
}


class RawSeason:
    """It remembers what it has found, so hold `DATA_LOCK` while it is in use."""

    def __init__(self, raw: RawStore, season: int) -> None:
        self.raw, self.season, self.pitches = raw, season, PitchLog(raw, season)
        self.version = cache(self._version)

    def read(self, table: Table, month: int = WHOLE_SEASON) -> Stored:
        """A month narrows only the tables of games."""
        games = self.pitches.months[month] if month else None
        if table is RAW_PITCHES:
            return self.pitches.read(games)
        if table is RAW_PLAYERS:
            return names.read(self.raw, self.season)
        if table is RAW_FEEDS:
            return Stored(
                engine.as_declared(table, feed_copies.rows_of(table, feed_copies.best(self.raw, self.season)).source)
            )
        if table in _COMBINED_BY:
            return combined(self.raw, table, self.season).of_games(games or self.raw.game_pks(self.season))
        return self.raw.downloaded(table, self.season)

    def _version(self, table: Table, month: int = WHOLE_SEASON) -> str:
        """Changes whenever those rows do."""
        if table is RAW_PITCHES:
            return self.pitches.version(self.pitches.months[month] if month else None)
        return self.read(table, month).digest()


def combined(raw: RawStore, table: Table, season: int) -> Stored:
    """The rows as users' files, the season's downloads and its stored feeds give them, for any game."""
    # Any season's schedule may have the id of an umpire whom a file only names.
    seasons = sorted({season, *raw.seasons_with(table)}) if table is RAW_UMPIRES else [season]
    downloaded = Stored(f"(from {' union all from '.join(raw.downloaded(table, each).source for each in seasons)})")
    in_feeds = feed_copies.rows_of(table, feed_copies.best(raw, season))
    rows = subquery(_COMBINED_BY[table], imported=raw.imported(table), downloaded=downloaded, in_feeds=in_feeds)
    return Stored(engine.as_declared(table, rows.source))
