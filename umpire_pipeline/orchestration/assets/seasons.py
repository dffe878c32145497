"""The regular season's totals for umpires, teams and players."""

from umpire_pipeline.consistency import components
from umpire_pipeline.orchestration.season_tables import season_tables, sql_tables
from umpire_pipeline.scorecards import pooling
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse.steps import Inputs, Outputs

GROUP = "seasons"


@season_tables(reads=[t.GAME_SCORECARDS], writes=[t.UMPIRE_SKILL], group=GROUP, kinds={"numpy"}, package="scorecards")
def umpire_skill(inputs: Inputs) -> Outputs:
    """Pool accuracy above expected across umpires."""
    return {t.UMPIRE_SKILL: pooling.skill(inputs.frame("umpire_games"))}


umpire_seasons = sql_tables(
    reads=[t.GAME_SCORECARDS, t.GAME_CONSISTENCY, t.CLEAN_PITCHES, t.UMPIRE_SKILL, t.UMPIRE_ZONE_FIGURES],
    writes=[t.UMPIRE_SEASONS],
    group=GROUP,
)


@season_tables(
    reads=[t.UMPIRE_SEASONS],
    writes=[t.UMPIRE_CORRELATIONS, t.UMPIRE_COMPONENTS, t.UMPIRE_COMPONENT_SCORES],
    group=GROUP,
    kinds={"numpy"},
    package="consistency",
)
def principal_components(inputs: Inputs) -> Outputs:
    """Find the few ways in which umpires mostly differ."""
    correlations, loadings, scores = components.analyse(inputs.table(t.UMPIRE_SEASONS))
    return {t.UMPIRE_CORRELATIONS: correlations, t.UMPIRE_COMPONENTS: loadings, t.UMPIRE_COMPONENT_SCORES: scores}


@season_tables(reads=[t.CALLED_PITCHES, t.GAMES, t.PLAYERS], writes=[t.TEAM_SEASONS, t.PLAYER_SEASONS], group=GROUP)
def who_gained(inputs: Inputs) -> Outputs:
    """Total the misses for and against each team and player."""
    inputs.select("season_calls").create_view("season_calls")
    inputs.keep("gains")
    return inputs.select_each(t.TEAM_SEASONS, t.PLAYER_SEASONS)


@season_tables(
    reads=[t.CALLED_PITCHES, t.GAMES],
    writes=[t.UMPIRE_CHALLENGES, t.TEAM_CHALLENGES],
    group=GROUP,
    kinds={"numpy"},
    package="scorecards",
)
def challenges(inputs: Inputs) -> Outputs:
    """Total the ABS challenges, and pool the overturn rates."""
    inputs.select("season_calls").create_view("season_calls")
    totals = inputs.frame("challenge_totals")
    return {
        t.UMPIRE_CHALLENGES: pooling.with_pooled_overturn_rate(totals.dropna(subset="umpire_id")),
        t.TEAM_CHALLENGES: pooling.with_pooled_overturn_rate(totals.dropna(subset="team")),
    }
