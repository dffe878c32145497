"""Checks in a run of one season, and in a launch of checks alone, which has no season."""

from collections.abc import Collection, Mapping
from typing import Any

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
) -> Reported:
    """The check's result. It passes if there is no `problem`."""
    result: dict[str, Any] = {
        "asset_key": key.asset_key,
        "check_name": key.name,
        "passed": not problem,
        "severity": dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
        "description": problem,
        "metadata": metadata if problem else None,
    }
    season = context.partition_key if context.has_partition_key else None
    # A plain result needs a season, and a run that asked for it. A retry of failed assets asks for no check.
    if season and key in context.selected_asset_check_keys:
        return dg.AssetCheckResult(**result)
    return dg.AssetCheckEvaluation(**result, partition=season)
