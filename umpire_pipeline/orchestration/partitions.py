"""Seasons, the one dimension that every asset is partitioned by."""

import warnings

import dagster as dg

from umpire_pipeline.baseball import calendar

# Without the offset, the year in progress would be missing.
SEASONS = dg.TimeWindowPartitionsDefinition(
    start=str(calendar.FIRST_SEASON), fmt="%Y", cron_schedule="0 0 1 1 *", timezone=calendar.EASTERN.key, end_offset=1
)

# Only with a partitions_def does a check keep a result for each season.
warnings.filterwarnings("ignore", "Specifying a partitions_def on an AssetCheckSpec", dg.PreviewWarning)
