"""Imports and downloads: the only data that cannot be rebuilt.

Pitches are a log. Each imported file or downloaded day is one Parquet file a season, named by its place in
the order of arrival, and is added by one rename. Copies are merged when they are read, so no import rewrites
an earlier one. The small tables are one Parquet file each, replaced a game at a time.
"""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from umpire_pipeline import atomic
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_PITCHES, RAW_UMPIRES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.home import DATA_LOCK, Home
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import select

IMPORTED = "import"
_FULLER_GAMES = Path(__file__).with_name("fuller_games.sql")
# Users' files of these name games but no season, so each is one file for the whole home.
_SHARED_BY_SEASONS = (RAW_UMPIRES, RAW_CHALLENGES)


@dataclass(frozen=True)
class RawStore:
    home: Home

    def pitch_files(self, season: int) -> list[Path]:
        return sorted((self.home.root / "raw" / "pitches" / str(season)).glob("[0-9]*.parquet"))

    def seasons(self) -> list[int]:
        """The seasons that have pitches."""
        return sorted({int(file.parent.name) for file in self.home.root.glob("raw/pitches/[0-9]*/[0-9]*.parquet")})

    def seasons_with(self, table: Table) -> list[int]:
        """The seasons that have a file of this small table."""
        return sorted(int(file.stem) for file in self._file(table, None).parent.glob("[0-9]*.parquet"))

    def _file(self, table: Table, season: int | None) -> Path:
        name = table.name.removeprefix("raw_")
        return (
            self.home.root / "raw" / (f"{name}.parquet" if table in _SHARED_BY_SEASONS else f"{name}/{season}.parquet")
        )

    def _whole(self, table: Table, season: int | None) -> str:
        file = self._file(table, season)
        return engine.as_declared(table, engine.parquet([file])) if file.exists() else engine.no_rows(table)

    def read(self, table: Table, season: int) -> Stored:
        """The season's rows of a raw table. Hold `DATA_LOCK` until they have been read."""
        if table is RAW_PITCHES:
            return self._pitches(season)
        if table in _SHARED_BY_SEASONS:
            games = f"select unnest('{sorted(self.game_pks(season))}'::bigint[])"
            return Stored(f"(from {self._whole(table, season)} where game_pk in ({games}))")
        return Stored(self._whole(table, season))

    def _pitches(self, season: int) -> Stored:
        if not (files := self.pitch_files(season)):
            return Stored(f"(select *, 0 as copy_order, false as replaces_game from {engine.no_rows(RAW_PITCHES)})")
        downloads = [index for index, file in enumerate(files) if file.stem.split("_")[1] != IMPORTED]
        pitches = engine.as_declared(RAW_PITCHES, engine.parquet(files, union_by_name=True), "file_index")
        return Stored(
            f"""(select * exclude (file_index), file_index::integer + 1 as copy_order,
            list_contains({downloads}::integer[], file_index::integer) as replaces_game from {pitches})"""
        )

    def content(self, table: Table, season: int) -> str:
        """Changes whenever the season's rows do."""
        if table is RAW_PITCHES:
            return " ".join(file.stem.split("_", 1)[1] for file in self.pitch_files(season))
        if not self._file(table, season).exists():
            return ""
        with engine.connect() as connection:
            return engine.content_digest(connection, self.read(table, season).source)

    def rows(self, table: Table, season: int | None = None) -> list[engine.Row]:
        """A small table's rows; all seasons' where they share a file."""
        return Stored(self._whole(table, season)).to_dicts() if self._file(table, season).exists() else []

    def game_pks(self, season: int) -> frozenset[int]:
        return _games_in(*self.pitch_files(season))

    def clear(self, table: Table, season: int) -> None:
        self._file(table, season).unlink(missing_ok=True)

    def replace_rows(
        self, table: Table, rows: Collection[dict[str, Any]], season: int | None = None, keep_others: bool = True
    ) -> None:
        """Store rows in place of all stored rows with the same keys. A column that a row lacks is NULL."""
        if not rows:
            return
        import pyarrow as pa

        with self.home.lock(DATA_LOCK), engine.connect() as connection:
            schema = connection.sql(f"from {engine.no_rows(table)}").to_arrow_table().schema
            connection.register("arrived", pa.Table.from_pylist(list(rows), schema))
            merged = connection.sql(
                f"""from {self._whole(table, season)} anti join arrived using ({", ".join(table.key)})
                    where {keep_others} union all by name from arrived order by all"""
            )
            with atomic.replacing_file(self._file(table, season)) as draft:
                merged.write_parquet(str(draft), use_tmp_file=False)

    def has_copy(self, season: int, origin: str, digest: str) -> bool:
        return any(file.stem.endswith(f"_{origin}_{digest}") for file in self.pitch_files(season))

    def add_pitches(self, season: int, staged: Path, origin: str, digest: str) -> None:
        """Append a file to the season's log, and drop the copies that it makes redundant."""
        with self.home.lock(DATA_LOCK):
            earlier = self.pitch_files(season)
            order = int(earlier[-1].stem.split("_")[0]) + 1 if earlier else 1
            stored = self.home.root / "raw" / "pitches" / str(season) / f"{order:08d}_{origin}_{digest}.parquet"
            atomic.move_into_place(staged, stored)
            for file in earlier:
                _, its_origin, its_digest = file.stem.split("_")
                if its_origin == origin and (
                    its_digest == digest if origin == IMPORTED else _games_in(file) <= _games_in(stored)
                ):
                    file.unlink()

    def add_download(self, season: int, staged: Path, origin: str, digest: str, only: set[int]) -> set[int]:
        """Store those games of a download, except any that is better tracked in what is here. Returns those."""
        import pyarrow.parquet

        with self.home.lock(DATA_LOCK):
            arrived = Stored(engine.as_declared(RAW_PITCHES, engine.parquet([staged])))
            lesser = select(_FULLER_GAMES, raw_pitches=self._pitches(season), arrived=arrived)
        fuller = set(lesser["game_pk"].to_pylist()) & only
        if not (wanted := only - fuller):
            return fuller
        if not _games_in(staged) <= wanted:
            rows = pyarrow.parquet.read_table(staged, filters=[("game_pk", "in", wanted)], partitioning=None)
            pyarrow.parquet.write_table(rows, staged := staged.with_suffix(".wanted"), compression="zstd")
            digest = hashlib.sha256(f"{digest}{sorted(wanted)}".encode()).hexdigest()[: len(digest)]
        if not self.has_copy(season, origin, digest):
            self.add_pitches(season, staged, origin, digest)
        return fuller


# A stored file's name holds a digest of its content, so the answer for a name never changes.
@lru_cache(maxsize=32)
def _games_in(*files: Path) -> frozenset[int]:
    if not files:
        return frozenset()
    with engine.connect() as connection:
        games = connection.sql(f"select distinct game_pk from {engine.parquet(files)} where game_pk is not null")
        return frozenset(game_pk for (game_pk,) in games.fetchall())
