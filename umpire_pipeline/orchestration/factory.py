"""Builds the definitions for a home."""

import dagster as dg

from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.orchestration import automation, build, downloads, live
from umpire_pipeline.store.fingerprint import SUBJECTS
from umpire_pipeline.store.home import Home

# Steps use the cores themselves, and a process for each would pay for every import again.
# A step waits for its inputs, not for their step's success: what a failing download did fetch is still built.
_EXECUTOR = dg.in_process_executor.configured({"step_dependency_config": {"require_upstream_step_success": False}})


def build_definitions(home: Home, mlb: Mlb | None = None) -> dg.Definitions:
    from umpire_pipeline.orchestration import publication, subjects

    building = dg.Definitions(
        assets=[*map(subjects.multi_asset, SUBJECTS), publication.publication, live.posts],
        jobs=[automation.rebuild_season, live.grade_finished_games],
        schedules=[automation.nightly],
        sensors=[automation.stale_seasons, automation.killed_runs, live.finished_games],
    )
    return dg.Definitions.merge(download_definitions(home, mlb), building)


def download_definitions(home: Home, mlb: Mlb | None = None) -> dg.Definitions:
    """The graph's first part. A night with nothing new needs no more, and the rest is slow to load."""
    return dg.Definitions(
        assets=[live.raw_feeds, downloads.download],
        jobs=[automation.update_season],
        resources={"build": build.resource_for(home), "home": home, "mlb": mlb or Mlb.from_environment()},
        executor=_EXECUTOR,
    )
