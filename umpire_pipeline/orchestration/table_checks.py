"""A table's rules as Dagster's asset checks."""

from collections.abc import Sequence

import dagster as dg

from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.partitions import SEASONS, seasons_to_check
from umpire_pipeline.store import checks
from umpire_pipeline.store.checks import CheckResult
from umpire_pipeline.store.schema import Table


def specs(tables: Sequence[Table]) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(
            rule.name, asset=table.name, description=rule.description, blocking=rule.blocking, partitions_def=SEASONS
        )
        for table in tables
        for rule in table.rules
    ]


def of_stored(
    context: dg.AssetExecutionContext, freshness: Freshness, tables: Sequence[Table]
) -> list[dg.AssetCheckResult]:
    results = []
    for table in tables:
        offenders: dict[str, list] = {rule.name: [] for rule in table.rules}
        for season in seasons_to_check(context, freshness.seasons):
            if freshness.sound_record(table, season):
                for result in checks.of_rules(table, season, freshness.built.read(table, [season])):
                    offenders[result.rule.name] += [{"season": season, **row} for row in result.offenders]
        results += [CheckResult(table, rule, offenders[rule.name]) for rule in table.rules]
    return shown(context, results)


def shown(context: dg.AssetExecutionContext, results: Sequence[CheckResult]) -> list[dg.AssetCheckResult]:
    """Those of the results that the run asked for."""
    return [
        dg.AssetCheckResult(
            asset_key=result.table.name,
            check_name=result.rule.name,
            passed=result.passed,
            severity=dg.AssetCheckSeverity.ERROR if result.rule.blocking else dg.AssetCheckSeverity.WARN,
            metadata={} if result.passed else {"offending_rows": metadata.markdown_table(result.offenders)},
        )
        for result in results
        if dg.AssetCheckKey(dg.AssetKey(result.table.name), result.rule.name) in context.selected_asset_check_keys
    ]
