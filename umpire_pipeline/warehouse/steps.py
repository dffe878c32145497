"""Builds one step's tables for one season: read, compute, check, and store only what passed."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from umpire_pipeline.baseball.rules import EARLIER_SEASONS_IN_FIT
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.tables.catalog import RAW
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import checks, engine
from umpire_pipeline.warehouse.built import BuiltStore, Record
from umpire_pipeline.warehouse.checks import CheckResult
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.raw import RawStore

# Results are rounded, so that the last bits of floating point cannot make equal inputs look changed.
DECIMALS = 9

Rows: TypeAlias = pd.DataFrame | engine.Relation
Outputs = Mapping[Table, Rows]


@dataclass(frozen=True)
class Step:
    name: str
    reads: tuple[Table, ...]
    writes: tuple[Table, ...]
    package: str = "warehouse/sql"
    """The package whose code does the work."""
    reads_earlier_seasons: bool = False
    reads_previous: bool = False
    """Whether it can read its own last results, as `previous_<table>`. They are empty if code or parameters differ."""
    training: str | None = None
    """For a fit, the SELECT that it learns from. It is refitted only when those rows change."""


@dataclass(frozen=True)
class Inputs:
    """One season's upstream tables, as views named after them."""

    season: int
    connection: engine.Connection
    scratch: Path

    def select(self, name: str) -> engine.Relation:
        return engine.select(self.connection, name)

    def select_each(self, *tables: Table) -> Outputs:
        """Tables that are just their SELECTs."""
        return {table: self.select(table.name) for table in tables}

    def frame(self, name: str) -> pd.DataFrame:
        """The rows of `sql/<name>.sql`."""
        return self.select(name).to_arrow_table().to_pandas()

    def table(self, table: Table) -> pd.DataFrame:
        return self.connection.sql(f"from {table.name}").to_arrow_table().to_pandas()

    def keep(self, *names: str) -> None:
        """Run each `sql/<name>.sql` once, for later SELECTs to read under that name."""
        for name in names:
            self.select(name).create(name)


Compute = Callable[[Inputs], Outputs]


@dataclass(frozen=True)
class Result:
    table: Table
    record: Record
    checks: list[CheckResult]
    rows: engine.Relation
    was_computed: bool

    @property
    def failures(self) -> list[CheckResult]:
        return [check for check in self.checks if check.rule.blocking and not check.passed]


@contextmanager
def run(home: Home, step: Step, season: int, parameters: dict[str, Any], compute: Compute) -> Iterator[list[Result]]:
    """Bring the step's tables up to date. If a blocking check fails on any of them, none is stored."""
    built = BuiltStore(home)
    with ExitStack() as stack:
        scratch = stack.enter_context(home.scratch())
        connection = stack.enter_context(engine.connect(scratch / "spill"))
        if any(table in RAW for table in step.reads):
            stack.enter_context(home.lock("raw"))
        engine.define_macros(connection, this_season=season, is_simulated_home=home.is_simulated)
        inputs = Inputs(season, connection, scratch)
        has_pitches = bool(RawStore(home).pitch_files(season))
        versions = _open_inputs(built, step, inputs, has_pitches)
        fingerprint = _fingerprint(step, inputs, versions, parameters, has_pitches)
        plan = Record(versions, {step.name: parameters}, fingerprint, digest="", rows=0)

        previous = [built.record(table.name, season) for table in step.writes]
        kept = [record for record in previous if record and record.fingerprint == plan.fingerprint]
        if len(kept) == len(step.writes):
            yield [_reuse(built, table, inputs, record, plan) for table, record in zip(step.writes, kept, strict=True)]
            return

        if step.reads_previous:
            _open_previous(built, step, inputs, previous, plan)
        computed = compute(inputs) if has_pitches else dict.fromkeys(step.writes, pd.DataFrame())
        results = [_conform_and_check(table, inputs, computed[table], plan) for table in step.writes]
        if not any(result.failures for result in results):
            for result in results:
                built.save(result.table, season, result.rows, result.record)
        yield results


def _open_inputs(built: BuiltStore, step: Step, inputs: Inputs, has_pitches: bool) -> dict[str, str]:
    first = inputs.season - EARLIER_SEASONS_IN_FIT * step.reads_earlier_seasons
    seasons = list(range(first, inputs.season + 1))
    for table in step.reads:
        if table in RAW:
            source = RawStore(built.home).source(table, inputs.season)
        # A backfill also runs the posterior, and all after it, for later seasons that may have nothing at all.
        elif built.record(table.name, inputs.season) or not has_pitches:
            source = built.source(table, seasons)
        else:
            raise UmpireError(
                f"{step.name} needs {table.name}, which is not built for {inputs.season}. Build it first."
            )
        inputs.connection.execute(f"create view {table.name} as from {source}")
    references = [f"{step.package}@code", *(f"{table.name}@{season}" for table in step.reads for season in seasons)]
    return {reference: built.version(reference) for reference in references}


def _open_previous(built: BuiltStore, step: Step, inputs: Inputs, previous: list[Record | None], plan: Record) -> None:
    code = f"{step.package}@code"
    alike = [
        record.fingerprint
        for record in previous
        if record and (record.parameters, record.inputs.get(code)) == (plan.parameters, plan.inputs[code])
    ]
    # A crash can leave some of a step's tables newer than the others.
    seasons = [inputs.season] if len(alike) == len(step.writes) and len(set(alike)) == 1 else []
    for table in step.writes:
        inputs.connection.execute(f"create view previous_{table.name} as from {built.source(table, seasons)}")


def _fingerprint(step: Step, inputs: Inputs, versions: dict[str, str], *settings: object) -> str:
    used: object = versions
    if step.training:
        inputs.select(step.training).create_view("training")
        used = [versions[f"{step.package}@code"], engine.content_digest(inputs.connection, "training")]
    return hashlib.sha256(json.dumps([used, settings], sort_keys=True).encode()).hexdigest()


def _reuse(built: BuiltStore, table: Table, inputs: Inputs, record: Record, plan: Record) -> Result:
    if record.inputs != plan.inputs:
        record = replace(record, inputs=plan.inputs)
        built.save_record(table.name, inputs.season, record)
    source = built.source(table, [inputs.season])
    results = checks.run(inputs.connection, table, source)
    return Result(table, record, results, inputs.connection.sql(f"from {source}"), was_computed=False)


def _conform_and_check(table: Table, inputs: Inputs, rows: Rows, plan: Record) -> Result:
    """Cast the rows to the declared columns, in the key's order, and run the table's checks."""
    connection, result = inputs.connection, f"checked_{table.name}"
    connection.execute(f"create table {result} ({table.column_definitions})")
    if not (isinstance(rows, pd.DataFrame) and rows.empty):
        connection.register("computed", rows)
        values = [
            f'round("{column.name}"::double, {DECIMALS}) + 0' if column.type == "DOUBLE" else f'"{column.name}"'
            for column in table.columns[1:]
        ]
        order = ", ".join(f'"{name}"' for name in table.key[1:])
        connection.execute(
            f"insert into {result} select this_season(), {', '.join(values)} from computed order by {order}"
        )
    relation = connection.table(result)
    record = replace(plan, digest=engine.content_digest(connection, result), rows=len(relation))
    return Result(table, record, checks.run(connection, table, result), relation, was_computed=True)
