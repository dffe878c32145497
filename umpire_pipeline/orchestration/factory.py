"""Builds the definitions. Tests pass their own resources and run the real graph."""

import os
from typing import Any

import dagster as dg
from pydantic import ValidationError

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import assets, automation
from umpire_pipeline.orchestration.assets import publication
from umpire_pipeline.orchestration.resources import Mlb, Warehouse
from umpire_pipeline.warehouse.home import Home

_MLB_SETTINGS = {
    "savant_url": "UMPIRE_SAVANT_URL",
    "stats_api_url": "UMPIRE_STATSAPI_URL",
    "pause_s": "UMPIRE_REQUEST_PAUSE",
    "offline": "UMPIRE_OFFLINE",
}


def mlb_from_environment() -> Mlb:
    given: dict[str, Any] = {
        field: os.environ[variable] for field, variable in _MLB_SETTINGS.items() if os.environ.get(variable)
    }
    try:
        return Mlb(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UmpireError(f"{_MLB_SETTINGS[str(problem['loc'][0])]} is wrong: {problem['msg']}.") from error


def build_definitions(home: Home, mlb: Mlb | None = None) -> dg.Definitions:
    return dg.Definitions(
        assets=dg.load_assets_from_package_module(assets),
        asset_checks=[publication.download_checks],
        jobs=[automation.update_season, automation.rebuild_season],
        schedules=[automation.nightly],
        sensors=[automation.killed_runs],
        resources={"warehouse": Warehouse(home_path=str(home.root)), "mlb": mlb or mlb_from_environment()},
        # Steps use the cores themselves, and a process for each would pay for every import again.
        executor=dg.in_process_executor,
    )
