"""Imports and downloads: the only data that cannot be rebuilt.

Pitches are a log. Each imported file or downloaded day is one Parquet file a season, named by its place in
the order of arrival, and is added by one rename. Copies are merged when they are read, so no import rewrites
an earlier one. The small tables are one Parquet file each, replaced a game at a time.
"""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from umpire_pipeline import atomic
from umpire_pipeline.tables.catalog import RAW_CHALLENGES, RAW_PITCHES, RAW_UMPIRES
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.home import Home

IMPORTED = "import"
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

    def scheduled_seasons(self) -> list[int]:
        return sorted(int(file.stem) for file in self.home.root.glob("raw/schedule/[0-9]*.parquet"))

    def _file(self, table: Table, season: int | None) -> Path:
        name = table.name.removeprefix("raw_")
        return (
            self.home.root / "raw" / (f"{name}.parquet" if table in _SHARED_BY_SEASONS else f"{name}/{season}.parquet")
        )

    def _whole(self, table: Table, season: int | None) -> str:
        file = self._file(table, season)
        return engine.parquet([file]) if file.exists() else engine.no_rows(table)

    def source(self, table: Table, season: int) -> str:
        """SQL for the season's rows of a raw table. Hold the `raw` lock while it is read."""
        if table is RAW_PITCHES:
            if not (files := self.pitch_files(season)):
                return f"(select *, 0 as copy_order, false as replaces_game from {engine.no_rows(table)})"
            columns = ", ".join(f'"{name}"' for name in table.column_names)
            downloads = [index for index, file in enumerate(files) if file.stem.split("_")[1] != IMPORTED]
            return f"""(select {columns}, file_index::integer + 1 as copy_order,
                list_contains({downloads}::integer[], file_index::integer) as replaces_game
                from {engine.parquet(files)})"""
        if table in _SHARED_BY_SEASONS:
            games = f"select game_pk from {self.source(RAW_PITCHES, season)}"
            return f"(from {self._whole(table, season)} where game_pk in ({games}))"
        return self._whole(table, season)

    def version(self, table: Table, season: int) -> str:
        """Changes whenever the season's rows do. Empty while there are none."""
        if table is RAW_PITCHES:
            names = " ".join(file.stem.split("_", 1)[1] for file in self.pitch_files(season))
            return hashlib.sha256(names.encode()).hexdigest() if names else ""
        if not self._file(table, season).exists():
            return ""
        with engine.connect() as connection:
            return engine.content_digest(connection, self.source(table, season))

    def rows(self, table: Table, season: int | None = None) -> list[dict[str, Any]]:
        """A small table's rows; all seasons' where they share a file."""
        with engine.connect() as connection:
            return engine.as_dicts(connection.sql(f"from {self._whole(table, season)}"))

    def game_pks(self, season: int) -> set[int]:
        with self.home.lock("raw"):
            return _games_in(*self.pitch_files(season))

    def replace_rows(
        self, table: Table, rows: Collection[dict[str, Any]], season: int | None = None, keep_others: bool = True
    ) -> None:
        """Store rows in place of all stored rows with the same keys. A column that a row lacks is NULL."""
        if not rows:
            return
        import pyarrow as pa

        with self.home.lock("raw"), engine.connect() as connection:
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
        with self.home.lock("raw"):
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

        with self.home.lock("raw"), engine.connect() as connection:
            engine.define_macros(connection)
            connection.execute(f"create view raw_pitches as from {self.source(RAW_PITCHES, season)}")
            connection.execute(f"create view arrived as from {engine.parquet([staged])}")
            fuller = {game_pk for (game_pk,) in engine.select(connection, "fuller_games").fetchall()} & only
        if not (wanted := only - fuller):
            return fuller
        if not _games_in(staged) <= wanted:
            rows = pyarrow.parquet.read_table(staged, filters=[("game_pk", "in", wanted)], partitioning=None)
            pyarrow.parquet.write_table(rows, staged := staged.with_suffix(".wanted"), compression="zstd")
            digest = hashlib.sha256(f"{digest}{sorted(wanted)}".encode()).hexdigest()[: len(digest)]
        if not self.has_copy(season, origin, digest):
            self.add_pitches(season, staged, origin, digest)
        return fuller


def _games_in(*files: Path) -> set[int]:
    if not files:
        return set()
    with engine.connect() as connection:
        games = connection.sql(f"select distinct game_pk from {engine.parquet(files)} where game_pk is not null")
        return {game_pk for (game_pk,) in games.fetchall()}
