"""The shapes that calls make, in each game and over the season."""

from pathlib import Path

import pandas as pd

from umpire_pipeline.consistency import season_zones, tables
from umpire_pipeline.consistency.games import measure_games
from umpire_pipeline.consistency.parameters import Shapes
from umpire_pipeline.orchestration.table_asset import table_asset
from umpire_pipeline.store.by_game import ByGame
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import query, select, subquery

HERE = Path(__file__).parent


@table_asset(tables.GAME_CONSISTENCY, tables.GAME_SHAPES, tables.GAME_ZONES, tables.MEASURED_GAMES, kinds={"shapely"})
def game_consistency(
    judged_calls: Stored, games: Stored, previous: dict[Table, Stored], config: Shapes
) -> tuple[Rows, Rows, Rows, Rows]:
    """Hunter's four indices and the estimated zone, for each game whose calls are new or have changed."""
    calls = subquery(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    by_game = ByGame.of(
        calls.pick("game_pk call_number stand is_called_strike plate_x scaled_z"), previous[tables.MEASURED_GAMES]
    )
    measured, shapes = measure_games(_in_order(by_game.changed_rows()), config.alpha_ft)
    indices = by_game.with_unchanged(measured, previous[tables.GAME_CONSISTENCY])
    zones = measured.select(["game_pk", "consistency", "zone_wkt"]).drop_null()
    return (
        select(HERE / "game_consistency.sql", games=games, indices=indices),
        by_game.with_unchanged(shapes, previous[tables.GAME_SHAPES]),
        by_game.with_unchanged(zones, previous[tables.GAME_ZONES]),
        by_game.digests,
    )


@table_asset(tables.CONSENSUS_ZONES, tables.UMPIRE_ZONES, tables.UMPIRE_ZONE_FIGURES, kinds={"shapely"})
def zones_of_the_season(judged_calls: Stored, games: Stored) -> tuple[Rows, Rows, Rows]:
    """Fit the league's zone and each umpire's."""
    calls = subquery(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    return season_zones.measure_season(_in_order(calls))


def _in_order(calls: Stored) -> pd.DataFrame:
    return query("from calls order by game_pk, call_number", calls=calls).to_pandas()
