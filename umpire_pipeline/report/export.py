"""Writes a published table as a file."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import words
from umpire_pipeline.store import engine

if TYPE_CHECKING:
    from openpyxl.cell import Cell

_ROWS_IN_A_SHEET, _LETTERS_IN_A_CELL = 1_048_575, 32_767
# Its values, such as `-2-`, are this package's own, and scripts must read them back as they are.
_NEVER_A_FORMULA = "bases"


def write(connection: engine.Connection, table: str, season: int | None, file: Path, is_simulated: bool) -> int:
    """Returns how many rows it has."""
    if not (writer := _WRITERS.get(file.suffix.lower())):
        raise UmpireError(f"Cannot write a table to {file}. Name a file that ends in .csv, .xlsx or .parquet.")
    rows = connection.sql(f"from {_table_meant(connection, table)}")
    if season and "season" not in rows.columns:
        raise UmpireError(f"{table} covers all seasons together. Leave out --season.")
    if season:
        rows = rows.filter(f"season = {season:d}")
    if is_simulated and "is_simulated" not in rows.columns:
        rows = rows.project("*, true as is_simulated")
    with atomic.replacing_file(file) as draft:
        writer(rows.order("all"), draft)
    return len(rows)


def _table_meant(connection: engine.Connection, typed: str) -> str:
    tables = [name for (name,) in connection.sql("show tables").fetchall()]
    if (name := "_".join(typed.lower().replace("-", " ").split())) not in tables:
        raise UmpireError(f'No table is called "{typed}". There are: {", ".join(tables)}.')
    return name


def _flat(rows: engine.Relation) -> engine.Relation:
    """With lists as their text."""
    values = [
        f'"{name}"::varchar as "{name}"' if kind.id == "list" else f'"{name}"'
        for name, kind in zip(rows.columns, rows.types, strict=True)
    ]
    return rows.project(", ".join(values))


def _write_parquet(rows: engine.Relation, file: Path) -> None:
    rows.write_parquet(str(file), use_tmp_file=False)


def _printable(column: str) -> str:
    """A CSV file is often shown in a terminal."""
    return rf"""regexp_replace("{column}", '[\p{{Cc}}\p{{Cf}}]', ' ', 'g')"""


def _write_csv(rows: engine.Relation, file: Path) -> None:
    import pyarrow.csv

    # A spreadsheet would run text that starts like a formula.
    values = [
        rf"""regexp_replace({_printable(name)}, '^( *[=+\-@])', '''\1') as "{name}" """
        if kind.id == "varchar" and name != _NEVER_A_FORMULA
        else f'"{name}"'
        for name, kind in zip(rows.columns, rows.types, strict=True)
    ]
    with file.open("wb") as opened:
        # Without it, Excel misreads accents.
        opened.write(codecs.BOM_UTF8)
        pyarrow.csv.write_csv(_flat(rows.project(", ".join(values))).to_arrow_table(), opened)


def _write_workbook(rows: engine.Relation, file: Path) -> None:
    import openpyxl

    if len(rows) > _ROWS_IN_A_SHEET:
        raise UmpireError(f"A sheet cannot hold {len(rows):,} rows. Choose a --season, or write .csv or .parquet.")
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def as_text(value: str) -> "Cell":
        if len(value) > _LETTERS_IN_A_CELL:
            raise UmpireError("A value of this table is too long for a sheet's cell. Write .csv or .parquet.")
        cell = openpyxl.cell.WriteOnlyCell(sheet, words.printable(value))
        cell.data_type = "s"
        return cell

    sheet.append(rows.columns)
    flat = _flat(rows)
    for batch in flat.to_arrow_table().to_batches(10_000):
        for row in zip(*batch.to_pydict().values(), strict=True):
            sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    workbook.save(file)


_WRITERS: dict[str, Callable[[engine.Relation, Path], None]] = {
    ".csv": _write_csv,
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}
