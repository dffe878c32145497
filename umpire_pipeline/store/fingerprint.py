"""The one rule for "current": a result is current while the fingerprint that it was made with is today's."""

import hashlib
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Self


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Input:
    table: str
    season: int
    version: str


@dataclass(frozen=True)
class Fingerprint:
    """All that a result is made from."""

    code: str
    schema: str
    inputs: tuple[Input, ...]
    parameters: dict[str, Any] = field(default_factory=dict)

    def change_since(self, earlier: Self) -> str | None:
        """What differs, in words; None if nothing does."""
        if self == earlier:
            return None
        if (self.code, self.schema) != (earlier.code, earlier.schema):
            return "its code has changed"
        if self.parameters != earlier.parameters:
            return "its parameters have changed"
        changed = next((each for each in self.inputs if each not in earlier.inputs), None)
        return f"{changed.table} of {changed.season} has changed" if changed else "its inputs have changed"


@dataclass(frozen=True)
class Seal:
    """Tells whether a file is still as it was written."""

    size: int
    modified_ns: int
    checksum: int

    @classmethod
    def of(cls, file: Path) -> Self:
        found = file.stat()
        return cls(found.st_size, found.st_mtime_ns, _checksum(file))

    def holds(self, file: Path) -> bool:
        if not file.is_file() or (found := file.stat()).st_size != self.size:
            return False
        # Only a file that was touched, as by copying the home, has to be read.
        return found.st_mtime_ns == self.modified_ns or _checksum_at(file, found.st_ctime_ns) == self.checksum


@lru_cache(maxsize=4096)
def _checksum_at(file: Path, changed_ns: int) -> int:
    return _checksum(file)


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as opened:
        while block := opened.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum


@dataclass(frozen=True)
class FolderSeal:
    """A `Seal` for all that is in some files and folders. Hidden files do not count."""

    listing: str
    checksum: str

    @classmethod
    def of(cls, *paths: Path) -> Self:
        files = _files_in(paths)
        return cls(_listing(files), _checksum_of_all(files))

    def holds(self, *paths: Path) -> bool:
        files = _files_in(paths)
        return _listing(files) == self.listing or _checksum_of_all(files) == self.checksum


def _files_in(paths: Iterable[Path]) -> list[Path]:
    files = []
    for path in paths:
        if path.is_file():
            files.append(path)
        for folder, _, names in sorted(os.walk(path)):
            files += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
    return files


def _listing(files: list[Path]) -> str:
    return digest([(file.name, (found := file.stat()).st_size, found.st_mtime_ns) for file in files])


def _checksum_of_all(files: list[Path]) -> str:
    return digest([(file.name, _checksum_at(file, file.stat().st_ctime_ns)) for file in files])
