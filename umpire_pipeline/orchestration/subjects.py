"""Each subject's steps as one multi-asset. Its lineage is read off the steps' arguments, so it cannot be untrue."""

from collections.abc import Iterator
from typing import get_args

import dagster as dg

from umpire_pipeline.builds import catalog, steps
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build
from umpire_pipeline.orchestration.results import Finding, Result, checked, materialized, seasons_of
from umpire_pipeline.store import checks
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Kind, Rule, Table
from umpire_pipeline.store.table_asset import Step

MAKING = catalog.steps_by_table()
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
    its_steps = catalog.steps_of(subject)
    tables = [table for step in its_steps for table in step.tables if table not in _INSIDE]
    rules = [(table, rule) for table in tables for rule in table.rules]
    parameters = next(filter(None, (step.parameters for step in its_steps)), None)
    # Run configuration names the step that takes the parameters.
    name = parameters.step if parameters else subject

    @dg.multi_asset(
        name=name,
        specs=[metadata.spec(table, subject, _upstream(MAKING[table]), MAKING[table].kinds) for table in tables],
        check_specs=[metadata.check(table.name, rule.name, rule.description) for table, rule in rules],
        config_schema=_config_schema(parameters) if parameters else None,
        can_subset=True,
    )
    def run(context: dg.AssetExecutionContext, build: dg.ResourceParam[Build]) -> Iterator[Result]:
        selected = {table for table in tables if dg.AssetKey(table.name) in context.selected_asset_keys}
        for step in steps.needed_for(selected, its_steps):
            with build.of(season := int(context.partition_key)) as freshness:
                given = build.kept_parameters.get(name, {}) | (context.op_execution_context.op_config or {})
                try:
                    is_new = steps.run(step, freshness, season, given, build.is_forced)
                except checks.BrokenRules as broken:
                    for rule in broken.offenders.keys() & broken.table.rules:
                        refusal = Finding("These rows were not stored.", broken.offenders[rule])
                        yield from checked(context, _key(broken.table, rule), {season: refusal}, is_error=True)
                    raise
                for table in step.tables:
                    if table in selected or (is_new and table not in _INSIDE):
                        yield materialized(context, freshness, table, recomputed=is_new)
        for table, rule in rules:
            if _key(table, rule) in context.selected_asset_check_keys:
                findings = {
                    each: _finding(build, table, rule, each) for each in seasons_of(context, build.freshness.seasons)
                }
                yield from checked(context, _key(table, rule), findings, rule.blocking)

    return run


def _key(table: Table, rule: Rule) -> dg.AssetCheckKey:
    return dg.AssetCheckKey(dg.AssetKey(table.name), rule.name)


def _finding(build: Build, table: Table, rule: Rule, season: int) -> Finding:
    stored = build.freshness.built
    rows = checks.offenders(rule, stored.read(table, season, stored.sound_parts(table, season)))
    return Finding(f"Some rows of {season} break this rule." if rows else None, rows)
