"""Each subject's steps as one multi-asset. Its lineage is read off the steps' arguments, so it cannot be untrue."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

import dagster as dg

from umpire_pipeline.builds import catalog
from umpire_pipeline.builds.steps import Builder, needed_for
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.results import Finding, Result, checked, materialized
from umpire_pipeline.store import checks
from umpire_pipeline.store.fingerprint import SUBJECTS, code_version
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Kind, Rule, Table
from umpire_pipeline.store.table_asset import Step

MAKING = {table: step for step in catalog.steps_of(*SUBJECTS) for table in step.tables}
# A working table is an asset only where another subject, or another season, reads it.
_INSIDE = {table for table in MAKING if table.kind is Kind.WORKING} - {
    table
    for step in MAKING.values()
    for table in catalog.inputs_of(step)
    if table in MAKING and (MAKING[table].subject != step.subject or table.name in step.earlier_seasons)
}


def _upstream(step: Step) -> dict[Table, int]:
    """The assets that it reads, itself or through its subject's working tables, each with its earlier seasons."""
    found: dict[Table, int] = {}
    for table in catalog.inputs_of(step):
        found |= _upstream(MAKING[table]) if table in _INSIDE else {table: step.earlier_seasons.get(table.name, 0)}
    return found


def _spec(table: Table) -> dg.AssetSpec:
    step = MAKING[table]
    deps = [
        dg.AssetDep(
            each.name, partition_mapping=dg.TimeWindowPartitionMapping(start_offset=-earlier) if earlier else None
        )
        for each, earlier in _upstream(step).items()
    ]
    return metadata.spec(table, step.subject, deps, {"duckdb", *step.kinds}, code_version(step.subject))


def _config_schema(parameters: type[Parameters]) -> dict[str, dg.Field]:
    """No field has a default here: what a launch leaves out is the home's."""
    return {
        name: dg.Field(
            [int] if get_args(field.annotation) else field.annotation,
            is_required=False,
            description=f"{field.description} Without it: the value in the home's run_config.yaml, or {field.default}.",
        )
        for name, field in parameters.model_fields.items()
    }


def multi_asset(subject: str) -> dg.AssetsDefinition:
    steps = catalog.steps_of(subject)
    tables = {dg.AssetKey(table.name): table for step in steps for table in step.tables if table not in _INSIDE}
    rules = {dg.AssetCheckKey(key, rule.name): rule for key, table in tables.items() for rule in table.rules}
    parameters = next(filter(None, (step.parameters for step in steps)), None)
    # Run configuration names the step that takes the parameters.
    name = parameters.step if parameters else subject

    @dg.multi_asset(
        name=name,
        specs=list(map(_spec, tables.values())),
        check_specs=[
            dg.AssetCheckSpec(key.name, asset=key.asset_key, description=rule.description, partitions_def=SEASONS)
            for key, rule in rules.items()
        ],
        config_schema=_config_schema(parameters) if parameters else None,
        can_subset=True,
    )
    def run(context: dg.AssetExecutionContext, build: dg.ResourceParam[Build]) -> Iterator[Result]:
        selected = {tables[key] for key in context.selected_asset_keys}
        for step in needed_for(selected, steps):
            season = int(context.partition_key)
            try:
                with build.of(season) as freshness:
                    given = build.kept_parameters.get(name, {}) | (context.op_execution_context.op_config or {})
                    is_new = Builder(freshness, season, given, build.is_forced).run(step)
                    reported = [
                        table for table in step.tables if table in selected or (is_new and table not in _INSIDE)
                    ]
                    shown = [metadata.of_built(freshness, table, season) | {"recomputed": is_new} for table in reported]
            except dg.Failure as failure:
                yield from _refusals(context, failure.__cause__)
                raise
            for table, its in zip(reported, shown, strict=True):
                yield materialized(context, table.name, freshness.version(table, season), its)
        for key in sorted(context.selected_asset_check_keys):
            find = partial(_finding, build, tables[key.asset_key], rules[key])
            yield from checked(context, key, rules[key].blocking, build.freshness.seasons, find)

    return run


def _finding(build: Build, table: Table, rule: Rule, season: int) -> Finding:
    with known_failures():
        stored = build.freshness.built
        rows = checks.offenders(rule, stored.read(table, season, stored.sound_parts(table, season)))
    return Finding(not rows, "Some rows break this rule." if rows else "", rows)


def _refusals(context: dg.AssetExecutionContext, error: BaseException | None) -> Iterator[Result]:
    """The red results of the checks that kept rows from being stored."""
    if isinstance(error, checks.BrokenRules):
        for rule in error.offenders.keys() & error.table.rules:
            finding = Finding(False, "These rows were not stored.", error.offenders[rule])
            key = dg.AssetCheckKey(dg.AssetKey(error.table.name), rule.name)
            yield from checked(context, key, True, [], {int(context.partition_key): finding}.__getitem__)
