"""What follows from the posterior, as tables."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball import intervals, winning
from umpire_pipeline.baseball.half_inning import Chain
from umpire_pipeline.baseball.situations import CELLS, COUNTS, OUTCOMES, STATES
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.run_values import spencer
from umpire_pipeline.run_values.posterior import draws_of

_RANGES = dict.fromkeys(("take_expected_runs", "outcome_expected_runs"), (0, np.inf)) | dict.fromkeys(
    ("p_strike", "p_strikeout"), (0, 1)
)


def widened(draws: Floats, factors: Floats | float) -> Floats:
    """The two ends of each element's interval, stretched around its mean."""
    mean = draws.mean(axis=1)
    return mean + factors * (np.quantile(draws, intervals.ENDS, axis=1) - mean)


def posterior_tables(
    posterior: pd.DataFrame, widenings: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The rows of `run_expectancy`, `outcome_expectancy` and `count_probabilities`."""
    parameters = {name: draws_of(posterior, name) for name in ("mu_state", "mu_outcome", "p_strike")}
    draws = spencer.quantities(parameters) | {
        name: draws_of(posterior, name) for name in ("expected_runs", "call_value")
    }
    factors = {name: rows["widening"].to_numpy() for name, rows in widenings.sort_values("element").groupby("quantity")}

    def summarized(rows: pd.DataFrame, *names: str) -> pd.DataFrame:
        for name in names:
            ends = widened(draws[name], factors.get(name, 1.0)).clip(*_RANGES.get(name, (-np.inf, np.inf)))
            rows[name], (rows[f"{name}_low"], rows[f"{name}_high"]) = draws[name].mean(axis=1), ends
        return rows

    cells = pd.DataFrame(CELLS, columns=["bases", "outs", "balls", "strikes"])
    cells["run_values_fit"] = posterior["run_values_fit"].iloc[0]
    outcomes = [(*state, "any") for state in STATES] + [(*state, outcome) for state in STATES for outcome in OUTCOMES]
    return (
        summarized(
            cells, "take_expected_runs", "called_ball_change", "called_strike_change", "expected_runs", "call_value"
        ),
        summarized(pd.DataFrame(outcomes, columns=["bases", "outs", "plate_outcome"]), "outcome_expected_runs"),
        summarized(pd.DataFrame(COUNTS, columns=["balls", "strikes"]), "p_strike", "p_strikeout"),
    )


def win_probabilities(moves: pd.DataFrame, season: int) -> pd.DataFrame:
    return pd.concat(
        half.rows(home_win_probability=1 - each.chance if half.is_top else each.chance, call_value_wins=each.call_value)
        for half, each in winning.stakes(Chain.of(moves), season).items()
    )
