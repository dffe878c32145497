"""What Dagster's UI shows of a table: its place in the graph, its schema, size, first rows and pictures."""

import base64
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import dagster as dg
from tabulate import tabulate

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.report.cards import previews
from umpire_pipeline.store.engine import Row, Stored
from umpire_pipeline.store.fingerprint import code_version
from umpire_pipeline.store.schema import Table

# Without the offset, the year in progress would be missing.
SEASONS = dg.TimeWindowPartitionsDefinition(
    start=str(calendar.FIRST_SEASON), fmt="%Y", cron_schedule="0 0 1 1 *", timezone=calendar.EASTERN.key, end_offset=1
)
# Only with a partitions_def does a check keep a result for each season.
warnings.filterwarnings("ignore", "Specifying a partitions_def on an AssetCheckSpec", dg.PreviewWarning)


def check(asset: str, name: str, description: str) -> dg.AssetCheckSpec:
    return dg.AssetCheckSpec(name, asset=asset, description=description, partitions_def=SEASONS)


def spec(table: Table, group: str, upstream: Mapping[Table, int], kinds: Collection[str] = ()) -> dg.AssetSpec:
    """`upstream` has the tables that it is made from, each with the number of earlier seasons that are read."""
    columns = [dg.TableColumn(column.name, column.type, column.description) for column in table.columns]
    declared: dict[str, Any] = {"dagster/column_schema": dg.TableSchema(columns)}
    if lineage := {name: [dg.TableColumnDep(*each) for each in its] for name, its in table.lineage.items()}:
        declared["dagster/column_lineage"] = dg.TableColumnLineage(lineage)
    mappings = {
        each.name: dg.TimeWindowPartitionMapping(start_offset=-years) for each, years in upstream.items() if years
    }
    return dg.AssetSpec(
        table.name,
        description=table.description,
        deps=[dg.AssetDep(each.name, partition_mapping=mappings.get(each.name)) for each in upstream],
        group_name=group,
        kinds={"duckdb", *kinds},
        code_version=code_version(group),
        partitions_def=SEASONS,
        metadata=declared,
        skippable=True,
    )


def of_table(freshness: Freshness, table: Table, season: int) -> dict[str, Any]:
    rows, count = freshness.read(table, season), freshness.count(table, season)
    first = (
        Stored(f"(select left(columns(*)::varchar, 48) from (from {rows.source} limit 5))").to_dicts() if count else []
    )
    return {
        "dagster/row_count": count + sum(freshness.count(table, year) for year in freshness.seasons if year != season),
        "dagster/partition_row_count": count,
        "preview": markdown_table(first),
        **pictures(previews.of_table(table, rows) if count else {}),
    }


def markdown_table(rows: Iterable[Row]) -> dg.MetadataValue:
    def as_text(value: object) -> str:
        text = "" if value is None else " ".join(str(value).split())
        # Names come from users' files, and must not be read as Markdown or HTML.
        return re.sub(r"([\\`*_\[\]<>|!&~@:]|(?<=www)\.)", r"\\\1", text)

    cells = [{name: as_text(value) for name, value in row.items()} for row in rows]
    return dg.MetadataValue.md(tabulate(cells, "keys", "github", disable_numparse=True) if cells else "No rows.")


def pictures(pngs: Mapping[str, bytes]) -> dict[str, dg.MetadataValue]:
    return {
        name: dg.MetadataValue.md(f"![](data:image/png;base64,{base64.b64encode(png).decode()})")
        for name, png in pngs.items()
    }
