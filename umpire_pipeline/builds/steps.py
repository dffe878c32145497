"""A step is a function that makes tables. Its plan for a season says what they would be made from now."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import catalog, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.store import checks, code
from umpire_pipeline.store.built import Origin
from umpire_pipeline.store.checks import CheckResult
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.fingerprint import Fingerprint
from umpire_pipeline.store.schema import Table


@dataclass(frozen=True)
class Step:
    function: Callable[..., Any]
    tables: Sequence[Table]

    @property
    def name(self) -> code.Name:
        return code.Name(self.function.__module__, self.function.__name__)

    @property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    @property
    def inputs(self) -> list[Table]:
        return [catalog.TABLES[name] for name in self.arguments if name in catalog.TABLES]

    def run(
        self,
        inputs: Mapping[str, Stored],
        season: Season,
        parameters: run_config.Values,
        previous: Callable[[], dict[Table, Stored]],
    ) -> dict[Table, Rows]:
        """Parameters that are not given have their defaults."""
        arguments: dict[str, Any] = dict(inputs)
        if "season" in self.arguments:
            arguments["season"] = season
        if "config" in self.arguments:
            arguments["config"] = run_config.validated(self.name.name, parameters)
        if "previous" in self.arguments:
            arguments["previous"] = previous()
        returned = self.function(**arguments)
        return dict(zip(self.tables, returned if isinstance(returned, tuple) else [returned], strict=True))

    def plan(
        self, freshness: Freshness, season: int, reads: Sequence[tuple[Table, int]], given: run_config.Values
    ) -> "Plan":
        """`given` are the run's parameters, which go over the home's."""
        step = self.function.__name__
        if season in freshness.seasons and (reason := freshness.why_any_stale(reads)):
            raise UmpireError(f"{step} cannot run before its inputs are built: {reason}.")
        usual = freshness.config.for_step(step)
        asked_for = run_config.validated(step, usual | given).model_dump() if given else usual
        own = {name: value for name, value in asked_for.items() if value != usual[name]}
        origins = {
            each: Origin(self.name, freshness.fingerprint(self.name, each, reads, own), own) for each in self.tables
        }
        return Plan(self, freshness, season, origins)


_MAKING: dict[Table, Step] = {}


def declare(function: Callable[..., Any], tables: Sequence[Table]) -> Step:
    step = Step(function, tables)
    _MAKING.update(dict.fromkeys(tables, step))
    return step


def making(table: Table) -> Step:
    # Importing a subject's assets declares its steps.
    catalog.modules_named("assets")
    return _MAKING[table]


@dataclass(frozen=True)
class Plan:
    step: Step
    freshness: Freshness
    season: int
    origins: dict[Table, Origin]

    def _stored_fingerprints(self) -> list[Fingerprint | None]:
        records = (self.freshness.sound_record(table, self.season) for table in self.origins)
        return [record.origin.fingerprint if record else None for record in records]

    def is_current(self) -> bool:
        wanted = [origin.fingerprint for origin in self.origins.values()]
        return self.season not in self.freshness.seasons or self._stored_fingerprints() == wanted

    def keep(self) -> None:
        """Leave the tables as they are. A parameter that was one run's own may have become the home's."""
        for table, origin in self.origins.items():
            if (record := self.freshness.record(table, self.season)) and record.origin != origin:
                self.freshness.built.save_record(table, self.season, replace(record, origin=origin))
                self.freshness.forget_built()

    def compute(self, inputs: Mapping[str, Stored]) -> dict[Table, Rows]:
        season = Season(self.season, self.freshness.home.is_simulated)
        return self.step.run(inputs, season, self.origins[self.step.tables[0]].fingerprint.parameters, self._previous)

    def broken_rules(self, computed: Mapping[Table, Rows]) -> list[CheckResult]:
        """A step's tables are stored together or not at all, so this is asked before any is."""
        return [
            result
            for table, rows in computed.items()
            for result in checks.of_rules(table, [rule for rule in table.rules if rule.blocking], self.season, rows)
            if not result.passed
        ]

    def _previous(self) -> dict[Table, Stored]:
        differs_in_inputs_only = all(
            stored and replace(origin.fingerprint, inputs=stored.inputs) == stored
            for origin, stored in zip(self.origins.values(), self._stored_fingerprints(), strict=True)
        )
        seasons = [self.season] if differs_in_inputs_only else []
        return {table: self.freshness.built.read(table, seasons) for table in self.origins}
