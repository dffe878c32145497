"""Runs the jobs from the command line, in this process, on the run history that the UI shows."""

import sqlite3
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import Any
from uuid import uuid4

import dagster as dg
import sqlalchemy.exc

from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.orchestration import automation, factory, instance, planning, run_config
from umpire_pipeline.orchestration.resources import Mlb
from umpire_pipeline.warehouse import outcomes
from umpire_pipeline.warehouse.home import Home

_NO_ENGINE_LOG = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def _run(definitions: dg.Definitions, home: Home, job: str, season: int, config: Mapping[str, Any]) -> list[str]:
    """Run one season. Returns what went wrong."""
    run_id = str(uuid4())
    try:
        with instance.open_instance(home) as history, home.file_lock(outcomes.run_lock(run_id)):
            result = definitions.resolve_job_def(job).execute_in_process(
                {**_NO_ENGINE_LOG, **config},
                history,
                partition_key=str(season),
                raise_on_error=False,
                run_id=run_id,
            )
    except dg.DagsterInvalidConfigError as error:
        raise UmpireError(f"The run configuration is wrong. {error.errors[0].message}") from error
    except (sqlalchemy.exc.OperationalError, sqlite3.OperationalError) as error:
        raise UmpireError(storage_failure(getattr(error, "orig", error))) from error
    causes = [_cause(event) for event in result.get_step_failure_events()]
    return (
        [] if result.success else [f"{season}: {cause}" for cause in dict.fromkeys(causes or ["the run was stopped."])]
    )


def _cause(event: dg.DagsterEvent) -> str:
    failure = event.step_failure_data
    if failure.user_failure_data and failure.user_failure_data.description:
        return failure.user_failure_data.description
    error = failure.error and (failure.error.cause or failure.error)
    return f"{event.step_key} failed: {error.message.strip() if error else ''} The run's log is in `umpire ui`."


def _run_all(
    home: Home,
    job: str,
    seasons: Collection[int],
    config_file: Path | None,
    mlb: Mlb | None = None,
    **own_ops: dict[str, Any],
) -> None:
    """Run the seasons, and the loaded ones whose fits that changes, oldest first. One failure stops no other."""
    definitions, problems = factory.build_definitions(home, mlb), []
    for season in sorted({*seasons, *planning.later_seasons_fitted_on(home, seasons)}):
        if season in seasons:
            problems += _run(definitions, home, job, season, run_config.load(home, config_file, **own_ops))
        elif not planning.is_up_to_date(home, season):
            problems += _run(
                definitions, home, automation.rebuild_season.name, season, run_config.load(home, config_file)
            )
    if problems:
        raise UmpireError("\n".join(problems))


def build(home: Home, seasons: Collection[int], config_file: Path | None = None) -> None:
    _run_all(home, automation.rebuild_season.name, seasons, config_file)


def build_imported(home: Home, seasons: Collection[int], config_file: Path | None = None) -> None:
    """The whole graph, offline, so that the raw assets show what was imported."""
    _run_all(home, automation.update_season.name, seasons, config_file, Mlb(offline=True))


def update(
    home: Home,
    seasons: Collection[int],
    since: date | None = None,
    until: date | None = None,
    stored: bool = False,
    config_file: Path | None = None,
) -> None:
    window = {name: str(day) for name, day in (("since", since), ("until", until)) if day}
    download = {**window, "stored": stored, "stop_if_unchanged": config_file is None}
    _run_all(home, automation.update_season.name, seasons, config_file, download=download)
