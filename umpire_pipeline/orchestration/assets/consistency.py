"""The shapes that calls make, in each game and over the season."""

from umpire_pipeline.consistency import game_zones as game_zone_estimates
from umpire_pipeline.consistency import indices, season_zones
from umpire_pipeline.orchestration import configs
from umpire_pipeline.orchestration.season_tables import season_tables
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse.steps import Inputs, Outputs

GROUP = "consistency"
_CALLS = [t.JUDGED_CALLS, t.GAMES]


@season_tables(
    reads=_CALLS, writes=[t.GAME_CONSISTENCY, t.GAME_SHAPES], group=GROUP, kinds={"shapely"}, package="consistency"
)
def game_consistency(inputs: Inputs, config: configs.Indices) -> Outputs:
    """Hunter's four indices, and the shapes behind them."""
    measured, shapes = indices.measure_games(inputs.frame("zone_calls"), config.alpha_ft)
    inputs.connection.register("indices", measured)
    return {t.GAME_CONSISTENCY: inputs.select("game_consistency"), t.GAME_SHAPES: shapes}


@season_tables(reads=_CALLS, writes=[t.GAME_ZONES], group=GROUP, kinds={"shapely"}, package="consistency")
def game_zones(inputs: Inputs) -> Outputs:
    """Estimate the zone that each game's calls imply."""
    return {t.GAME_ZONES: game_zone_estimates.measure_games(inputs.frame("zone_calls"))}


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
