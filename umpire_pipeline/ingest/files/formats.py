"""The kinds of file that can be read, and how large each may be once it is expanded."""

import csv
import lzma
import zipfile
import zlib
from enum import Enum, auto
from pathlib import Path

import pyarrow as pa

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.files import arrow_tables

# A decade of pitches is about 7.5 million rows, or 5 GB as CSV.
MAX_FILE_BYTES = 20 * 10**9
MAX_FILE_ROWS = 30_000_000
# Pitches compress to between a third and a twentieth. A file that expands far more is not made of them.
MAX_EXPANSION, ALWAYS_ALLOWED_BYTES = 60, 50 * 10**6
# An R file is parsed whole, and each of its strings then takes 50 times the room. A season is about 600 MB.
MAX_R_BYTES, ALWAYS_ALLOWED_R_BYTES = 10**9, 5 * 10**6
# What a row of pitches takes in memory, at the least.
_ROW_BYTES = 100
_LETTERS_SHOWN = 80

# What the libraries raise for bytes that are not what the file's name says.
DAMAGE = (OSError, EOFError, UnicodeError, csv.Error, lzma.LZMAError, zlib.error, zipfile.BadZipFile, pa.ArrowException)


class Format(Enum):
    TEXT = auto()
    PARQUET = auto()
    ARROW = auto()
    WORKBOOK = auto()
    R = auto()
    ZIP = auto()
    FEED = auto()


_FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), Format.TEXT),
    **dict.fromkeys((".parquet", ".pq"), Format.PARQUET),
    **dict.fromkeys((".feather", ".arrow", ".ipc"), Format.ARROW),
    **dict.fromkeys((".rds", ".rdata", ".rda"), Format.R),
    ".xlsx": Format.WORKBOOK,
    ".zip": Format.ZIP,
    ".json": Format.FEED,
}
_COMPRESSIONS = {".gz": "gzip", ".gzip": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd", ".zstd": "zstd"}
# After `.parquet`, as pandas' manual has it, these name the codec within a file that is plain Parquet.
_PARQUET_CODECS = (*_COMPRESSIONS, ".snappy", ".brotli", ".br", ".lz4")
# R names its files alike whichever it used.
_R_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}


class UnreadableFile(UmpireError):
    """Says what is wrong with a file. Whoever knows the file's name, or the day's, adds it."""


class OtherFile(UnreadableFile):
    """The file is no table of the kind that was expected. In a folder it is passed over."""


def format_of(path: Path) -> Format | None:
    suffix, inner = path.suffix.lower(), _FORMATS.get(Path(path.stem).suffix.lower())
    if suffix in _PARQUET_CODECS and inner in (Format.PARQUET, Format.R, Format.FEED):
        return inner
    return Format.TEXT if suffix in _COMPRESSIONS else _FORMATS.get(suffix)


def r_compression(start: bytes) -> str | None:
    return next((name for mark, name in _R_COMPRESSIONS.items() if start.startswith(mark)), None)


def open_expanded(path: Path) -> pa.NativeFile:
    """A text file or an R file, without its compression."""
    compression = r_compression(_start(path)) if format_of(path) is Format.R else _COMPRESSIONS.get(path.suffix.lower())
    # Arrow has no codec for xz.
    return pa.PythonFile(lzma.LZMAFile(path), "r") if compression == "xz" else pa.input_stream(path, compression)


def expanded_bytes(path: Path) -> int:
    """Refuses a file over the limits, without holding it in memory."""
    try:
        refuse_too_large(path, size := _measured(path))
    except DAMAGE as error:
        raise damaged(path, error) from error
    return size


def _measured(path: Path) -> int:
    """Stops as soon as the file is known to be too large."""
    found, size = format_of(path), 0
    if found in (Format.ZIP, Format.WORKBOOK):
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    if found in (Format.PARQUET, Format.ARROW):
        is_parquet, rows = found is Format.PARQUET, 0
        parts = arrow_tables.parquet_parts(path, _allowed_bytes(path)) if is_parquet else arrow_tables.ipc_parts(path)
        for part in parts:
            refuse_too_many(rows := rows + part.rows)
            refuse_too_large(path, max(size := size + part.size, rows * _ROW_BYTES))
        return max(size, rows * _ROW_BYTES)
    if found is Format.R or path.suffix.lower() in _COMPRESSIONS:
        with open_expanded(path) as stream:
            while block := len(stream.read(2**22)):
                refuse_too_large(path, size := size + block)
        return size
    return path.stat().st_size


def _allowed_bytes(path: Path) -> int:
    always = ALWAYS_ALLOWED_R_BYTES if format_of(path) is Format.R else ALWAYS_ALLOWED_BYTES
    return max(always, MAX_EXPANSION * path.stat().st_size)


def refuse_too_large(path: Path, expanded: int) -> None:
    if expanded > _allowed_bytes(path):
        raise UnreadableFile(
            f"it expands to over the limit of {MAX_EXPANSION} times its size, which no export of pitches does. "
            "If it is one, import it as plain CSV."
        )
    if expanded > MAX_FILE_BYTES:
        raise UnreadableFile(f"it is over the limit of {MAX_FILE_BYTES // 10**9} GB when expanded. Split it.")
    if expanded > MAX_R_BYTES and format_of(path) is Format.R:
        raise UnreadableFile(
            f"it is over the limit for R files of {MAX_R_BYTES // 10**9} GB when expanded. "
            "Split it, or save it with arrow::write_parquet."
        )


def refuse_too_many(rows: int) -> None:
    if rows > MAX_FILE_ROWS:
        raise UnreadableFile(f"it has more than the limit of {MAX_FILE_ROWS:,} rows. Split it.")


def damaged(path: Path, error: Exception, remedy: str = "Export it again.") -> UnreadableFile:
    """A failed download often leaves a page or a note under the file's name, and its first line says so."""
    text = _start(path).decode("latin-1").strip() if not isinstance(error, PermissionError | FileNotFoundError) else ""
    if text and text.isascii() and "".join(text.split()).isprintable():
        line = text.splitlines()[0]
        return UnreadableFile(
            f"its first line is {quoted(line)}, so it is text and not what its name says. {remedy_for(line) or remedy}"
        )
    return UnreadableFile(f"it is damaged, cut short or unreadable ({error}). {remedy}")


def quoted(line: str) -> str:
    return repr(line[:_LETTERS_SHOWN] + ("..." if len(line) > _LETTERS_SHOWN else ""))


def remedy_for(first_line: str) -> str:
    is_pointer = first_line.startswith("version https://git-lfs.")
    return "It is a Git LFS pointer: `git lfs pull` fetches the file itself." if is_pointer else ""


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(200)
