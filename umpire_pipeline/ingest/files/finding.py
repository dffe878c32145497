"""From the paths that a user gives to the files that may hold pitches. Whatever is passed over is named."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import mkdtemp

from umpire_pipeline.ingest.files import formats, layouts, text_tables
from umpire_pipeline.ingest.files.formats import Format, UnreadableFile
from umpire_pipeline.progress import log

# What systems and tools leave in every folder. `~$` starts the lock file of an open workbook.
_LITTER = (
    ".DS_Store",
    "._*",
    "__MACOSX",
    ".git*",
    ".ipynb_checkpoints",
    ".Rhistory",
    ".Rproj.user",
    "Thumbs.db",
    "~$*",
)
# A zip can hold itself.
_MAX_ZIP_DEPTH = 5


@dataclass(frozen=True)
class Source:
    file: Path
    name: str
    """As the user knows it."""
    was_named: bool
    """Whether the user gave this very file, which must then hold pitches."""


def sources(paths: Sequence[Path], home_own: Sequence[Path], side_files: Sequence[Path], scratch: Path) -> list[Source]:
    """Folders, linked ones too, and zip archives are opened in order of name."""
    search = _Search({path.resolve() for path in home_own}, {path.resolve() for path in side_files}, scratch)
    found = [source for path in paths for source in search.given(path)]
    if search.own_met:
        log.warning("Left out the home's own %s.", layouts.listed(sorted(search.own_met)))
    if search.litter_met:
        log.warning("Left out what systems and tools keep for themselves: %s.", ", ".join(sorted(search.litter_met)))
    return found


@dataclass
class _Archives:
    """A zip and those within it, which share its limit of size."""

    outermost: Path
    expanded: int = 0


@dataclass
class _Search:
    home_own: set[Path]
    side_files: set[Path]
    scratch: Path
    own_met: set[str] = field(default_factory=set)
    litter_met: set[str] = field(default_factory=set)
    searched: set[Path] = field(default_factory=set)

    def given(self, path: Path) -> Iterator[Source]:
        self.searched.clear()
        if not path.is_dir():
            yield from self._opened(Source(path, str(path), was_named=True))
        elif not self._is_the_homes(path):
            for source in self._in_folder(path, path, is_unzipped=False):
                yield from self._opened(source)

    def _is_the_homes(self, path: Path) -> bool:
        real = path.resolve()
        own = self.home_own.intersection([real, *real.parents])
        self.own_met |= {each.name for each in own}
        return bool(own)

    def _in_folder(self, folder: Path, shown: Path, is_unzipped: bool) -> Iterator[Source]:
        self.searched.add(folder.resolve())
        try:
            entries = [(entry, entry.is_dir(), entry.is_file()) for entry in sorted(folder.iterdir())]
        except OSError as error:
            log.warning("Passed over %s: it cannot be opened (%s).", shown, error.strerror)
            return
        for entry, is_folder, is_file in entries:
            name = shown / entry.name
            if litter := {pattern for pattern in _LITTER if fnmatchcase(entry.name, pattern)}:
                self.litter_met |= litter
            elif not (is_folder or is_file):
                log.warning("Passed over %s: it is a broken link, or no ordinary file.", name)
            elif entry.resolve() in self.side_files or (not is_unzipped and self._is_the_homes(entry)):
                continue
            elif entry.name.startswith("."):
                # Such as a backup or a bin, whose old copy of a game would compete with the current one.
                log.warning("Passed over %s: it is hidden. To import it, give its own path.", name)
            elif is_file:
                yield Source(entry, str(name), was_named=False)
            elif entry.resolve() in self.searched or entry.resolve() in folder.resolve().parents:
                log.warning("Passed over %s: it leads to a folder that holds it, or that was searched already.", name)
            else:
                yield from self._in_folder(entry, name, is_unzipped)

    def _opened(self, source: Source, archives: _Archives | None = None, depth: int = 0) -> Iterator[Source]:
        if formats.format_of(source.file) is not Format.ZIP:
            yield source
        elif depth == _MAX_ZIP_DEPTH:
            log.warning("Passed over %s: it lies within %d other zips. Unzip it.", source.name, depth)
        else:
            archives = archives or _Archives(source.file)
            for inner in self._in_folder(self._unzipped(source, archives), Path(source.name), is_unzipped=True):
                yield from self._opened(inner, archives, depth + 1)

    def _unzipped(self, source: Source, archives: _Archives) -> Path:
        folder = Path(mkdtemp(dir=self.scratch))
        with text_tables.naming(source.name):
            archives.expanded += formats.expanded_bytes(source.file)
            formats.refuse_too_large(archives.outermost, archives.expanded)
            try:
                with zipfile.ZipFile(source.file) as archive:
                    archive.extractall(folder)
            except (zipfile.BadZipFile, RuntimeError, EOFError, lzma.LZMAError, zlib.error) as error:
                raise UnreadableFile(
                    f"it is damaged, cut short or locked ({error}). Unzip it, or zip it again."
                ) from error
        return folder
