"""What each call is worth in runs."""

from typing import Any

from umpire_pipeline.orchestration import configs, metadata
from umpire_pipeline.orchestration.season_tables import season_tables, sql_tables
from umpire_pipeline.report import charts
from umpire_pipeline.run_expectancy import posterior, sampler, summaries
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.steps import Inputs, Outputs, Result

GROUP = "run_values"

run_tallies = sql_tables(reads=[t.CLEAN_PITCHES, t.GAMES], writes=[t.RUN_TALLIES], group=GROUP)


def _plot_and_diagnostics(results: list[Result]) -> dict[str, Any]:
    draws, diagnostics = (result.rows for result in results)
    values = draws.filter("quantity = 'call_value'").order("element").project("list_avg(draws)").fetchall()
    return {
        "call_values": metadata.picture(
            charts.heat_map([value for (value,) in values], "Price of a missed call, in runs")
        ),
        "diagnostics": metadata.markdown_table(engine.as_dicts(diagnostics)),
    }


@season_tables(
    reads=[t.RUN_TALLIES],
    reads_earlier_seasons=True,
    training="run_training",
    writes=[t.RUN_POSTERIOR, t.SAMPLER_DIAGNOSTICS],
    group=GROUP,
    kinds={"stan"},
    package="run_expectancy",
    illustrate=_plot_and_diagnostics,
)
def run_posterior(inputs: Inputs, config: configs.Sampling) -> Outputs:
    """Sample Spencer's model and the pitch chain, on this season up to its latest month and the two before."""
    draws, diagnostics = posterior.fit(
        inputs.frame("run_training"), sampler.Settings(**config.model_dump()), inputs.scratch
    )
    return {t.RUN_POSTERIOR: draws, t.SAMPLER_DIAGNOSTICS: diagnostics}


@season_tables(
    reads=[t.RUN_POSTERIOR],
    writes=[t.RUN_EXPECTANCY, t.OUTCOME_EXPECTANCY, t.COUNT_PROBABILITIES],
    group=GROUP,
    kinds={"numpy"},
    package="run_expectancy",
)
def posterior_tables(inputs: Inputs) -> Outputs:
    """Summarise the draws as means with 90% intervals."""
    draws = inputs.table(t.RUN_POSTERIOR)
    return {
        t.RUN_EXPECTANCY: summaries.run_expectancy(draws),
        t.OUTCOME_EXPECTANCY: summaries.outcome_expectancy(draws),
        t.COUNT_PROBABILITIES: summaries.count_probabilities(draws),
    }
