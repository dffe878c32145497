"""How an average umpire would have done on the same pitches."""

from typing import Any

from umpire_pipeline.baseball.rules import season_zone_rule
from umpire_pipeline.orchestration import configs, metadata
from umpire_pipeline.orchestration.season_tables import season_tables
from umpire_pipeline.report import charts
from umpire_pipeline.scorecards import call_network, expected_accuracy
from umpire_pipeline.tables import catalog as t
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.steps import Inputs, Outputs, Result

GROUP = "expected_accuracy"


@season_tables(
    reads=[t.JUDGED_CALLS, t.GAMES],
    training="call_training",
    writes=[t.CALL_NETWORKS],
    group=GROUP,
    kinds={"scikitlearn"},
    package="scorecards",
)
def call_networks(inputs: Inputs, config: configs.Training) -> Outputs:
    """Train a perceptron for each fold of games, on this season up to its latest month."""
    training = call_network.Training(**config.model_dump())
    return {t.CALL_NETWORKS: call_network.fit(inputs.frame("call_training"), season_zone_rule(inputs.season), training)}


@season_tables(
    reads=[t.JUDGED_CALLS, t.GAMES, t.CALL_NETWORKS],
    writes=[t.CALL_EXPECTATIONS],
    group=GROUP,
    kinds={"numpy"},
    package="scorecards",
)
def call_expectations(inputs: Inputs) -> Outputs:
    """Score each call with the network that never saw its game, then follow the league through time."""
    return {
        t.CALL_EXPECTATIONS: expected_accuracy.expectations(inputs.frame("graded_calls"), inputs.table(t.CALL_NETWORKS))
    }


def _curve(results: list[Result]) -> dict[str, Any]:
    return {"curve": metadata.picture(charts.calibration(engine.as_dicts(results[0].rows)))}


@season_tables(
    reads=[t.JUDGED_CALLS, t.CALL_EXPECTATIONS, t.GAMES], writes=[t.CALIBRATION_CURVE], group=GROUP, illustrate=_curve
)
def calibration_curve(inputs: Inputs) -> Outputs:
    """Compare expected with actual accuracy."""
    return inputs.select_each(t.CALIBRATION_CURVE)
