"""The jobs, the nightly schedule, and the sensors that keep the home current and its history small."""

import os
import subprocess
import sys
from collections.abc import Iterator

import dagster as dg

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import planning
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.orchestration import downloads, history, live
from umpire_pipeline.orchestration.build import CATCH_UP_TAG
from umpire_pipeline.store.home import DATA_LOCK, Home

# A season that is due again after this many like builds in a row is not mended by building.
MAX_LIKE_BUILDS = 3

update_season = dg.define_asset_job(
    "update_season",
    selection=dg.AssetSelection.all() - dg.AssetSelection.key_prefixes("posts"),
    description="Download what a season lacks, then build and publish it.",
)

rebuild_season = dg.define_asset_job(
    "rebuild_season",
    selection=dg.AssetSelection.all() - dg.AssetSelection.groups(downloads.GROUP, *live.GROUPS),
    description="Build and publish a season from what is stored. It makes no request.",
)


@dg.schedule(
    job=update_season,
    # After Savant has dependably posted yesterday's games.
    cron_schedule="30 6 * * *",
    execution_timezone=calendar.EASTERN.key,
    default_status=dg.DefaultScheduleStatus.RUNNING
    if os.environ.get("UMPIRE_NIGHTLY") == "1"
    else dg.DefaultScheduleStatus.STOPPED,
)
def nightly(
    context: dg.ScheduleEvaluationContext, home: dg.ResourceParam[Home], mlb: dg.ResourceParam[Mlb]
) -> Iterator[dg.RunRequest | dg.SkipReason]:
    """Download new, revised and missing games. If anything arrives, the sensor `stale_seasons` builds it."""
    if mlb.offline or home.is_simulated:
        yield dg.SkipReason("This home is offline, so there is nothing to download.")
        return
    today = context.scheduled_execution_time.astimezone(calendar.EASTERN).date()
    if not (seasons := planning.seasons_for_the_night(home, today)):
        yield dg.SkipReason(f"{today} is in the off-season, and no game is waiting to be settled.")
    for season in seasons:
        yield dg.RunRequest(
            run_key=f"{season}-{today}", partition_key=str(season), asset_selection=list(downloads.download.keys)
        )


@dg.sensor(job=rebuild_season, minimum_interval_seconds=30, default_status=dg.DefaultSensorStatus.RUNNING)
def stale_seasons(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SensorResult | dg.SkipReason:
    """Build each season that is out of date, oldest first. A build that failed waits until something changes."""
    if not home.exists or home.is_locked(DATA_LOCK) or history.has_unfinished_runs(context.instance):
        return dg.SkipReason("Waiting for data, or for the runs in progress.")
    # A new process sees the code on disk, as a run will. This one may have loaded it before an upgrade.
    planned = subprocess.run([sys.executable, "-m", planning.__name__, home.root], capture_output=True, text=True)
    if planned.returncode:
        raise dg.Failure(planned.stderr)
    due = planning.DUE_LIST.validate_json(planned.stdout)
    to_build = [each for each in due if not _was_tried(context.instance, each)]
    waiting = [f"{each.season} is not tried again, though {each.reason}." for each in due if each not in to_build]
    return dg.SensorResult(
        run_requests=[
            dg.RunRequest(
                partition_key=str(each.season), tags={CATCH_UP_TAG: each.situation, "umpire/because": each.reason}
            )
            for each in to_build
        ],
        skip_reason=None if to_build else " ".join(waiting) or "Every season is current.",
    )


def _was_tried(instance: dg.DagsterInstance, due: planning.Due) -> bool:
    latest = history.runs_of(instance, due.season)[:MAX_LIKE_BUILDS]
    alike = [run for run in latest if run.tags.get(CATCH_UP_TAG) == due.situation]
    return len(alike) == MAX_LIKE_BUILDS or any(run is latest[0] and not run.is_success for run in alike)


@dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def killed_runs(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SkipReason:
    """Mark runs whose process was killed as failed, or they would hold up the queue for good. Drop old runs."""
    history.tidy(context.instance, home)
    return dg.SkipReason("The history is tidy.")
