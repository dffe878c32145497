"""The tables' rules as Dagster's asset checks.

Rows that break a blocking rule are never stored: their own step says so, and fails. The checks here are on what is
stored. They are a step of their own because a launch of checks alone has no season, and so cannot load inputs.
"""

from collections.abc import Iterator

import dagster as dg

from umpire_pipeline.builds.catalog import BUILT, TABLES
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.check_results import Reported, report, seasons_to_check
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.warehouse import Warehouse, known_failures
from umpire_pipeline.store import checks
from umpire_pipeline.store.checks import CheckResult
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.schema import Rule, Table


@dg.multi_asset_check(
    specs=[
        dg.AssetCheckSpec(
            rule.name,
            asset=table.name,
            description=f"{rule.description} Rows that break this are not stored."
            if rule.blocking
            else rule.description,
            partitions_def=SEASONS,
        )
        for table in BUILT
        for rule in table.rules
    ],
    can_subset=True,
)
def table_rules(context: dg.AssetCheckExecutionContext, warehouse: dg.ResourceParam[Warehouse]) -> Iterator[Reported]:
    for key in sorted(context.selected_asset_check_keys):
        table = TABLES[key.asset_key.to_user_string()]
        [rule] = [each for each in table.rules if each.name == key.name]
        with known_failures():
            seasons = seasons_to_check(context, warehouse.freshness.seasons)
            offenders = [row for season in seasons for row in _offenders(warehouse.freshness, table, rule, season)]
        problem = "Some rows break this rule." if offenders else None
        yield report(context, key, problem, rule.blocking, {"offending_rows": metadata.markdown_table(offenders)})


def _offenders(freshness: Freshness, table: Table, rule: Rule, season: int) -> list[Row]:
    rows = freshness.built.read(table, [season] if freshness.sound_record(table, season) else [])
    [result] = checks.of_rules(table, [rule], season, rows)
    return [{"season": season, **row} for row in result.offenders]


def refusal(result: CheckResult, season: int) -> dg.AssetCheckEvaluation:
    """The red result of a check that kept rows from being stored."""
    return dg.AssetCheckEvaluation(
        asset_key=dg.AssetKey(result.table.name),
        check_name=result.rule.name,
        passed=False,
        metadata={"offending_rows": metadata.markdown_table(result.offenders)},
        partition=str(season),
    )
