"""A log: a folder of Parquet files, one for each imported file or downloaded day, named by its order of arrival.

Copies are combined when they are read. No import rewrites an earlier one, so any can be taken out again.
"""

import fnmatch
import hashlib
import os
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

# A feed is one that a user imported, or one that was fetched as its game ended.
IMPORTED, FEED, LIVE_FEED, _DOWNLOADED = "import", "feed", "live", "savant-"


@dataclass(frozen=True)
class Copy:
    folder: Path
    arrival: int
    origin: str
    digest: str
    """Of what it was read from."""
    first_arrival: int
    """Earlier than `arrival` if the same content has come again."""

    @classmethod
    def at(cls, file: Path) -> Self:
        arrival, origin, digest, *earlier = file.stem.split("_")
        return cls(file.parent, int(arrival), origin, digest, int(earlier[0] if earlier else arrival))

    @cached_property
    def file(self) -> Path:
        earlier = f"_{self.first_arrival}" if self.first_arrival < self.arrival else ""
        return self.folder / f"{self.arrival:08d}_{self.origin}_{self.digest}{earlier}.parquet"

    @property
    def downloaded_day(self) -> date | None:
        return date.fromisoformat(self.origin.removeprefix(_DOWNLOADED)) if self.source == "savant" else None

    @property
    def source(self) -> str:
        return {IMPORTED: "file", FEED: "feed", LIVE_FEED: "feed"}.get(self.origin, "savant")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def origin_of_day(day: date) -> str:
    return f"{_DOWNLOADED}{day}"


def in_folder(folder: Path) -> list[Copy]:
    """The earliest first."""
    return list(_named(folder, tuple(entry.name for entry in os.scandir(folder)))) if folder.is_dir() else []


@lru_cache(maxsize=64)
def _named(folder: Path, names: tuple[str, ...]) -> list[Copy]:
    return [Copy.at(folder / name) for name in sorted(fnmatch.filter(names, "[0-9]*_*_*.parquet"))]
