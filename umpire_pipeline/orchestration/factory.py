"""Builds the definitions for a home."""

import dagster as dg

from umpire_pipeline.builds import catalog
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.orchestration import automation, downloads, publication, table_checks
from umpire_pipeline.orchestration.table_asset import WAREHOUSE
from umpire_pipeline.orchestration.warehouse import warehouse_in
from umpire_pipeline.store.home import Home

# Steps use the cores themselves, and a process for each would pay for every import again.
# A step waits for its inputs, not for their step's success: what a failing download did fetch is still built.
_EXECUTOR = dg.in_process_executor.configured({"step_dependency_config": {"require_upstream_step_success": False}})


def build_definitions(home: Home, mlb: Mlb | None = None) -> dg.Definitions:
    building = dg.Definitions(
        assets=dg.load_assets_from_modules([*catalog.modules_named("assets"), publication]),
        asset_checks=[table_checks.table_rules, publication.up_to_date],
        jobs=[automation.rebuild_season],
        schedules=[automation.nightly],
        sensors=[automation.stale_seasons, automation.killed_runs],
    )
    return dg.Definitions.merge(download_definitions(home, mlb), building)


def download_definitions(home: Home, mlb: Mlb | None = None) -> dg.Definitions:
    """The graph's first part. A night with nothing new needs no more, and the rest is slow to load."""
    return dg.Definitions(
        assets=[downloads.download],
        jobs=[automation.update_season],
        resources={WAREHOUSE: warehouse_in(home), "home": home, "mlb": mlb or Mlb.from_environment()},
        executor=_EXECUTOR,
    )
