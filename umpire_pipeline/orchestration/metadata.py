"""What Dagster's UI shows of a table: its schema, lineage, preview and check results."""

import base64
import re
from collections.abc import Iterable, Sequence
from typing import Any

import dagster as dg
from tabulate import tabulate

from umpire_pipeline.report.images import to_png
from umpire_pipeline.tables.schema import Column, Table
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.checks import CheckResult
from umpire_pipeline.warehouse.home import Home

PREVIEW_ROWS = 5


def declared(table: Table, upstream: Sequence[Table] = ()) -> dict[str, Any]:
    columns = [
        dg.TableColumn(
            column.name,
            column.type,
            column.description,
            dg.TableColumnConstraints(nullable=column.name not in table.key),
        )
        for column in table.columns
    ]
    lineage = {column.name: found for column in table.columns if (found := _sources(column, upstream))}
    described: dict[str, Any] = {"dagster/column_schema": dg.TableSchema(columns)}
    return described | ({"dagster/column_lineage": dg.TableColumnLineage(lineage)} if lineage else {})


def _sources(column: Column, upstream: Sequence[Table]) -> list[dg.TableColumnDep]:
    """In each upstream table, the column of the same name, or else those that it is made from."""
    return [
        dg.TableColumnDep(dg.AssetKey(table.name), name)
        for table in upstream
        for name in ([column.name] if column.name in table.column_names else column.sources)
        if name in table.column_names
    ]


def contents(home: Home, rows: engine.Relation, row_count: int) -> dict[str, Any]:
    shown = {
        "dagster/row_count": row_count,
        "dagster/partition_row_count": row_count,
        "preview": markdown_table(engine.as_dicts(rows.limit(PREVIEW_ROWS).project("left(columns(*)::varchar, 48)"))),
    }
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


def check_result(check: CheckResult) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        asset_key=check.table.name,
        check_name=check.rule.name,
        passed=check.passed,
        severity=dg.AssetCheckSeverity.ERROR if check.rule.blocking else dg.AssetCheckSeverity.WARN,
        metadata={} if check.passed else {"offending_rows": markdown_table(check.offenders)},
    )


def picture(svg: str) -> dg.MetadataValue:
    return dg.MetadataValue.md(f"![](data:image/png;base64,{base64.b64encode(to_png(svg, width=720)).decode()})")
