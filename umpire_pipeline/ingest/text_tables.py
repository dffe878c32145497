"""Reads a CSV, gzipped CSV or Parquet file as batches of rows, however a spreadsheet or a script saved it."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from umpire_pipeline.errors import UmpireError

# A decade of pitches is about 7.5 million rows, or 5 GB as CSV.
MAX_FILE_BYTES = 20 * 10**9
MAX_FILE_ROWS = 30_000_000

PARQUET_SUFFIXES = (".parquet", ".pq")
SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", *PARQUET_SUFFIXES)
_SAMPLE_BYTES, _BLOCK_BYTES = 4 * 2**20, 16 * 2**20
_LINES_SEARCHED_FOR_HEADER = 30


class UnreadableFile(UmpireError):
    """Says what is wrong with a file. Whoever knows the file's name, or the day's, adds it."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableFile as error:
        raise UmpireError(f"Cannot import {path}: {error} Nothing was stored.") from error


def batches(
    path: Path, required: Collection[str], only: Collection[str] | None = None, lone_ids: list[int] | None = None
) -> Iterator[pa.Table]:
    """The file's rows under tidy column names. A CSV's values are all text.

    A line that holds nothing but an id is damage, unless there is a list of `lone_ids` to add it to.
    """
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise UnreadableFile(
                f"it is {size / 1e9:.0f} GB, over the limit of {MAX_FILE_BYTES // 10**9} GB. Split it."
            )
        rows = 0
        is_parquet = path.suffix.lower() in PARQUET_SUFFIXES
        for batch in (
            _parquet_batches(path, required, only) if is_parquet else _csv_batches(path, required, only, lone_ids)
        ):
            _refuse_too_many(rows := rows + len(batch))
            yield pa.Table.from_batches([batch])
    except (OSError, pa.ArrowException, UnicodeError, csv.Error) as error:
        raise UnreadableFile(f"it is damaged, cut short or unreadable ({error}). Export it again.") from error


def _refuse_too_many(rows: int) -> None:
    if rows > MAX_FILE_ROWS:
        raise UnreadableFile(f"it has more than the limit of {MAX_FILE_ROWS:,} rows. Split it.")


def _tidy(name: str) -> str:
    return re.sub(r"[\s.-]+", "_", name.strip().lower())


def _column_names(header: list[str], required: Collection[str]) -> list[str]:
    """Older exports repeat names, and pandas leaves its index without one. The first of a name keeps it."""
    names: list[str] = []
    for place, name in enumerate(map(_tidy, header), start=1):
        names.append(name if name and name not in names else f"{name or 'column'}__{place}")
    if missing := [name for name in required if name not in names]:
        raise UnreadableFile(f"it has no column named {', '.join(missing)}. It needs {', '.join(required)}.")
    return names


def _parquet_batches(path: Path, required: Collection[str], only: Collection[str] | None) -> Iterator[pa.RecordBatch]:
    with pyarrow.parquet.ParquetFile(path) as file:
        _refuse_too_many(file.metadata.num_rows)
        names = dict(zip(_column_names(file.schema_arrow.names, required), file.schema_arrow.names, strict=True))
        wanted = [name for name in names if only is None or name in only]
        for batch in file.iter_batches(columns=only and [names[name] for name in wanted]):
            yield batch.rename_columns(wanted)


def _csv_batches(
    path: Path, required: Collection[str], only: Collection[str] | None, lone_ids: list[int] | None
) -> Iterator[pa.RecordBatch]:
    compression = "gzip" if path.suffix.lower() == ".gz" else None
    with pa.input_stream(path, compression) as stream:
        sample = stream.read(_SAMPLE_BYTES)
    if len(sample) == _SAMPLE_BYTES:
        # Cut between lines, never within a character.
        sample = sample[: max(sample.rfind(b"\n"), sample.rfind(b"\r"), 0)]
    if not sample.strip():
        raise UnreadableFile("it is empty.")
    text = charset_normalizer.from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise UnreadableFile("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8 or Parquet.")

    # A title may stand above the header.
    lines = re.split(r"\r\n|\r|\n", str(text), maxsplit=_LINES_SEARCHED_FOR_HEADER)[:_LINES_SEARCHED_FOR_HEADER]
    header = max(
        lines, key=lambda line: sum(name in line.lower() or name.replace("_", " ") in line.lower() for name in required)
    )
    delimiter = max(",;\t|", key=header.count)
    names = _column_names(next(csv.reader([header], delimiter=delimiter, skipinitialspace=True), []), required)

    if not str(text).partition(header)[2].strip():
        return
    ragged: list[pyarrow.csv.InvalidRow] = []

    def skip_if_blank(row: pyarrow.csv.InvalidRow) -> str:
        content = row.text.strip(f' \t"\x1a{delimiter}')
        if lone_ids is not None and re.fullmatch(r"\d{6,9}", content):
            lone_ids.append(int(content))
        elif content:
            ragged.append(row)
        return "error" if ragged else "skip"

    try:
        with pa.input_stream(path, compression) as stream:
            yield from pyarrow.csv.open_csv(
                stream,
                pyarrow.csv.ReadOptions(
                    use_threads=False,
                    block_size=_BLOCK_BYTES,
                    skip_rows=lines.index(header) + 1,
                    column_names=names,
                    encoding=text.encoding,
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=delimiter, newlines_in_values=True, invalid_row_handler=skip_if_blank
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    include_columns=[name for name in names if only is None or name in only],
                ),
            )
    except pa.ArrowInvalid as error:
        if ragged:
            raise UnreadableFile(
                f"line {ragged[0].number} has {ragged[0].actual_columns} fields where the header has {len(names)}, "
                "so the file is truncated or damaged. Export it again."
            ) from error
        raise
