"""From raw pitches to judged calls."""

from umpire_pipeline.orchestration import configs
from umpire_pipeline.orchestration.season_tables import season_tables, sql_tables
from umpire_pipeline.scorecards import judging
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse import cleaning
from umpire_pipeline.warehouse.steps import Inputs, Outputs

GROUP = "pitches"


@season_tables(
    reads=[t.RAW_PITCHES],
    writes=[t.CLEAN_PITCHES, t.SET_ASIDE_PITCHES, t.GAME_COVERAGE],
    group=GROUP,
    package="warehouse",
)
def clean_pitches(inputs: Inputs) -> Outputs:
    """Merge the copies of each pitch, set impossible rows aside, and see how much of each game is there."""
    return cleaning.clean(inputs)


games = sql_tables(
    reads=[t.GAME_COVERAGE, t.CLEAN_PITCHES, t.RAW_SCHEDULE, t.RAW_UMPIRES, t.RAW_CHALLENGES],
    writes=[t.GAMES],
    group=GROUP,
)

players = sql_tables(reads=[t.RAW_PITCHES, t.RAW_PLAYERS], writes=[t.PLAYERS], group=GROUP)


@season_tables(
    reads=[t.CLEAN_PITCHES, t.GAMES, t.RAW_CHALLENGES],
    writes=[t.JUDGED_CALLS],
    group=GROUP,
    kinds={"numpy"},
    package="scorecards",
)
def judged_calls(inputs: Inputs, config: configs.Judging) -> Outputs:
    """Recover the umpire's own call, and judge it by the game's zone rule."""
    return {t.JUDGED_CALLS: judging.judge(inputs.frame("calls"), judging.Tolerance(**config.model_dump()))}
