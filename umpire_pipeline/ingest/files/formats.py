"""The kinds of file that can be read, and how large each may be once it is expanded."""

import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from umpire_pipeline.errors import UmpireError

# A decade of pitches is about 7.5 million rows, or 5 GB as CSV.
MAX_FILE_BYTES = 20 * 10**9
MAX_FILE_ROWS = 30_000_000
# Pitches compress to between a third and a twentieth. A file that expands far more is not made of them.
MAX_EXPANSION, ALWAYS_ALLOWED_BYTES = 60, 50 * 10**6
# What a row of pitches takes in memory, at the least.
_ROW_BYTES = 100

PARQUET, ARROW, WORKBOOK = (".parquet", ".pq"), (".feather", ".arrow", ".ipc"), (".xlsx",)
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2"}
SUFFIXES = (".csv", ".tsv", ".txt", *COMPRESSIONS, *PARQUET, *ARROW, *WORKBOOK)


class UnreadableFile(UmpireError):
    """Says what is wrong with a file. Whoever knows the file's name, or the day's, adds it."""


class OtherFile(UnreadableFile):
    """The file is no table of the kind that was expected. In a folder it is passed over."""


def open_text(path: Path) -> pa.NativeFile:
    return pa.input_stream(path, COMPRESSIONS.get(path.suffix.lower()))


def expanded_bytes(path: Path) -> int:
    """Refuses a file over the limits, without holding it in memory."""
    suffix, size = path.suffix.lower(), path.stat().st_size
    if suffix in PARQUET:
        about = pyarrow.parquet.read_metadata(path)
        refuse_too_many(about.num_rows)
        stated = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        size = max(stated, about.num_rows * _ROW_BYTES)
    elif suffix in ARROW:
        from pyarrow import dataset

        size = dataset.dataset(path, format="feather").count_rows() * _ROW_BYTES
    elif suffix in (".zip", *WORKBOOK):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    elif suffix in COMPRESSIONS:
        size = 0
        with open_text(path) as stream:
            while block := stream.read_buffer(2**22).size:
                refuse_too_large(path, size := size + block)
    refuse_too_large(path, size)
    return size


def refuse_too_large(path: Path, expanded: int) -> None:
    if expanded > MAX_FILE_BYTES:
        raise UnreadableFile(f"it is over the limit of {MAX_FILE_BYTES // 10**9} GB when expanded. Split it.")
    if expanded > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * path.stat().st_size):
        raise UnreadableFile(
            f"it expands to over the limit of {MAX_EXPANSION} times its size, which no export of pitches does. "
            "If it is one, import it as plain CSV."
        )


def refuse_too_many(rows: int) -> None:
    if rows > MAX_FILE_ROWS:
        raise UnreadableFile(f"it has more than the limit of {MAX_FILE_ROWS:,} rows. Split it.")
