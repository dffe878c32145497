"""What Dagster's UI shows of a table: its schema, size, first rows and pictures."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import Any

import dagster as dg
from tabulate import tabulate

from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Kind, Table

PREVIEW_ROWS = 5


def declared(table: Table) -> dict[str, Any]:
    columns = [
        dg.TableColumn(
            column.name,
            column.type,
            column.description,
            dg.TableColumnConstraints(nullable=table.kind is Kind.RAW or column.name not in table.key),
        )
        for column in table.columns
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def of_built(freshness: Freshness, table: Table, season: int) -> dict[str, Any]:
    from umpire_pipeline.report.cards import previews

    record = freshness.record(table, season)
    rows = freshness.built.read(table, [season] if record else [])
    shown = contents(freshness.home, rows, record.rows if record else 0)
    if record and record.rows:
        shown |= pictures(previews.of_table(table, rows))
    if record and record.origin.fingerprint.parameters:
        shown["parameters"] = record.origin.fingerprint.parameters
    return shown


def contents(home: Home, rows: engine.Stored, count: int) -> dict[str, Any]:
    preview = engine.Stored(f"(select left(columns(*)::varchar, 48) from (from {rows.source} limit {PREVIEW_ROWS}))")
    first = preview.to_dicts() if count else []
    shown = {"dagster/row_count": count, "dagster/partition_row_count": count, "preview": markdown_table(first)}
    return shown | provenance(home)


def provenance(home: Home) -> dict[str, str]:
    return {"data": "SIMULATED: an invented league"} if home.is_simulated else {}


def markdown_table(rows: Iterable[dict[str, Any]]) -> dg.MetadataValue:
    def as_text(value: object) -> str:
        # Names come from users' files, and must not be read as Markdown or HTML.
        return (
            "" if value is None else re.sub(r"([\\`*_\[\]<>|!&~@:]|(?<=www)\.)", r"\\\1", " ".join(str(value).split()))
        )

    cells = [{name: as_text(value) for name, value in row.items()} for row in rows]
    return dg.MetadataValue.md(tabulate(cells, "keys", "github", disable_numparse=True) if cells else "No rows.")


def pictures(svgs: Mapping[str, str]) -> dict[str, dg.MetadataValue]:
    from umpire_pipeline.report.drawing.images import to_png

    return {
        name: dg.MetadataValue.md(f"![](data:image/png;base64,{base64.b64encode(to_png(svg, width=720)).decode()})")
        for name, svg in svgs.items()
    }
