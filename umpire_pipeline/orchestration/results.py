"""What a run tells Dagster of its assets and checks, whichever of them it was asked for."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import dagster as dg

from umpire_pipeline.orchestration import metadata
from umpire_pipeline.store.engine import Row

Result = dg.MaterializeResult | dg.AssetMaterialization | dg.AssetCheckResult | dg.AssetCheckEvaluation


def materialized(context: dg.AssetExecutionContext, name: str, version: str, shown: dict[str, Any]) -> Result:
    """An asset that the run changed without being asked to is reported too, or the UI would show its old rows."""
    if dg.AssetKey(name) in context.selected_asset_keys:
        return dg.MaterializeResult(asset_key=name, data_version=dg.DataVersion(version), metadata=shown)
    return dg.AssetMaterialization(name, metadata=shown, partition=context.partition_key)


@dataclass(frozen=True)
class Finding:
    passed: bool
    said: str = ""
    rows: list[Row] = field(default_factory=list)


def checked(
    context: dg.AssetExecutionContext,
    key: dg.AssetCheckKey,
    is_error: bool,
    stored: Collection[int],
    find: Callable[[int], Finding],
) -> Iterator[Result]:
    """A launch of checks alone has no season. It gives each `stored` one its result, and itself their sum."""
    seasons = [int(context.partition_key)] if context.has_partition_key else sorted(stored)
    findings: dict[str | None, Finding] = {str(season): find(season) for season in seasons}
    if not context.has_partition_key:
        failed = [f"{season}: {finding.said}" for season, finding in findings.items() if not finding.passed]
        findings[None] = Finding(not failed, " ".join(failed))
    for season, finding in findings.items():
        result: dict[str, Any] = {
            "asset_key": key.asset_key,
            "check_name": key.name,
            "passed": finding.passed,
            "severity": dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
            "description": finding.said or None,
            "metadata": {"offending_rows": metadata.markdown_table(finding.rows)} if finding.rows else None,
        }
        # A plain result needs a season, and a run that asked for it. A retry of failed assets asks for no check.
        is_plain = context.has_partition_key and key in context.selected_asset_check_keys
        yield dg.AssetCheckResult(**result) if is_plain else dg.AssetCheckEvaluation(**result, partition=season)
