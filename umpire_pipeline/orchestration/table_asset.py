"""`@table_asset`: a function of named inputs that returns rows, as a Dagster asset for each table that it makes."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, get_args

import dagster as dg

from umpire_pipeline.builds.catalog import PARAMETERS
from umpire_pipeline.builds.freshness import code_version
from umpire_pipeline.builds.steps import Plan, Step, declare
from umpire_pipeline.orchestration import metadata, table_checks
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.warehouse import Computed, Loaded, Warehouse
from umpire_pipeline.progress import log
from umpire_pipeline.store import checks, code
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.schema import Table

WAREHOUSE = "warehouse"
# An offset must be a number, and no career is longer.
WITH_ALL_EARLIER_SEASONS = dg.AssetIn(partition_mapping=dg.TimeWindowPartitionMapping(start_offset=-50))
Result = dg.MaterializeResult | dg.AssetCheckEvaluation


def table_asset(
    *tables: Table, kinds: Collection[str] = (), ins: Mapping[str, dg.AssetIn] | None = None
) -> Callable[[Callable[..., Any]], dg.AssetsDefinition]:
    """The function returns the rows of `tables`, in that order. It runs only if their fingerprint has changed.

    An argument named after a table gets that table's rows of the season. These others can be asked for:
    `season`, a `Season`; `config`, the step's `Parameters`; and `previous`, the step's own last rows by table, which
    are empty if they came from other code or parameters.
    """

    def define(function: Callable[..., Any]) -> dg.AssetsDefinition:
        step = declare(function, tables)

        @dg.multi_asset(
            name=function.__name__,
            description=function.__doc__,
            ins={table.name: dg.AssetIn() for table in step.inputs} | dict(ins or {}),
            outs={table.name: _asset_out(step.name, table, kinds) for table in tables},
            config_schema=_config_schema(function.__name__),
            group_name=function.__module__.split(".")[-2],
            partitions_def=SEASONS,
            required_resource_keys={WAREHOUSE},
            can_subset=True,
        )
        def run(context: dg.AssetExecutionContext, **inputs: Loaded) -> Iterator[Result]:
            yield from _materialize(context, getattr(context.resources, WAREHOUSE), step, inputs)

        return run

    return define


def _asset_out(step: code.Name, table: Table, kinds: Collection[str]) -> dg.AssetOut:
    return dg.AssetOut(
        description=table.description,
        io_manager_key=WAREHOUSE,
        is_required=False,
        kinds={"duckdb", *kinds},
        code_version=code_version(step),
        metadata=metadata.declared(table),
    )


def _config_schema(step: str) -> dict[str, dg.Field] | None:
    """No field has a default here: what a launch leaves out is the home's."""
    if step not in PARAMETERS:
        return None
    return {
        name: dg.Field(
            [int] if get_args(field.annotation) else field.annotation,
            is_required=False,
            description=f"{field.description} Without it: the value in the home's run_config.yaml, or {field.default}.",
        )
        for name, field in PARAMETERS[step].model_fields.items()
    }


def _materialize(
    context: dg.AssetExecutionContext, warehouse: Warehouse, step: Step, inputs: Mapping[str, Loaded]
) -> Iterator[Result]:
    season = int(context.partition_key)
    with warehouse.building(season) as freshness:
        log.info("%d: %s", season, step.name.name)
        given = warehouse.kept_parameters(step.name.name) | (context.op_execution_context.op_config or {})
        reads = [partition for name in sorted(inputs) for partition in inputs[name].partitions]
        plan = step.plan(freshness, season, reads, given)
        is_current = plan.is_current()
    yield from _kept(context, warehouse, plan) if is_current else _computed(context, warehouse, plan, inputs)


def _kept(context: dg.AssetExecutionContext, warehouse: Warehouse, plan: Plan) -> list[Result]:
    with warehouse.building(plan.season) as freshness:
        plan.keep()
        return [
            dg.MaterializeResult(
                asset_key=table.name,
                data_version=dg.DataVersion(digest(origin.fingerprint)),
                metadata={"recomputed": False, **metadata.of_built(freshness, table, plan.season)},
            )
            for table, origin in plan.origins.items()
            if dg.AssetKey(table.name) in context.selected_asset_keys
        ]


def _computed(
    context: dg.AssetExecutionContext, warehouse: Warehouse, plan: Plan, inputs: Mapping[str, Loaded]
) -> Iterator[Result]:
    with warehouse.building(plan.season):
        computed = plan.compute(inputs)
        broken = plan.broken_rules(computed)
    yield from (table_checks.refusal(result, plan.season) for result in broken)
    with warehouse.building(plan.season) as freshness:
        checks.require(broken)
        # A crash between two of the tables must not leave them from different runs.
        freshness.built.discard(computed, plan.season)
    for table in plan.origins:
        output = Computed(computed.pop(table), plan.origins[table])
        if dg.AssetKey(table.name) in context.selected_asset_keys:
            version = dg.DataVersion(digest(output.origin.fingerprint))
            yield dg.MaterializeResult(
                asset_key=table.name, value=output, data_version=version, metadata={"recomputed": True}
            )
        else:
            warehouse.store(table, plan.season, output)
