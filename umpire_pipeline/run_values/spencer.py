"""Spencer's model of takes: its data, and the tables that follow from its draws."""

from collections.abc import Mapping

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
_BY_OUTCOME = {"state": len(STATES), "outcome": len(OUTCOMES)}
_BY_COUNT = {"state": len(STATES), "count": len(COUNTS)}


def _turns_and_takes(tallies: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    tallies = tallies.assign(runs=tallies["pitches"] * tallies["runs_to_end"])
    turns = tallies.assign(outcome=tallies["tally_result"].map(_OUTCOME_OF)).dropna(subset="outcome")
    return turns, tallies[tallies["is_take"]]


def problem(tallies: pd.DataFrame) -> Problem:
    turns, takes = _turns_and_takes(tallies)
    most_runs = max(2, int(tallies["runs_to_end"].max()))

    def at_least(rows: pd.DataFrame) -> Floats:
        histogram = totals(rows, {"state": len(STATES), "runs_to_end": most_runs + 1})
        return histogram[:, :0:-1].cumsum(axis=1)[:, ::-1]

    outcome_n, outcome_runs = totals(turns, _BY_OUTCOME), totals(turns, _BY_OUTCOME, "runs")
    data = {
        "most_runs": most_runs,
        "outcome_n": outcome_n,
        "outcome_runs": outcome_runs,
        "state_at_least": at_least(turns),
        "take_n": totals(takes, _BY_COUNT),
        "take_runs": totals(takes, _BY_COUNT, "runs"),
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


def quantities(draws: Mapping[str, Floats]) -> dict[str, Floats]:
    """The draws of each column of his tables, by its name."""
    take, ball, strike = take_values(draws["mu_outcome"], draws["p_strike"])
    return {
        "take_expected_runs": take,
        "called_ball_change": ball,
        "called_strike_change": strike,
        "outcome_expected_runs": np.concatenate([draws["mu_state"], draws["mu_outcome"]]),
        "p_strike": draws["p_strike"],
        "p_strikeout": strikeout_chances(draws["p_strike"]),
    }


def widenings(tallies: pd.DataFrame, draws: Mapping[str, Floats]) -> pd.DataFrame:
    """The rows of `interval_widenings`, by the infinitesimal jackknife over groups of whole games.

    To first order, leaving a group out moves an estimate by its posterior covariance with that group's log likelihood.
    """
    turns, takes = _turns_and_takes(tallies)
    derived, groups = quantities(draws), {"game_group": int(tallies["game_group"].max()) + 1}
    phi, phi_take = draws["phi"].mean(axis=1, keepdims=True), draws["phi_take"].mean()

    def log_likelihoods(rows: pd.DataFrame, cells: dict[str, int], mu: Floats, phi: Floats) -> Floats:
        n, runs = (totals(rows, groups | cells, of).reshape(-1, len(mu)) for of in ("pitches", "runs"))
        return runs @ (np.log(mu) - np.log1p(mu / phi)) - n @ (phi * np.log1p(mu / phi))

    by_group = (
        log_likelihoods(turns, {"state": len(STATES)}, draws["mu_state"], phi)
        + log_likelihoods(turns, _BY_OUTCOME, draws["mu_outcome"], phi.repeat(len(OUTCOMES), axis=0))
        + log_likelihoods(takes, _BY_COUNT, derived["take_expected_runs"], phi_take)
    )[np.unique(tallies["game_group"])]
    by_group -= by_group.mean(axis=1, keepdims=True)
    rows = []
    for name, values in derived.items():
        influences = (values - values.mean(axis=1, keepdims=True)) @ by_group.T / values.shape[1]
        error = influences.std(axis=1) * np.sqrt(len(by_group))
        # Where the prior holds an estimate steady, its own doubt is the larger.
        rows += [
            (name, element, each) for element, each in enumerate((error / values.std(axis=1)).clip(min=1).round(3))
        ]
    return pd.DataFrame(rows, columns=["quantity", "element", "widening"])
