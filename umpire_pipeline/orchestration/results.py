"""What a run tells Dagster of its assets and checks, whichever of them it was asked for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import dagster as dg

from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.schema import Table

Result = dg.MaterializeResult | dg.AssetMaterialization | dg.AssetCheckResult | dg.AssetCheckEvaluation
# A documented argument of an evaluation has this type, which Dagster does not export.
_Target = get_args(dg.AssetCheckEvaluation.__new__.__annotations__["target_materialization_data"])[0]
SIMULATED = {"data": "SIMULATED: an invented league"}


@dataclass(frozen=True)
class Finding:
    """A check's result for one season. It passes if there is no `problem`."""

    problem: str | None
    rows: Sequence[Row] = ()
    remark: str | None = None


def seasons_of(context: dg.AssetExecutionContext, stored: Collection[int]) -> list[int]:
    """A launch of checks alone has no season, and looks at all that are stored."""
    return [int(context.partition_key)] if context.has_partition_key else sorted(stored)


def materialized(context: dg.AssetExecutionContext, freshness: Freshness, table: Table, **shown: Any) -> Result:
    """A table that the run made without being asked to is reported too, or the UI would show its old rows."""
    season = int(context.partition_key)
    shown |= metadata.of_table(freshness, table, season) | (SIMULATED if freshness.home.is_simulated else {})
    if dg.AssetKey(table.name) not in context.selected_asset_keys:
        return dg.AssetMaterialization(table.name, metadata=shown, partition=str(season))
    version = dg.DataVersion(digest(freshness.versions(table, season)))
    return dg.MaterializeResult(asset_key=table.name, data_version=version, metadata=shown)


def checked(
    context: dg.AssetExecutionContext, key: dg.AssetCheckKey, findings: Mapping[int, Finding], is_error: bool
) -> Iterator[Result]:
    """The UI colors a check by its seasons' results. A launch without a season also needs one of its own."""
    results: dict[str | None, Finding] = {str(season): finding for season, finding in findings.items()}
    if not context.has_partition_key:
        results[None] = Finding(" ".join(filter(None, (finding.problem for finding in findings.values()))))
    # It shows the last as the latest.
    for season, finding in sorted(results.items(), key=lambda each: bool(each[1].problem)):
        result: dict[str, Any] = {
            "asset_key": key.asset_key,
            "check_name": key.name,
            "passed": not finding.problem,
            "severity": dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
            "description": finding.problem or finding.remark or None,
            "metadata": {"offending_rows": metadata.markdown_table(finding.rows)} if finding.rows else None,
        }
        # A plain result needs a season, and a run that asked for it. A retry of failed assets asks for no check.
        if context.has_partition_key and key in context.selected_asset_check_keys:
            yield dg.AssetCheckResult(**result)
            continue
        # Any other counts only if it names the materialization that it looked at.
        which = dg.AssetRecordsFilter(key.asset_key, asset_partitions=[season or ""])
        for made in context.instance.fetch_materializations(which, limit=1).records:
            result["target_materialization_data"] = _Target(
                storage_id=made.storage_id, run_id=made.run_id, timestamp=made.timestamp
            )
        yield dg.AssetCheckEvaluation(**result, partition=season)
