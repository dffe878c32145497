"""What follows from the posterior, as tables."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball import winning
from umpire_pipeline.baseball.half_inning import Chain
from umpire_pipeline.baseball.situations import CELLS, COUNTS, OUTCOMES, STATES
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.run_values import spencer
from umpire_pipeline.run_values.posterior import draws_of


def _summarised(rows: pd.DataFrame, **quantities: Floats) -> pd.DataFrame:
    for name, draws in quantities.items():
        rows[name] = draws.mean(axis=1)
        rows[f"{name}_low"], rows[f"{name}_high"] = np.quantile(draws, [0.05, 0.95], axis=1)
    return rows


def run_expectancy(posterior: pd.DataFrame) -> pd.DataFrame:
    take, ball, strike = spencer.take_values(draws_of(posterior, "mu_outcome"), draws_of(posterior, "p_strike"))
    cells = pd.DataFrame(CELLS, columns=["bases", "outs", "balls", "strikes"])
    return _summarised(
        cells.assign(run_values_fit=posterior["run_values_fit"].iloc[0]),
        take_expected_runs=take,
        called_ball_change=ball,
        called_strike_change=strike,
        expected_runs=draws_of(posterior, "expected_runs"),
        call_value=draws_of(posterior, "call_value"),
    )


def outcome_expectancy(posterior: pd.DataFrame) -> pd.DataFrame:
    cells = [(*state, "any") for state in STATES] + [(*state, outcome) for state in STATES for outcome in OUTCOMES]
    draws = np.concatenate([draws_of(posterior, "mu_state"), draws_of(posterior, "mu_outcome")])
    return _summarised(pd.DataFrame(cells, columns=["bases", "outs", "plate_outcome"]), outcome_expected_runs=draws)


def count_probabilities(posterior: pd.DataFrame) -> pd.DataFrame:
    p_strike = draws_of(posterior, "p_strike")
    counts = pd.DataFrame(COUNTS, columns=["balls", "strikes"])
    return _summarised(counts, p_strike=p_strike, p_strikeout=spencer.strikeout_chances(p_strike))


def win_probabilities(moves: pd.DataFrame, season: int) -> pd.DataFrame:
    return pd.concat(
        half.rows(home_win_probability=1 - each.chance if half.is_top else each.chance, call_value_wins=each.call_value)
        for half, each in winning.stakes(Chain.of(moves), season).items()
    )
