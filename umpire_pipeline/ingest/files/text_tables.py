"""Reads a file as batches of rows, however a spreadsheet or a script saved it."""

import csv
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import charset_normalizer
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.files import arrow_tables, formats, layouts
from umpire_pipeline.ingest.files.formats import Format, OtherFile, UnreadableFile
from umpire_pipeline.ingest.files.layouts import LINES_SEARCHED_FOR_HEADER, Layout

_SAMPLE_BYTES, _BLOCK_BYTES = 4 * 2**20, 16 * 2**20


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    try:
        yield
    except UnreadableFile as error:
        raise UmpireError(f"Cannot import {source}: {error} Nothing was stored.") from error


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except formats.DAMAGE as error:
        raise UnreadableFile(f"it is damaged, cut short or unreadable ({error}). Export it again.") from error


def batches(
    path: Path, layout: Layout, only: Collection[str] | None = None, lone_ids: list[int] | None = None
) -> Iterator[pa.Table]:
    """The file's rows under tidy column names. A text file's values are all text.

    A line that holds nothing but an id is damage, unless there is a list of `lone_ids` to add it to.
    """
    with reading():
        found, rows = formats.format_of(path), 0
        if found is Format.PARQUET:
            read = _parquet_batches(path, layout, only)
        elif found is Format.ARROW:
            read = _arrow_batches(path, layout, only)
        elif found is Format.R:
            read = _r_batches(path, layout, only)
        elif found is Format.WORKBOOK:
            read = _workbook_batches(path, layout, only)
        else:
            read = _csv_batches(partial(formats.open_expanded, path), layout, only, lone_ids)
        for batch in read:
            formats.refuse_too_many(rows := rows + len(batch))
            yield pa.Table.from_batches([arrow_tables.without_views(batch)])


def _chosen(stored: list[str], layout: Layout, only: Collection[str] | None) -> dict[str, str]:
    """The wanted columns' tidy names, with their names in the file."""
    names = zip(layouts.column_names(stored, layout), stored, strict=True)
    return {name: in_file for name, in_file in names if only is None or name in only}


def _parquet_batches(path: Path, layout: Layout, only: Collection[str] | None) -> Iterator[pa.RecordBatch]:
    with pyarrow.parquet.ParquetFile(path) as file:
        names = _chosen(file.schema_arrow.names, layout, only)
        for batch in file.iter_batches(columns=only and list(names.values())):
            yield batch.rename_columns(list(names))


def _arrow_batches(path: Path, layout: Layout, only: Collection[str] | None) -> Iterator[pa.RecordBatch]:
    with pa.ipc.open_file(path) as file:
        names = _chosen(file.schema.names, layout, only)
        for place in range(file.num_record_batches):
            batch = file.get_batch(place)
            yield (batch.select(list(names.values())) if only else batch).rename_columns(list(names))


def _r_batches(path: Path, layout: Layout, only: Collection[str] | None) -> Iterator[pa.RecordBatch]:
    # Its library is slow to load, as is the workbooks'.
    from umpire_pipeline.ingest.files import r_data

    table = r_data.table(path, layout)
    names = layouts.column_names(table.schema.names, layout)
    yield table.rename_columns(names).select([name for name in names if only is None or name in only])


def _workbook_batches(path: Path, layout: Layout, only: Collection[str] | None) -> Iterator[pa.RecordBatch]:
    from umpire_pipeline.ingest.files import workbooks

    return _csv_batches(partial(pa.BufferReader, workbooks.table_as_csv(path, layout)), layout, only, lone_ids=None)


def _csv_batches(
    open_text: Callable[[], pa.NativeFile], layout: Layout, only: Collection[str] | None, lone_ids: list[int] | None
) -> Iterator[pa.RecordBatch]:
    with open_text() as stream:
        sample = stream.read(_SAMPLE_BYTES)
    if len(sample) == _SAMPLE_BYTES:
        # Cut between lines, never within a character.
        sample = sample[: max(sample.rfind(b"\n"), sample.rfind(b"\r"), 0)]
    if not sample.strip():
        raise OtherFile("it is empty.")
    text = charset_normalizer.from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise UnreadableFile(
            f"it begins {repr(sample[:16])[1:]}, which is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as CSV UTF-8 or Parquet."
        )

    lines = re.split(r"\r\n|\r|\n", str(text), maxsplit=LINES_SEARCHED_FOR_HEADER)[:LINES_SEARCHED_FOR_HEADER]
    header = max(lines, key=lambda line: (layout.mentions(line), bool(line.strip())))
    # R's write.table separates by spaces, and escapes quotes with a backslash.
    delimiter = max(",;\t|", key=header.count) if any(mark in header for mark in ",;\t|") else " "
    escape = "\\" if delimiter == " " else None
    heading, *first_rows = csv.reader(
        lines[lines.index(header) :][:3], delimiter=delimiter, escapechar=escape, skipinitialspace=delimiter != " "
    )
    is_like_a_table = layout.mentions(header) > 1 or (
        delimiter != " " and not header.lstrip().startswith(("<", "{", "["))
    )
    first_line = next((line.strip() for line in lines if line.strip()), None)
    names = layouts.column_names(heading, layout, None if is_like_a_table else first_line)
    # It also numbers its rows in a first column that has no heading.
    numbers = [row[0] for row in first_rows if len(row) == len(names) + 1 and row[0].isdigit()]
    if numbers and len(set(numbers)) == len([row for row in first_rows if row]):
        names.insert(0, "column__0")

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
        with open_text() as stream:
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
                    delimiter=delimiter,
                    escape_char=escape or False,
                    newlines_in_values=True,
                    invalid_row_handler=skip_if_blank,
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
