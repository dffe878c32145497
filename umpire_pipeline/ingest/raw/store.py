"""Where imports and downloads lie, and whether their files are sound.

Pitches, and users' files of umpires, challenges and players, are logs of `copies`. What the Stats API says of a season
is one file a table.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import duckdb

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.raw import book, copies
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table


@dataclass(frozen=True)
class RawStore:
    home: Home

    def pitch_log(self, season: int) -> Path:
        return self.home.raw / "pitches" / str(season)

    def import_log(self, table: Table) -> Path:
        """Users' files of this table name games or players, but no season."""
        return self.home.raw / "imported" / table.name.removeprefix("raw_")

    def season_file(self, table: Table, season: int) -> Path:
        return self.home.raw / table.name.removeprefix("raw_") / f"{season}.parquet"

    def seasons(self) -> list[int]:
        """The seasons that have pitches."""
        return sorted(int(log.name) for log in self.home.raw.glob("pitches/[0-9]*") if any(log.glob("[0-9]*.parquet")))

    def seasons_with(self, table: Table) -> list[int]:
        return sorted(int(file.stem) for file in self.season_file(table, 0).parent.glob("[0-9]*.parquet"))

    def pitch_files(self, season: int) -> list[Path]:
        return [copy.file for copy in copies.in_folder(self.pitch_log(season))]

    def damaged(self, log: Path) -> list[Copy]:
        return [copy for copy, is_sound in self._checked(log) if not is_sound]

    def sound(self, log: Path) -> list[Copy]:
        return [copy for copy, is_sound in self._checked(log) if is_sound]

    def _checked(self, log: Path) -> Iterator[tuple[Copy, bool]]:
        seals, prefix = book.read(self.home).seals, log.relative_to(self.home.raw).as_posix()
        for copy in copies.in_folder(log):
            seal = seals.get(f"{prefix}/{copy.file.name}")
            yield copy, seal.holds(copy.file) if seal else is_readable(copy.file)

    def game_pks(self, season: int) -> frozenset[int]:
        return games_in(*(copy.file for copy in self.sound(self.pitch_log(season))))

    def require_sound(self, log: Path) -> None:
        for copy in self.damaged(log):
            was_fetched = copy.downloaded_day or copy.origin == copies.LIVE_FEED
            remedy = f"`umpire update {log.name}` fetches it again" if was_fetched else "Import it again, or forget it"
            raise UmpireError(f"{copy.file} is damaged. {remedy}; `umpire imports` says what it was.")

    def downloaded(self, table: Table, season: int) -> Stored:
        if not (file := self.season_file(table, season)).exists():
            return Stored(engine.no_rows(table))
        if not is_readable(file):
            raise UmpireError(f"{file} is damaged. `umpire update {season}` fetches it again.")
        return Stored(engine.as_declared(table, engine.parquet([file])))

    def imported(self, table: Table) -> Stored:
        self.require_sound(self.import_log(table))
        return rows_of(table, copies.in_folder(self.import_log(table)))


def rows_of(table: Table, stored: list[Copy]) -> Stored:
    """The copies' rows, each with its copy's `arrival` and `copy_digest`."""
    if not stored:
        return Stored(f"(select *, 0 as arrival, '' as copy_digest from {engine.no_rows(table)})")
    rows = engine.as_declared(table, engine.parquet([copy.file for copy in stored], union_by_name=True), "file_index")
    arrivals, digests = [copy.arrival for copy in stored], engine.literal([copy.digest for copy in stored])
    return Stored(
        f"""(select * exclude (file_index), {arrivals}[file_index::integer + 1] as arrival,
        {digests}[file_index::integer + 1] as copy_digest from {rows})"""
    )


def is_readable(file: Path) -> bool:
    return file.exists() and _is_readable(file, (found := file.stat()).st_size, found.st_mtime_ns)


@lru_cache(maxsize=4096)
def _is_readable(file: Path, size: int, modified_ns: int) -> bool:
    with suppress(duckdb.Error):
        Stored(engine.parquet([file])).digest()
        return True
    return False


# A copy's name holds a digest of its content, so the answer for a name never changes.
@lru_cache(maxsize=4096)
def games_in(*files: Path) -> frozenset[int]:
    if not files:
        return frozenset()
    with engine.connect() as connection:
        games = connection.sql(f"select distinct game_pk from {engine.parquet(files)} where game_pk is not null")
        return frozenset(game_pk for (game_pk,) in games.fetchall())
