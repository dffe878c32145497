"""The jobs, the nightly schedule, and the sensor that clears away killed runs."""

import os
from collections.abc import Iterator

import dagster as dg

from umpire_pipeline.baseball import calendar
from umpire_pipeline.orchestration import instance, planning, run_config
from umpire_pipeline.orchestration.assets import downloads, publication
from umpire_pipeline.orchestration.resources import Mlb, Warehouse

update_season = dg.define_asset_job(
    "update_season", description="Download what a season lacks, then build and publish it."
)

rebuild_season = dg.define_asset_job(
    "rebuild_season",
    selection=dg.AssetSelection.all()
    - dg.AssetSelection.groups(downloads.GROUP)
    - dg.AssetSelection.checks(publication.download_checks),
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
    context: dg.ScheduleEvaluationContext, warehouse: Warehouse, mlb: Mlb
) -> Iterator[dg.RunRequest | dg.SkipReason]:
    """Fetch new games, recent ones that may have been revised, and any older one that still lacks something."""
    if mlb.offline or warehouse.home.is_simulated:
        yield dg.SkipReason("This home is offline, so there is nothing to download.")
        return
    today = context.scheduled_execution_time.astimezone(calendar.EASTERN).date()
    if not (seasons := planning.seasons_for_the_night(warehouse.home, today)):
        yield dg.SkipReason(f"{today} is in the off-season, and no game is waiting to be settled.")
    for season in seasons:
        yield dg.RunRequest(
            run_key=f"{season}-{today}",
            partition_key=str(season),
            run_config=run_config.load(warehouse.home, download={"stop_if_unchanged": True}),
        )


@dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def killed_runs(context: dg.SensorEvaluationContext, warehouse: Warehouse) -> dg.SkipReason:
    """Mark runs whose process was killed as failed, or they would hold up the queue for good."""
    return dg.SkipReason(f"Marked {instance.fail_killed_runs(context.instance, warehouse.home)} killed runs as failed.")
