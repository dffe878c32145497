"""Spencer's model of takes: its data, and the tables that follow from its draws."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.situations import COUNTS, OUTCOMES, STATES, count_index
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.run_values.sampler import Problem
from umpire_pipeline.run_values.tallies import totals

WALK, STRIKEOUT = OUTCOMES.index("walk"), OUTCOMES.index("strikeout")
_OUTCOME_OF = {name: index for index, name in enumerate(OUTCOMES)} | dict.fromkeys(
    ("hit_by_pitch", "in_play"), OUTCOMES.index("other")
)


def problem(tallies: pd.DataFrame) -> Problem:
    tallies = tallies.assign(runs=tallies["pitches"] * tallies["runs_to_end"])
    turns = tallies.assign(outcome=tallies["tally_result"].map(_OUTCOME_OF)).dropna(subset="outcome")
    takes = tallies[tallies["is_take"]]
    most_runs = max(2, int(tallies["runs_to_end"].max()))
    by_outcome = {"state": len(STATES), "outcome": len(OUTCOMES)}
    by_count = {"state": len(STATES), "count": len(COUNTS)}

    def at_least(rows: pd.DataFrame) -> Floats:
        histogram = totals(rows, {"state": len(STATES), "runs_to_end": most_runs + 1})
        return histogram[:, :0:-1].cumsum(axis=1)[:, ::-1]

    outcome_n, outcome_runs = totals(turns, by_outcome), totals(turns, by_outcome, "runs")
    data = {
        "most_runs": most_runs,
        "outcome_n": outcome_n,
        "outcome_runs": outcome_runs,
        "state_at_least": at_least(turns),
        "take_n": totals(takes, by_count),
        "take_runs": totals(takes, by_count, "runs"),
        "take_at_least": at_least(takes).sum(axis=0),
    }
    strikes = takes.assign(is_strike=takes["tally_result"].isin(["strike", "strikeout"]))
    by_call = totals(strikes, {"count": len(COUNTS), "is_strike": 2})
    start = {
        "mu_state": (outcome_runs.sum(axis=1) + 1) / (outcome_n.sum(axis=1) + 1),
        "mu_outcome": (outcome_runs + 1) / (outcome_n + 1),
        "lambda": np.ones(len(OUTCOMES)),
        "p_strike": (by_call[:, 1] + 1) / (by_call.sum(axis=1) + 2),
        "phi": np.ones(len(STATES)),
        "phi_take": 1.0,
    }
    return Problem("spencer", data, start, kept=tuple(start), is_correlated=True)


def strikeout_chances(p_strike: Floats) -> Floats:
    """Spencer's K at each count, from his pi. Both have the shape (counts, draws)."""
    chance = np.empty_like(p_strike)
    for balls, strikes in reversed(COUNTS):
        after_strike = 1 if strikes == 2 else chance[count_index(balls, strikes + 1)]
        after_ball = 0 if balls == 3 else chance[count_index(balls + 1, strikes)]
        here = count_index(balls, strikes)
        chance[here] = p_strike[here] * after_strike + (1 - p_strike[here]) * after_ball
    return chance


def take_values(mu_outcome: Floats, p_strike: Floats) -> tuple[Floats, Floats, Floats]:
    """Expected runs after a take, and their change for a called ball and a called strike: (288, draws) each."""
    by_outcome = mu_outcome.reshape(len(STATES), len(OUTCOMES), 1, 1, -1)
    walk, strikeout = by_outcome[:, WALK], by_outcome[:, STRIKEOUT]
    chance = strikeout_chances(p_strike).reshape(4, 3, -1)
    now = chance * strikeout + (1 - chance) * walk
    after_ball = np.concatenate([now[:, 1:], walk.repeat(3, axis=2)], axis=1)
    after_strike = np.concatenate([now[:, :, 1:], strikeout.repeat(4, axis=1)], axis=2)
    shape = (len(STATES) * len(COUNTS), -1)
    return now.reshape(shape), (after_ball - now).reshape(shape), (after_strike - now).reshape(shape)
