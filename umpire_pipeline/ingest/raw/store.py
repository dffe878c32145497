"""Reads imports and downloads: the only data that cannot be rebuilt.

Pitches, and users' files of umpires, challenges and players, are logs of `copies`. What the Stats API says of a season
is one file a table.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import duckdb

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.raw import book, copies
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_PITCHES, RAW_PLAYERS, RAW_UMPIRES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import subquery

HERE = Path(__file__).parent
_COMBINED_BY = {RAW_UMPIRES: HERE / "umpires.sql", RAW_CHALLENGES: HERE / "challenges.sql"}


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

    def read(self, table: Table, season: int) -> Stored:
        """The season's rows of a raw table. Hold `DATA_LOCK` until they have been read."""
        if table is RAW_PITCHES:
            return self._pitches(season)
        if table is RAW_PLAYERS:
            return self._names(season)
        if table in _COMBINED_BY:
            return Stored(f"(from {self.combined(table, season).source} where {_is_among(self.game_pks(season))})")
        return self.downloaded(table, season)

    def content(self, table: Table, season: int) -> str:
        """Changes whenever the season's rows do."""
        if table is RAW_PITCHES:
            log = self.pitch_log(season)
            listed = [(copy.origin, copy.digest) for copy in self.sound(log)]
            return digest(listed, len(self.damaged(log)), sorted(self._games_of_other_seasons(season).items()))
        with engine.connect() as connection:
            return engine.content(connection, self.read(table, season).source).digest

    def require_sound(self, log: Path) -> None:
        for copy in self.damaged(log):
            day = copy.downloaded_day
            remedy = f"`umpire update {day.year}` fetches it again" if day else "Import it again, or forget it"
            raise UmpireError(f"{copy.file} is damaged. {remedy}; `umpire imports` says what it was.")

    def downloaded(self, table: Table, season: int) -> Stored:
        if not (file := self.season_file(table, season)).exists():
            return Stored(engine.no_rows(table))
        if not is_readable(file):
            raise UmpireError(f"{file} is damaged. `umpire update {season}` fetches it again.")
        return Stored(engine.as_declared(table, engine.parquet([file])))

    def combined(self, table: Table, season: int) -> Stored:
        """Umpires or challenges as users' files and the season's downloads give them, for any game."""
        rows = subquery(_COMBINED_BY[table], imported=self._imported(table), downloaded=self.downloaded(table, season))
        return Stored(engine.as_declared(table, rows.source))

    def _imported(self, table: Table) -> Stored:
        self.require_sound(self.import_log(table))
        return _rows_of(table, copies.in_folder(self.import_log(table)))

    def _pitches(self, season: int) -> Stored:
        stored = self.sound(self.pitch_log(season))
        downloads = [copy.arrival for copy in stored if copy.downloaded_day]
        reason = "set_aside_reason"
        if elsewhere := self._games_of_other_seasons(season):
            owners = {str(game_pk): f"game_pk is that of a game of {owner}" for game_pk, owner in elsewhere.items()}
            reason = f"coalesce({engine.literal(owners)}[game_pk::varchar], set_aside_reason)"
        return Stored(
            f"""(select * exclude (arrival) replace ({reason} as set_aside_reason), arrival as copy_order,
            list_contains({downloads}::integer[], arrival) as replaces_game
            from {_rows_of(RAW_PITCHES, stored).source})"""
        )

    def _games_of_other_seasons(self, season: int) -> dict[int, int]:
        """Games that are stored under two seasons, with the one that each belongs to, if that is not this one."""
        own, owners = self.game_pks(season), dict[int, int]()
        for other in set(self.seasons()) - {season}:
            for game_pk in own & self.game_pks(other):
                if self._claim(game_pk, other) < self._claim(game_pk, owners.get(game_pk, season)):
                    owners[game_pk] = other
        return owners

    def _claim(self, game_pk: int, season: int) -> tuple[bool, int, int]:
        """Lower is better: a download, and else the earliest import."""
        holding = [copy for copy in self.sound(self.pitch_log(season)) if game_pk in games_in(copy.file)]
        return min((copy.downloaded_day is None, copy.arrival, -season) for copy in holding)

    def _names(self, season: int) -> Stored:
        downloads = {each: self.downloaded(RAW_PLAYERS, each) for each in {season, *self.seasons_with(RAW_PLAYERS)}}
        return subquery(
            HERE / "names.sql",
            imported=self._imported(RAW_PLAYERS),
            downloaded=_by_season(downloads),
            in_pitches=_by_season({each: self._names_in_pitches(each) for each in {season, *self.seasons()}}),
            season=season,
        )

    def _names_in_pitches(self, season: int) -> Stored:
        """Kept in `index/`, or each season's build and `status` would read all the pitches of every other."""
        stored = self.sound(self.pitch_log(season))
        names = subquery(HERE / "names_in_pitches.sql", raw_pitches=_rows_of(RAW_PITCHES, stored))
        key = digest([copy.file.name for copy in stored], (HERE / "names_in_pitches.sql").read_bytes())
        file = self.home.root / "index" / f"names-{season}-{key}.parquet"
        if stored and not is_readable(file):
            # A read-only home does without.
            with suppress(OSError), self.home.lock("index"), engine.connect() as connection:
                for earlier in file.parent.glob(f"names-{season}-*"):
                    earlier.unlink()
                with atomic.replacing_file(file) as draft:
                    connection.sql(f"from {names.source}").write_parquet(str(draft), use_tmp_file=False)
        return Stored(engine.parquet([file])) if is_readable(file) else names


def _rows_of(table: Table, stored: list[Copy]) -> Stored:
    """The copies' rows, each with its copy's `arrival`."""
    if not stored:
        return Stored(f"(select *, 0 as arrival from {engine.no_rows(table)})")
    rows = engine.as_declared(table, engine.parquet([copy.file for copy in stored], union_by_name=True), "file_index")
    arrivals = [copy.arrival for copy in stored]
    return Stored(f"(select * exclude (file_index), {arrivals}[file_index::integer + 1] as arrival from {rows})")


def _by_season(parts: dict[int, Stored]) -> Stored:
    selects = [f"select *, {season} as season from {rows.source}" for season, rows in sorted(parts.items())]
    return Stored(f"({' union all '.join(selects)})")


def _is_among(game_pks: Iterable[int]) -> str:
    return f"game_pk in (select unnest('{sorted(game_pks)}'::bigint[]))"


def is_readable(file: Path) -> bool:
    return file.exists() and _is_readable(file, (found := file.stat()).st_size, found.st_mtime_ns)


@lru_cache(maxsize=4096)
def _is_readable(file: Path, size: int, modified_ns: int) -> bool:
    with suppress(duckdb.Error), engine.connect() as connection:
        engine.content(connection, engine.parquet([file]))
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
