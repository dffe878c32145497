"""Dagster's own state, kept in the home so that the CLI and the UI share one run history."""

import shutil
import time
from pathlib import Path

import dagster as dg
import yaml
from dagster._core.instance.ref import InstanceRef

from umpire_pipeline import atomic
from umpire_pipeline.orchestration.event_log import KeptOpenEventLog
from umpire_pipeline.warehouse import outcomes
from umpire_pipeline.warehouse.home import Home

SETTINGS = Path(__file__).parent / "dagster.yaml"
# A launched run has this long to reach its first step and take its lock.
START_UP_S = 180


def dagster_home(home: Home) -> Path:
    """Dagster's folder, made whole or not at all. A user's edits to its settings are kept."""
    folder = home.root / "dagster"
    with home.file_lock("dagster"):
        if not folder.exists():
            with atomic.replacing_folder(folder) as draft:
                shutil.copyfile(SETTINGS, draft / SETTINGS.name)
                dg.DagsterInstance.from_config(str(draft)).dispose()
        elif not (folder / SETTINGS.name).exists():
            shutil.copyfile(SETTINGS, folder / SETTINGS.name)
    return folder


def reference(home: Home, keep_event_log_open: bool = False) -> InstanceRef:
    folder = dagster_home(home)
    # Dagster takes the settings' path for a pattern, and so ignores them in a folder with brackets in its name.
    settings = yaml.safe_load((folder / SETTINGS.name).read_bytes()) or {}
    # A user who has moved the history to another database keeps it there.
    if keep_event_log_open and not any(name.endswith("storage") for name in settings):
        settings["event_log_storage"] = {
            "module": KeptOpenEventLog.__module__,
            "class": KeptOpenEventLog.__name__,
            "config": {"base_dir": str(folder / "history" / "runs")},
        }
    return InstanceRef.from_dir(str(folder), overrides=settings)


def open_instance(home: Home) -> dg.DagsterInstance:
    instance = dg.DagsterInstance.from_ref(reference(home, keep_event_log_open=True))
    with home.file_lock("dagster"):
        fail_killed_runs(instance, home)
    return instance


def fail_killed_runs(instance: dg.DagsterInstance, home: Home) -> int:
    status = dg.DagsterRunStatus
    active = [status.NOT_STARTED, status.STARTING, status.STARTED, status.CANCELING]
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
