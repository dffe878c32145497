"""Runs the jobs from the command line, in this process, on the run history that the UI shows."""

import signal
import socket
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import uuid4

import dagster as dg
import sqlalchemy.exc

from umpire_pipeline.builds import planning, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.orchestration import automation, factory, history
from umpire_pipeline.orchestration.build import CATCH_UP_TAG, FORCE_TAG
from umpire_pipeline.store.home import Home

_NO_ENGINE_LOG = {"console": {"config": {"log_level": "CRITICAL"}}}


def build(home: Home, seasons: Collection[int], config_file: Path | None = None, force: bool = False) -> None:
    with _launcher(home) as launcher:
        launcher.build(automation.rebuild_season.name, seasons, config_file, {FORCE_TAG: "true"} if force else {})


def build_imported(home: Home, seasons: Collection[int], config_file: Path | None = None) -> None:
    """The whole graph, offline, so that the raw assets show what was imported."""
    with _launcher(home, Mlb(offline=True)) as launcher:
        launcher.build(automation.update_season.name, seasons, config_file)


def update(
    home: Home,
    seasons: Collection[int],
    since: date | None = None,
    until: date | None = None,
    stored: bool = False,
    config_file: Path | None = None,
    again: bool = False,
) -> None:
    """As the night does: download, then build whatever that has put out of date."""
    window = {name: str(day) for name, day in (("since", since), ("until", until)) if day} | {
        "stored": stored,
        "again": again,
    }
    with _launcher(home) as launcher:
        for season in sorted(seasons):
            launcher.download(season, window)
        must_build = config_file or not (home.database.exists() or launcher.problems)
        launcher.build(automation.rebuild_season.name, seasons if must_build else [], config_file)


class _Launcher:
    def __init__(self, home: Home, mlb: Mlb | None, instance: dg.DagsterInstance) -> None:
        self.home, self.mlb, self.instance = home, mlb, instance
        self.problems: list[str] = []

    @cached_property
    def whole_graph(self) -> dg.Definitions:
        return factory.build_definitions(self.home, self.mlb)

    def download(self, season: int, window: Mapping[str, Any]) -> None:
        job = factory.download_definitions(self.home, self.mlb).resolve_job_def(automation.update_season.name)
        self.run(job, season, {"download": window})

    def build(
        self, job: str, seasons: Collection[int], config_file: Path | None, tags: Mapping[str, str] | None = None
    ) -> None:
        """Build these seasons and any other that is due, oldest first. One failure stops no other."""
        parameters = run_config.load(config_file).parameters if config_file else {}
        for season in sorted({*seasons, *planning.known_seasons(self.home)}):
            if season in seasons:
                self.run(self.whole_graph.resolve_job_def(job), season, parameters, tags)
            elif planning.why_due(Freshness(self.home), season):
                rebuild = self.whole_graph.resolve_job_def(automation.rebuild_season.name)
                self.run(rebuild, season, {}, tags={CATCH_UP_TAG: "command"})

    def run(
        self,
        job: dg.JobDefinition,
        season: int,
        config_by_step: Mapping[str, Any],
        tags: Mapping[str, str] | None = None,
    ) -> None:
        run_id, ops = str(uuid4()), {step: {"config": config} for step, config in config_by_step.items()}
        with (
            self.home.file_lock(history.run_lock(run_id)),
            _stopping_on_ctrl_c(),
        ):
            result = job.execute_in_process(
                {"ops": ops, "loggers": _NO_ENGINE_LOG},
                self.instance,
                partition_key=str(season),
                raise_on_error=False,
                run_id=run_id,
                tags=tags,
            )
        if not result.success:
            causes = [_cause(event) for event in result.get_step_failure_events()] or ["the run was stopped."]
            self.problems += [f"{season}: {cause}" for cause in dict.fromkeys(causes)]


@contextmanager
def _launcher(home: Home, mlb: Mlb | None = None) -> Iterator[_Launcher]:
    try:
        with history.open_instance(home) as instance:
            yield (launcher := _Launcher(home, mlb, instance))
            history.tidy(instance, home)
    except (sqlalchemy.exc.OperationalError, sqlite3.OperationalError) as error:
        raise UmpireError(storage_failure(getattr(error, "orig", error))) from error
    if launcher.problems:
        raise UmpireError("\n".join(launcher.problems))


@contextmanager
def _stopping_on_ctrl_c() -> Iterator[None]:
    """Dagster takes the signal, and reports a failed run. Python also writes it to the wake-up socket."""
    received, sent = socket.socketpair()
    with received, sent:
        received.setblocking(False)
        sent.setblocking(False)
        earlier = signal.set_wakeup_fd(sent.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(earlier)
            with suppress(BlockingIOError):
                if {signal.SIGINT, signal.SIGTERM} & set(received.recv(4096)):
                    raise KeyboardInterrupt


def _cause(event: dg.DagsterEvent) -> str:
    failure = event.step_failure_data
    if failure.user_failure_data and failure.user_failure_data.description:
        return failure.user_failure_data.description
    error = failure.error and (failure.error.cause or failure.error)
    if error and error.cls_name == sqlite3.OperationalError.__name__:
        return storage_failure(error.message.strip())
    return f"{event.step_key} failed: {error.message.strip() if error else ''} The run's log is in `umpire ui`."
