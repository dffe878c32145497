"""The shapes that calls make, in each game and over the season."""

from pathlib import Path

from umpire_pipeline.consistency import season_zones, tables
from umpire_pipeline.consistency.games import measure_games
from umpire_pipeline.consistency.parameters import Shapes
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select, subquery
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.GAME_CONSISTENCY, tables.GAME_SHAPES, tables.GAME_ZONES, monthly=True, kinds={"shapely"})
def game_consistency(judged_calls: Stored, games: Stored, config: Shapes) -> tuple[Rows, Rows, Rows]:
    """Hunter's four indices and the estimated zone, for each game."""
    calls = subquery(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    measured, shapes = measure_games(calls.in_order_called().to_pandas(), config.alpha_ft)
    zones = measured.select(["game_pk", "consistency", "zone_wkt"]).drop_null()
    return select(HERE / "game_consistency.sql", games=games, indices=measured), shapes, zones


@table_asset(tables.CONSENSUS_ZONES, tables.UMPIRE_ZONES, tables.UMPIRE_ZONE_FIGURES, kinds={"shapely"})
def zones_of_the_season(judged_calls: Stored, games: Stored) -> tuple[Rows, Rows, Rows]:
    """Fit the league's zone and each umpire's."""
    calls = subquery(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    return season_zones.measure_season(calls.in_order_called().to_pandas())
