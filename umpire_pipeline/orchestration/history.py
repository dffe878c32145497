"""Dagster's own state, kept in the home so that the CLI and the UI share one run history."""

import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import dagster as dg

from umpire_pipeline import atomic
from umpire_pipeline.progress import log
from umpire_pipeline.store.home import Home

# A link to the checkout's own, which the wheel holds as a file.
SETTINGS = Path(__file__).parent / "settings.yaml"
# A launched run has this long to reach its first step and take its lock.
START_UP_S = 180
RUNS_KEPT_A_SEASON = 10

_PARTITION_TAG = "dagster/partition"
_DATABASES = ("history/runs.db", "history/runs/index.db", "schedules/schedules.db")
_STARTED = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "STARTING", "STARTED", "CANCELING")]


@contextmanager
def dagster_home(home: Home) -> Iterator[Path]:
    """A path to Dagster's folder, which is made whole or not at all. A user's edits to its settings are kept."""
    with home.file_lock("dagster"):
        if not home.dagster.exists() or any(_is_damaged(home.dagster / name) for name in _DATABASES):
            with atomic.replacing_folder(home.dagster) as draft, _plain_path_to(draft, home) as plain:
                dg.DagsterInstance.local_temp(str(plain)).dispose()
    with _plain_path_to(home.dagster, home) as plain:
        yield plain


@contextmanager
def _plain_path_to(folder: Path, home: Home) -> Iterator[Path]:
    if not (settings := folder / "dagster.yaml").exists():
        shutil.copyfile(own if (own := home.dagster / settings.name).exists() else SETTINGS, settings)
    # Dagster takes the path for a pattern. With brackets in it, it ignores the settings, and turns telemetry on.
    with TemporaryDirectory(prefix="umpire-") as temporary:
        (link := Path(temporary) / "dagster").symlink_to(folder)
        yield link


def _is_damaged(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file if file.exists() else ":memory:", timeout=60)) as connection:
            if connection.execute("pragma quick_check").fetchall() == [("ok",)]:
                return False
    except sqlite3.DatabaseError as error:
        # A full disk or a lock is no damage.
        if isinstance(error, sqlite3.OperationalError):
            raise
    log.warning("%s is damaged, so Dagster's run history starts anew. No data or result is lost.", file)
    return True


@contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    with dagster_home(home) as folder, dg.DagsterInstance.local_temp(str(folder)) as instance:
        yield instance


@contextmanager
def kept_open(home: Home, run_id: str) -> Iterator[None]:
    """Dagster opens these files for each event, and SQLite flushes one whole whenever its last connection closes."""
    with ExitStack() as idle:
        for folder in home.dagster.glob("history/runs"):
            for name in ("index", run_id):
                connection = idle.enter_context(closing(sqlite3.connect(folder / f"{name}.db", timeout=60)))
                connection.executescript("pragma journal_mode = wal; pragma schema_version")
        yield


def run_lock(run_id: str) -> str:
    """The name of the lock that a run's process holds for as long as it lives."""
    return f"run-{run_id}"


def has_unfinished_runs(instance: dg.DagsterInstance) -> bool:
    return bool(instance.get_run_records(dg.RunsFilter(statuses=[dg.DagsterRunStatus.QUEUED, *_STARTED]), limit=1))


def runs_of(instance: dg.DagsterInstance, season: int) -> list[dg.DagsterRun]:
    """The latest first."""
    return [each.dagster_run for each in instance.get_run_records(dg.RunsFilter(tags={_PARTITION_TAG: str(season)}))]


def tidy(instance: dg.DagsterInstance, home: Home) -> None:
    """Mark runs whose process was killed as failed, or they would hold up the queue for good. Drop old runs."""
    with home.file_lock("dagster"):
        locks = {file.stem: file for file in (home.root / "locks").glob(f"{run_lock('*')}.lock")}
        freed = {name for name in locks if not home.is_locked(name)}
        for record in instance.get_run_records(dg.RunsFilter(statuses=_STARTED)):
            lock, age_s = run_lock(record.dagster_run.run_id), time.time() - record.update_timestamp.timestamp()
            if lock in freed or (lock not in locks and age_s > START_UP_S):
                instance.report_run_failed(record.dagster_run, "The run's process ended without finishing it.")
        for name in freed:
            locks[name].unlink(missing_ok=True)
        _drop_old_runs(instance, home)


def _drop_old_runs(instance: dg.DagsterInstance, home: Home) -> None:
    by_season = defaultdict(list)
    for record in instance.get_run_records():
        by_season[record.dagster_run.tags.get(_PARTITION_TAG, "")].append(record.dagster_run)
    # Dagster is asked about each asset in turn, so this waits until there is much to drop.
    for season, runs in ((season, runs) for season, runs in by_season.items() if len(runs) > 2 * RUNS_KEPT_A_SEASON):
        old = {run.run_id for run in runs[RUNS_KEPT_A_SEASON:] if run.is_finished}
        for key in instance.get_asset_keys() if season else []:
            # Without the run of its latest materialization, an asset would show as never built.
            latest = instance.fetch_materializations(dg.AssetRecordsFilter(key, asset_partitions=[season]), limit=1)
            old -= {record.run_id for record in latest.records}
        for run_id in old:
            instance.delete_run(run_id)
            # Dagster empties a run's files, and leaves them.
            shutil.rmtree(home.dagster / "storage" / run_id, ignore_errors=True)
            for file in (home.dagster / "history" / "runs").glob(f"{run_id}.db*"):
                file.unlink()
