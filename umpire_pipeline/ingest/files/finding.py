"""From the paths that a user gives to the files that may hold pitches. Whatever is passed over is named."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from umpire_pipeline.ingest.files import formats, text_tables
from umpire_pipeline.ingest.files.formats import UnreadableFile

# Hidden files, and the lock files that Excel leaves beside an open one.
_NOT_DATA = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class Source:
    file: Path
    name: str
    """As the user knows it."""
    was_named: bool
    """Whether the user gave this very file, which must then hold pitches."""


def sources(paths: Sequence[Path], besides: Sequence[Path], scratch: Path) -> Iterator[Source]:
    """Folders and zip archives are opened to any depth, in order of name. `besides` are left out of folders."""
    for path in paths:
        if not path.is_dir():
            yield from _opened(Source(path, str(path), was_named=True), scratch)
            continue
        left_out = [other.resolve() for other in besides]
        for file in _files_in(path):
            if not any(file.resolve().is_relative_to(other) for other in left_out):
                yield from _opened(Source(file, str(file), was_named=False), scratch)


def _files_in(folder: Path) -> list[Path]:
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part.startswith(_NOT_DATA) for part in file.relative_to(folder).parts)
    ]


def _opened(source: Source, scratch: Path) -> list[Source]:
    if source.file.suffix.lower() != ".zip":
        return [source]
    folder = Path(mkdtemp(dir=scratch))
    with text_tables.naming(source.name):
        try:
            formats.expanded_bytes(source.file)
            with zipfile.ZipFile(source.file) as archive:
                archive.extractall(folder)
        except (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error) as error:
            raise UnreadableFile(f"it is damaged, cut short or locked ({error}). Unzip it, or zip it again.") from error
    return [Source(file, f"{source.name}/{file.relative_to(folder)}", was_named=False) for file in _files_in(folder)]
