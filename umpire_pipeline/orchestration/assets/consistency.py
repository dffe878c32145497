"""The shapes that calls make, in each game and over the season."""

from umpire_pipeline.consistency import games, season_zones
from umpire_pipeline.orchestration import configs
from umpire_pipeline.orchestration.season_tables import season_tables
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse.steps import Inputs, Outputs

GROUP = "consistency"
_CALLS = [t.JUDGED_CALLS, t.GAMES]


@season_tables(
    reads=_CALLS,
    writes=[t.GAME_CONSISTENCY, t.GAME_SHAPES, t.GAME_ZONES, t.MEASURED_GAMES],
    group=GROUP,
    kinds={"shapely"},
    package="consistency",
    reads_previous=True,
)
def game_consistency(inputs: Inputs, config: configs.Indices) -> Outputs:
    """Hunter's four indices and the estimated zone, for each game whose calls are new or have changed."""
    inputs.keep("zone_calls", "measured_games", "unchanged_games")
    measured, shapes = games.measure_games(inputs.frame("unmeasured_calls"), config.alpha_ft)
    inputs.connection.register("new_games", measured).register("new_shapes", shapes)
    return inputs.select_each(t.GAME_CONSISTENCY, t.GAME_SHAPES, t.GAME_ZONES, t.MEASURED_GAMES)


@season_tables(
    reads=_CALLS,
    writes=[t.CONSENSUS_ZONES, t.UMPIRE_ZONES, t.UMPIRE_ZONE_FIGURES],
    group=GROUP,
    kinds={"shapely"},
    package="consistency",
)
def zones_of_the_season(inputs: Inputs) -> Outputs:
    """Fit the league's zone and each umpire's."""
    consensus, zones, figures = season_zones.measure_season(inputs.frame("zone_calls"))
    return {t.CONSENSUS_ZONES: consensus, t.UMPIRE_ZONES: zones, t.UMPIRE_ZONE_FIGURES: figures}
