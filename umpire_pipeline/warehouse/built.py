"""Tables that have been built and have passed their checks, each with a record of what it was built from.

A table that fails a blocking check is never stored here, so what stands here is always a last good version.
"""

import hashlib
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any

from umpire_pipeline import atomic
from umpire_pipeline.tables.catalog import RAW, TABLES
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.raw import RawStore

PACKAGE = Path(__file__).parents[1]


@cache
def code_version(package: str) -> str:
    """A digest of a package's files and of the shared ones, so that an edit to them is followed by a rebuild."""
    digest = hashlib.sha256()
    for folder in sorted({package, "baseball", "tables", "warehouse/sql", "orchestration/assets"}):
        for file in sorted((PACKAGE / folder).rglob("*")):
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@dataclass(frozen=True)
class Record:
    """What one season of an asset was built from."""

    inputs: dict[str, str]
    """The version of each `table@season` that it read, and of `package@code`."""
    parameters: dict[str, dict[str, Any]]
    fingerprint: str
    """Equal fingerprints give equal results, so the work is not repeated."""
    digest: str
    rows: int


@dataclass(frozen=True)
class BuiltStore:
    home: Home

    def file(self, name: str, season: int) -> Path:
        return self.home.root / "built" / name / f"{season}.parquet"

    def record(self, name: str, season: int) -> Record | None:
        file = self.file(name, season)
        if not file.with_suffix(".json").exists() or (name in TABLES and not file.exists()):
            return None
        return Record(**json.loads(file.with_suffix(".json").read_text(encoding="utf-8")))

    def save_record(self, name: str, season: int, record: Record) -> None:
        atomic.write_text(self.file(name, season).with_suffix(".json"), json.dumps(asdict(record), indent=1))

    def save(self, table: Table, season: int, rows: engine.Relation, record: Record) -> None:
        file = self.file(table.name, season)
        with atomic.replacing_file(file) as draft:
            rows.write_parquet(str(draft), use_tmp_file=False)
            # A crash from here on leaves the table unbuilt, never described by another version's record.
            file.with_suffix(".json").unlink(missing_ok=True)
        self.save_record(table.name, season, record)

    def source(self, table: Table, seasons: list[int]) -> str:
        """SQL for the table's rows in those of the seasons that are built."""
        files = [self.file(table.name, season) for season in seasons if self.record(table.name, season)]
        return engine.parquet(files) if files else engine.no_rows(table)

    def version(self, reference: str) -> str:
        name, where = reference.split("@")
        if where == "code":
            return code_version(name)
        if TABLES.get(name) in RAW:
            return RawStore(self.home).version(TABLES[name], int(where))
        record = self.record(name, int(where))
        return record.digest if record else ""

    def out_of_date(self, names: list[str], season: int, ignoring: Collection[Table] = ()) -> list[str]:
        """Those of the assets that are not built, or whose inputs have changed since."""
        version, ignored = cache(self.version), {table.name for table in ignoring}

        def has_changed(reference: str, used: str) -> bool:
            return reference.split("@")[0] not in ignored and version(reference) != used

        return [
            name
            for name in names
            if (record := self.record(name, season)) is None or any(starmap(has_changed, record.inputs.items()))
        ]
