"""Tell whether files are still as they were written. Only those whose times have changed are read."""

import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from umpire_pipeline.store.fingerprint import digest


@dataclass(frozen=True)
class Seal:
    """Of one file."""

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
    """Of all that is in some files and folders. Hidden files do not count."""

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
