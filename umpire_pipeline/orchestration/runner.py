"""Runs the jobs from the command line, in this process, on the run history that the UI shows."""

import signal
import socket
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import dagster as dg
import sqlalchemy.exc

from umpire_pipeline.builds import planning, run_config
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.orchestration import factory, history
from umpire_pipeline.orchestration.build import CATCH_UP_TAG, FORCE_TAG
from umpire_pipeline.store.home import Home


def build(
    home: Home,
    seasons: Collection[int],
    config_file: Path | None = None,
    job: str = "rebuild_season",
    force: bool = False,
) -> None:
    """Build these seasons and any other that is due, oldest first and offline. One failure stops no other."""
    parameters, problems = run_config.load(config_file).parameters if config_file else {}, []
    freshness = Freshness(home)
    for season in sorted({*seasons, *planning.known_seasons(home)}):
        if season in seasons or planning.why_due(freshness, season):
            graph = factory.build_definitions(home, Mlb(offline=True))
            if season in seasons:
                problems += _run(home, graph.resolve_job_def(job), season, parameters, {FORCE_TAG: ""} if force else {})
            else:
                problems += _run(home, graph.resolve_job_def("rebuild_season"), season, {}, {CATCH_UP_TAG: "command"})
            freshness = Freshness(home)
    if problems:
        raise UmpireError("\n".join(problems))


def update(home: Home, seasons: Collection[int], config_file: Path | None = None, **window: str | bool) -> None:
    """As the night does: download, then build whatever that has put out of date. `window` configures the download."""
    job = factory.download_definitions(home).resolve_job_def("update_season")
    problems = [each for season in sorted(seasons) for each in _run(home, job, season, {"download": window}, {})]
    try:
        build(home, seasons if config_file or not (home.database.exists() or problems) else [], config_file)
    except UmpireError as error:
        problems.append(str(error))
    if problems:
        raise UmpireError("\n".join(problems))


def _run(home: Home, job: dg.JobDefinition, season: int, steps: Mapping[str, Any], tags: dict[str, str]) -> list[str]:
    """Returns why it failed."""
    run_id, ops = str(uuid4()), {step: {"config": config} for step, config in steps.items()}
    config = {"ops": ops, "loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    try:
        with history.open_instance(home) as instance:
            with home.file_lock(history.run_lock(run_id)), history.kept_open(home, run_id), _stopping_on_ctrl_c():
                result = job.execute_in_process(config, instance, str(season), False, run_id=run_id, tags=tags)
            history.tidy(instance, home)
    except (sqlalchemy.exc.OperationalError, sqlite3.OperationalError) as error:
        raise UmpireError(storage_failure(getattr(error, "orig", error))) from error
    causes = [_cause(event) for event in result.get_step_failure_events()] or ["the run was stopped."]
    return [] if result.success else [f"{season}: {cause}" for cause in dict.fromkeys(causes)]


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
