"""The shapes that calls make, in each game and over the season."""

from pathlib import Path

from umpire_pipeline.consistency import season_zones, tables
from umpire_pipeline.consistency.games import measure_games
from umpire_pipeline.consistency.parameters import Shapes
from umpire_pipeline.orchestration.table_asset import table_asset
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import select

HERE = Path(__file__).parent


@table_asset(tables.GAME_CONSISTENCY, tables.GAME_SHAPES, tables.GAME_ZONES, tables.MEASURED_GAMES, kinds={"shapely"})
def game_consistency(
    judged_calls: Stored, games: Stored, previous: dict[Table, Stored], config: Shapes
) -> tuple[Rows, Rows, Rows, Rows]:
    """Hunter's four indices and the estimated zone, for each game whose calls are new or have changed."""
    calls = select(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    digests = select(HERE / "measured_games.sql", zone_calls=calls)
    unchanged = select(HERE / "unchanged_games.sql", measured_games=digests, previous=previous[tables.MEASURED_GAMES])
    unmeasured = select(HERE / "unmeasured_calls.sql", zone_calls=calls, unchanged_games=unchanged)
    new_games, new_shapes = measure_games(unmeasured.to_pandas(), config.alpha_ft)

    def with_unchanged(new: Rows, table: Table) -> Rows:
        return select(HERE / "with_unchanged_games.sql", new=new, previous=previous[table], unchanged_games=unchanged)

    indices = with_unchanged(new_games, tables.GAME_CONSISTENCY)
    return (
        select(HERE / "game_consistency.sql", games=games, indices=indices),
        with_unchanged(new_shapes, tables.GAME_SHAPES),
        with_unchanged(new_games.select(["game_pk", "consistency", "zone_wkt"]).drop_null(), tables.GAME_ZONES),
        digests,
    )


@table_asset(tables.CONSENSUS_ZONES, tables.UMPIRE_ZONES, tables.UMPIRE_ZONE_FIGURES, kinds={"shapely"})
def zones_of_the_season(judged_calls: Stored, games: Stored) -> tuple[Rows, Rows, Rows]:
    """Fit the league's zone and each umpire's."""
    calls = select(HERE / "zone_calls.sql", judged_calls=judged_calls, games=games)
    return season_zones.measure_season(calls.to_pandas())
