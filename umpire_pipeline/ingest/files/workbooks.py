"""Finds the table in an Excel workbook. It goes row by row, since one stray cell makes a sheet's grid 17 billion."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ERROR_CODES

from umpire_pipeline.ingest.files import formats, layouts
from umpire_pipeline.ingest.files.formats import UnreadableFile
from umpire_pipeline.ingest.files.layouts import Layout

_ROWS_IN_A_SHEET = 2**20


def table_as_csv(path: Path, layout: Layout) -> bytes:
    """The columns that have a heading, of the one sheet that fits the layout."""
    try:
        # It warns of styles and extensions, which hold no values.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)) as workbook,
        ):
            headers = {sheet.title: _header(path, sheet, layout) for sheet in workbook.worksheets}
            headings = {title: list(header.values()) for title, (_, header) in headers.items()}
            title = layouts.the_one_table(headings, layout, "sheets")
            layouts.column_names(headings[title], layout)
            first_row, header = headers[title]
            return _as_csv(path, islice(_rows(workbook[title]), first_row, None), list(header))
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        raise UnreadableFile(f"it is no Excel workbook that can be read ({error}). Save it as CSV.") from error


def _rows(sheet: Any) -> Iterator[Sequence[object]]:
    """Those that hold anything, each only as long as it is."""
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > _ROWS_IN_A_SHEET:
            raise ValueError(f"a sheet has over {_ROWS_IN_A_SHEET:,} rows")
        if row:
            yield row


def _text(value: object) -> str:
    return "" if value is None or value in ERROR_CODES else str(value)


def _header(path: Path, sheet: Any, layout: Layout) -> tuple[int, dict[int, str]]:
    """Its place among the sheet's rows, and its headings by their places."""
    rows = [
        {place: text for place, value in enumerate(row) if (text := _text(value))}
        for row in islice(_rows(sheet), layouts.LINES_SEARCHED_FOR_HEADER)
    ]
    formats.refuse_too_large(path, sum(len(text) for row in rows for text in row.values()))
    filled = [(place, row) for place, row in enumerate(rows) if row]
    return max(filled, key=lambda each: layout.mentions(",".join(each[1].values())), default=(0, {}))


def _as_csv(path: Path, rows: Iterator[Sequence[object]], places: list[int]) -> bytes:
    writer, size = csv.writer(text := io.StringIO()), 0
    for row in rows:
        values = [_text(row[place]) if place < len(row) else "" for place in places]
        if any(values):
            # A workbook holds a text once, however many cells show it.
            formats.refuse_too_large(path, size := size + len(values) + sum(map(len, values)))
            writer.writerow(values)
    return text.getvalue().encode()
