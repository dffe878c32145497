"""What Dagster's UI shows of a table: its schema, size, first rows and pictures."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import Any

import dagster as dg
from tabulate import tabulate

from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table

PREVIEW_ROWS = 5


def spec(table: Table, group: str, deps: list[dg.AssetDep], kinds: set[str], code: str | None = None) -> dg.AssetSpec:
    columns = [dg.TableColumn(column.name, column.type, column.description) for column in table.columns]
    declared: dict[str, Any] = {"dagster/column_schema": dg.TableSchema(columns)}
    if table.lineage:
        declared["dagster/column_lineage"] = dg.TableColumnLineage(
            {
                column: [dg.TableColumnDep(each.name, name) for each, name in sources]
                for column, sources in table.lineage.items()
            }
        )
    return dg.AssetSpec(
        table.name,
        description=table.description,
        deps=deps,
        group_name=group,
        kinds=kinds,
        code_version=code,
        partitions_def=SEASONS,
        metadata=declared,
        skippable=True,
    )


def of_built(freshness: Freshness, table: Table, season: int) -> dict[str, Any]:
    from umpire_pipeline.report.cards import previews

    counts = {
        year: sum(part.rows for part in freshness.built.parts(table, year).values()) for year in freshness.seasons
    }
    shown = contents(freshness.home, rows := freshness.read(table, season), season, counts)
    if counts.get(season):
        shown |= pictures(previews.of_table(table, rows))
        for values in freshness.built.records(season)[table.name].fingerprint.parameters.values():
            shown["parameters"] = values
    return shown


def contents(home: Home, rows: engine.Stored, season: int, counts: Mapping[int, int]) -> dict[str, Any]:
    """`counts` are of the rows of every season."""
    first = (
        engine.Stored(
            f"(select left(columns(*)::varchar, 48) from (from {rows.source} limit {PREVIEW_ROWS}))"
        ).to_dicts()
        if counts.get(season)
        else []
    )
    sizes = {"dagster/row_count": sum(counts.values()), "dagster/partition_row_count": counts.get(season, 0)}
    return sizes | {"preview": markdown_table(first)} | provenance(home)


def provenance(home: Home) -> dict[str, str]:
    return {"data": "SIMULATED: an invented league"} if home.is_simulated else {}


def markdown_table(rows: Iterable[dict[str, Any]]) -> dg.MetadataValue:
    def as_text(value: object) -> str:
        text = "" if value is None else " ".join(str(value).split())
        # Names come from users' files, and must not be read as Markdown or HTML.
        return re.sub(r"([\\`*_\[\]<>|!&~@:]|(?<=www)\.)", r"\\\1", text)

    cells = [{name: as_text(value) for name, value in row.items()} for row in rows]
    return dg.MetadataValue.md(tabulate(cells, "keys", "github", disable_numparse=True) if cells else "No rows.")


def pictures(svgs: Mapping[str, str]) -> dict[str, dg.MetadataValue]:
    from umpire_pipeline.report.drawing.images import to_png

    return {
        name: dg.MetadataValue.md(f"![](data:image/png;base64,{base64.b64encode(to_png(svg, width=720)).decode()})")
        for name, svg in svgs.items()
    }
