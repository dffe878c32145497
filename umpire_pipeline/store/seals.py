"""Tell whether a file is still as it was written. It is read only if its time has changed, as by copying the home."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Seal:
    size: int
    modified_ns: int
    checksum: int

    @classmethod
    def of(cls, file: Path) -> Self:
        found, checksum = file.stat(), 0
        with file.open("rb") as opened:
            while block := opened.read(2**20):
                checksum = zlib.crc32(block, checksum)
        return cls(found.st_size, found.st_mtime_ns, checksum)

    def holds(self, file: Path) -> bool:
        if not file.is_file() or (found := file.stat()).st_size != self.size:
            return False
        return found.st_mtime_ns == self.modified_ns or _checksum(file, found.st_ctime_ns) == self.checksum


@lru_cache(maxsize=4096)
def _checksum(file: Path, changed_ns: int) -> int:
    return Seal.of(file).checksum
