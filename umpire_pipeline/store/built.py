"""Built tables as Parquet, a file for each month or one for the season, with a record of what they were made from."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from umpire_pipeline import atomic
from umpire_pipeline.store import checks, engine, records
from umpire_pipeline.store.fingerprint import Fingerprint
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.seals import Seal


@dataclass(frozen=True)
class Part:
    """One file of a table."""

    made_from: str
    version: str
    """Changes whenever its rows do."""
    rows: int
    seal: Seal


@dataclass(frozen=True)
class Record:
    subject: str
    fingerprint: Fingerprint
    own_parameters: dict[str, Any]
    """Those that the run set otherwise than the home does."""
    parts: dict[int, Part]
    """By month, or else only that of the `WHOLE_SEASON`."""


def write_part(
    table: Table, season: int, rows: engine.Rows, games: Iterable[int | None] | None, file: Path, made_from: str
) -> Part:
    """Write the rows, or only those of some games. Raises `BrokenRules` if they do not meet the declaration."""
    with engine.connect() as connection:
        cast = checks.cast(connection, table, season, rows)
        chosen = cast if games is None else cast.of_games(games)
        copy = f"copy (from {chosen.source} order by {engine.quoted(table.key)}) to {engine.literal(file)}"
        [(count,)] = connection.execute(f"{copy} (format parquet, compression zstd, compression_level 1)").fetchall()
    if count:
        checks.require(table, engine.Stored(engine.parquet([file])), [*checks.contract(table), *table.rules])
    return Part(made_from, hashlib.sha256(file.read_bytes()).hexdigest()[:16], count, Seal.of(file))


@dataclass
class BuiltStore:
    folder: Path
    _records: dict[int, dict[str, Record]] = field(default_factory=dict)

    def file(self, table: str, season: int, month: int) -> Path:
        return self.folder / str(season) / (f"{table}-{month:02}.parquet" if month else f"{table}.parquet")

    def records(self, season: int) -> dict[str, Record]:
        """By table."""
        if season not in self._records:
            self._records[season] = records.load(self.folder / str(season) / "tables.json", dict[str, Record]) or {}
        return self._records[season]

    def parts(self, table: Table, season: int) -> dict[int, Part]:
        return record.parts if (record := self.records(season).get(table.name)) else {}

    def sound_parts(self, table: Table, season: int) -> dict[int, Part]:
        """Those whose files are still as they were written."""
        parts = self.parts(table, season).items()
        return {month: part for month, part in parts if part.seal.holds(self.file(table.name, season, month))}

    def read(self, table: Table, season: int, months: Iterable[int] | None = None) -> engine.Stored:
        wanted = self.parts(table, season) if months is None else months
        files = [self.file(table.name, season, month) for month in wanted]
        return engine.Stored(engine.parquet(files) if files else engine.no_rows(table))

    def put(self, table: Table, season: int, month: int, part: Part, draft: Path) -> Part:
        """A file that comes out the same is left as it is."""
        held, file = self.parts(table, season).get(month), self.file(table.name, season, month)
        if held and held.version == part.version and held.seal.holds(file):
            return replace(part, seal=held.seal)
        atomic.move_into_place(draft, file)
        return part

    def save(self, season: int, new: dict[str, Record]) -> None:
        """Put a step's tables on record together, and remove the files that no table has any more."""
        self._records[season] = kept = self.records(season) | new
        records.save(self.folder / str(season) / "tables.json", dict[str, Record], kept)
        in_use = {self.file(table, season, month) for table, record in kept.items() for month in record.parts}
        for file in set((self.folder / str(season)).glob("*.parquet")) - in_use:
            file.unlink()
