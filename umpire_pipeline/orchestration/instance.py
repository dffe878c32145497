"""Dagster's own state, kept in the home so that the CLI and the UI share one run history."""

import time
from pathlib import Path

import dagster as dg

from umpire_pipeline import atomic
from umpire_pipeline.warehouse import outcomes
from umpire_pipeline.warehouse.home import Home

SETTINGS = Path(__file__).parent / "dagster.yaml"
# A launched run has this long to reach its first step and take its lock.
START_UP_S = 180


def dagster_home(home: Home) -> Path:
    """Dagster's folder, with its settings in place. A user's edits to them are kept."""
    settings = home.root / "dagster" / "dagster.yaml"
    if not settings.exists():
        with home.file_lock("dagster"):
            atomic.write_text(settings, SETTINGS.read_text(encoding="utf-8"))
    return settings.parent


def open_instance(home: Home) -> dg.DagsterInstance:
    folder = dagster_home(home)
    # Two first runs must not both create Dagster's databases.
    with home.file_lock("dagster"):
        instance = dg.DagsterInstance.from_config(str(folder))
        fail_killed_runs(instance, home)
    return instance


def fail_killed_runs(instance: dg.DagsterInstance, home: Home) -> int:
    active = [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
    locks = {file.stem: file for file in (home.root / "locks").glob(f"{outcomes.run_lock('*')}.lock")}
    freed = {name for name in locks if not home.is_locked(name)}
    killed = [
        record.dagster_run
        for record in instance.get_run_records(dg.RunsFilter(statuses=active))
        if (lock := outcomes.run_lock(record.dagster_run.run_id)) in freed
        or (lock not in locks and time.time() - record.update_timestamp.timestamp() > START_UP_S)
    ]
    for run in killed:
        instance.report_run_failed(run, "The run's process ended without finishing it.")
    for name in freed:
        locks[name].unlink(missing_ok=True)
    return len(killed)
