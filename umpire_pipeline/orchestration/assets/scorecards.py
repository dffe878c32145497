"""Each call, each miss and each game, graded and priced."""

from umpire_pipeline.orchestration.season_tables import season_tables, sql_tables
from umpire_pipeline.run_expectancy import posterior
from umpire_pipeline.scorecards import pricing
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse.steps import Inputs, Outputs

GROUP = "scorecards"

called_pitches = sql_tables(
    reads=[t.JUDGED_CALLS, t.CALL_EXPECTATIONS, t.RUN_EXPECTANCY], writes=[t.CALLED_PITCHES], group=GROUP
)


@season_tables(
    reads=[t.CALLED_PITCHES, t.RUN_POSTERIOR],
    writes=[t.MISSED_CALLS],
    group=GROUP,
    kinds={"numpy"},
    package="scorecards",
)
def missed_calls(inputs: Inputs) -> Outputs:
    """Carry the posterior's draws through each game's misses."""
    draws = posterior.draws_of(inputs.table(t.RUN_POSTERIOR), "call_value")
    return {t.MISSED_CALLS: pricing.price(inputs.frame("misses"), draws)}


game_scorecards = sql_tables(
    reads=[t.GAMES, t.CALLED_PITCHES, t.MISSED_CALLS, t.GAME_ZONES, t.RUN_EXPECTANCY, t.CALL_EXPECTATIONS],
    writes=[t.GAME_SCORECARDS],
    group=GROUP,
)
