"""The factory behind every computed asset. A body computes rows; all the rest comes from the tables' declarations."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import dagster as dg
from pydantic import ValidationError

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.partitions import SEASON_AND_EARLIER, SEASONS
from umpire_pipeline.orchestration.resources import Warehouse
from umpire_pipeline.progress import log
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import checks, steps
from umpire_pipeline.warehouse.built import code_version

Body = Callable[..., steps.Outputs]
Illustrate = Callable[[list[steps.Result]], dict[str, Any]]


def season_tables(
    *,
    writes: Sequence[Table],
    reads: Sequence[Table],
    group: str,
    kinds: set[str] | None = None,
    package: str = "warehouse/sql",
    reads_earlier_seasons: bool = False,
    reads_previous: bool = False,
    training: str | None = None,
    illustrate: Illustrate | None = None,
) -> Callable[[Body], dg.AssetsDefinition]:
    """Define one asset for each table written. See `steps.Step` for the arguments that it shares.

    The body takes `inputs`, and `config` if it has run configuration. `illustrate` adds metadata to the first table.
    """

    def define(body: Body) -> dg.AssetsDefinition:
        step = steps.Step(
            body.__name__, tuple(reads), tuple(writes), package, reads_earlier_seasons, reads_previous, training
        )
        config_parameter = inspect.signature(body).parameters.get("config")
        config_type = config_parameter.annotation if config_parameter else None

        @dg.multi_asset(
            name=step.name,
            description=body.__doc__,
            specs=[_asset_spec(table, step, group, kinds or set()) for table in writes],
            check_specs=[spec for table in writes for spec in _check_specs(table)],
            config_schema=config_type.to_fields_dict() if config_type else None,
            can_subset=True,
        )
        def tables(
            context: dg.AssetExecutionContext, warehouse: Warehouse
        ) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
            season = int(context.partition_key)
            with warehouse.working_on(season, context.run.run_id) as home:
                log.info("%d: %s", season, step.name)
                config = _validated(config_type, context.op_execution_context.op_config, step.name)
                compute = partial(body, config=config) if config else body
                with steps.run(home, step, season, config.model_dump() if config else {}, compute) as results:
                    failures = [str(check) for result in results for check in result.failures]
                    events = [] if failures else _materializations(context, warehouse, results, illustrate)
            yield from events
            for check in (check for result in results for check in result.checks):
                if (
                    dg.AssetCheckKey(dg.AssetKey(check.table.name), check.rule.name)
                    in context.selected_asset_check_keys
                ):
                    yield metadata.check_result(check)
            if failures:
                message = f"The {' The '.join(failures)} The season's last good results stay published."
                warehouse.record_failure(message)
                raise dg.Failure(message, allow_retries=False)

        return tables

    return define


def sql_tables(*, writes: Sequence[Table], reads: Sequence[Table], group: str) -> dg.AssetsDefinition:
    """Assets that are just their SELECTs in `warehouse/sql`."""

    def body(inputs: steps.Inputs) -> steps.Outputs:
        return inputs.select_each(*writes)

    body.__name__ = writes[0].name
    return season_tables(writes=writes, reads=reads, group=group)(body)


def _asset_spec(table: Table, step: steps.Step, group: str, kinds: set[str]) -> dg.AssetSpec:
    mapping = SEASON_AND_EARLIER if step.reads_earlier_seasons else None
    return dg.AssetSpec(
        table.name,
        description=table.description,
        deps=[dg.AssetDep(upstream.name, partition_mapping=mapping) for upstream in step.reads],
        group_name=group,
        kinds={"duckdb", *kinds},
        code_version=code_version(step.package),
        partitions_def=SEASONS,
        metadata=metadata.declared(table, step.reads),
    )


def _check_specs(table: Table) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(
            rule.name, asset=table.name, description=rule.description, blocking=rule.blocking, partitions_def=SEASONS
        )
        for rule in checks.rules_of(table)
    ]


def _validated(config_type: type[dg.Config] | None, values: dict[str, Any], step: str) -> dg.Config | None:
    try:
        return config_type(**values) if config_type else None
    except ValidationError as error:
        problem = error.errors()[0]
        raise UmpireError(
            f"The run configuration of {step} is wrong. {problem['loc'][0]}: {problem['msg']}."
        ) from error


def _materializations(
    context: dg.AssetExecutionContext, warehouse: Warehouse, results: list[steps.Result], illustrate: Illustrate | None
) -> list[dg.MaterializeResult]:
    pictures = illustrate(results) if illustrate and results[0].record.rows else {}
    return [
        dg.MaterializeResult(
            asset_key=result.table.name,
            data_version=dg.DataVersion(result.record.digest or "empty"),
            metadata={
                **(pictures if result is results[0] else {}),
                **metadata.contents(warehouse.home, result.rows, result.record.rows),
                "recomputed": result.was_computed,
                **{name: values for name, values in result.record.parameters.items() if values},
            },
        )
        for result in results
        if dg.AssetKey(result.table.name) in context.selected_asset_keys
    ]
