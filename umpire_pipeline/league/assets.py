"""The league month by month, on one ruler across the rule change of 2026."""

from pathlib import Path

from umpire_pipeline.league import called_zone, tables
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.MEASURED_MONTHS, monthly=True, kinds={"shapely"})
def measured_months(judged_calls: Stored, clean_pitches: Stored, games: Stored) -> Rows:
    """Count a month's calls, and measure the zone that they make."""
    totals = select(HERE / "month_totals.sql", judged_calls=judged_calls, games=games).to_pandas()
    calls = select(HERE / "mid_plate_calls.sql", judged_calls=judged_calls, clean_pitches=clean_pitches, games=games)
    return totals.merge(called_zone.by_month(calls.to_pandas(), totals["month"]), on="month")


@table_asset(tables.LEAGUE_MONTHS)
def league_months(measured_months: Stored) -> Rows:
    """Put the season's months together."""
    return select(HERE / "league_months.sql", measured_months=measured_months)
