"""Checks in a run of one season, and in a launch of checks alone, which has no season."""

from collections.abc import Collection, Mapping

import dagster as dg

Context = dg.AssetExecutionContext | dg.AssetCheckExecutionContext
Reported = dg.AssetCheckResult | dg.AssetCheckEvaluation


def seasons_to_check(context: Context, stored: Collection[int]) -> list[int]:
    return [int(context.partition_key)] if context.has_partition_key else sorted(stored)


def report(
    context: Context,
    key: dg.AssetCheckKey,
    problem: str | None,
    is_error: bool,
    metadata: Mapping[str, dg.MetadataValue] | None = None,
) -> list[Reported]:
    """The check's result, if the run asked for it. It passes if there is no `problem`."""
    if key not in context.selected_asset_check_keys:
        return []
    # Without a season, Dagster fails to find the materialization that a plain result refers to.
    kind = dg.AssetCheckResult if context.has_partition_key else dg.AssetCheckEvaluation
    severity = dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN
    shown = metadata if problem else None
    return [
        kind(
            asset_key=key.asset_key,
            check_name=key.name,
            passed=not problem,
            severity=severity,
            description=problem,
            metadata=shown,
        )
    ]
