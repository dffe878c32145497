"""Each built table as one Parquet file a season, beside a record of what it was made from."""

import shutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from umpire_pipeline import atomic
from umpire_pipeline.store import casting, checks, code, engine, records
from umpire_pipeline.store.fingerprint import Fingerprint, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.seals import Seal


@dataclass(frozen=True)
class Origin:
    """How a step was run."""

    step: code.Name
    fingerprint: Fingerprint
    own_parameters: dict[str, Any]
    """Those that the run set otherwise than the home does."""


@dataclass(frozen=True)
class Record:
    origin: Origin
    version: str
    """Changes whenever the table's rows or their schema do."""
    rows: int
    seal: Seal


@dataclass(frozen=True)
class BuiltStore:
    home: Home

    def file(self, table: Table, season: int) -> Path:
        return self.home.built / str(season) / f"{table.name}.parquet"

    def _record_file(self, table: Table, season: int) -> Path:
        return self.file(table, season).with_suffix(".json")

    def record(self, table: Table, season: int) -> Record | None:
        return records.load(self._record_file(table, season), Record)

    def save_record(self, table: Table, season: int, record: Record) -> None:
        records.save(self._record_file(table, season), record)

    def discard(self, tables: Iterable[Table], season: int) -> None:
        for table in tables:
            self._record_file(table, season).unlink(missing_ok=True)

    def save(self, table: Table, season: int, rows: engine.Rows, origin: Origin) -> None:
        """Cast the rows and store them in the key's order, unless they break the key or a column's range."""
        file = self.file(table, season)
        with atomic.replacing_file(file) as draft, engine.connect() as connection:
            ordered = casting.cast(connection, table, season, rows).order(engine.quoted(table.key))
            ordered.write_parquet(str(draft), use_tmp_file=False)
            content = engine.content(connection, written := engine.parquet([draft]))
            if content.rows:
                checks.require(checks.run(connection, table, checks.contract(table), connection.sql(f"from {written}")))
            record = Record(origin, digest(table, content.digest), content.rows, Seal.of(draft))
        self.save_record(table, season, record)

    def read(self, table: Table, seasons: Iterable[int]) -> engine.Stored:
        files = [self.file(table, season) for season in seasons]
        return engine.Stored(engine.parquet(files) if files else engine.no_rows(table))

    def keep_only(self, seasons: Collection[int]) -> None:
        """Remove every other folder: withdrawn seasons, and the layouts of earlier releases."""
        for folder in self.home.built.glob("*"):
            if folder.is_dir() and folder.name not in map(str, seasons):
                shutil.rmtree(folder)
