"""The model of all pitches, which prices missed calls: its data, and the call values that follow from it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.half_inning import AFTER_CALL
from umpire_pipeline.baseball.situations import CELLS, COUNTS, STATES, after_hit, after_walk, state_index
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.run_values.sampler import Problem
from umpire_pipeline.run_values.tallies import totals

# A pitch's results. As kinds of move, BALL and STRIKE stand for ball four and strike three.
BALL, STRIKE, IN_PLAY_OUT, SINGLE, EXTRA_BASES, HOME_RUN, HIT_BATTER = RESULTS = range(7)
BETWEEN_PITCHES = len(RESULTS)
_RESULT_OF = {
    "ball": BALL,
    "walk": BALL,
    "strike": STRIKE,
    "strikeout": STRIKE,
    "other": IN_PLAY_OUT,
    "in_play": IN_PLAY_OUT,
    "single": SINGLE,
    "double": EXTRA_BASES,
    "triple": EXTRA_BASES,
    "home_run": HOME_RUN,
    "hit_by_pitch": HIT_BATTER,
}


def _prior_moves() -> Iterator[tuple[int, int, int, int, float]]:
    """Kind, from, to, runs and weight, in plays seen: what runners usually do, for states with few plays."""
    for state, (bases, outs) in enumerate(STATES):
        forced = after_walk(bases)
        plays = [
            (BALL, forced, outs, 4.0),
            (HIT_BATTER, forced, outs, 4.0),
            (STRIKE, (bases, 0), outs + 1, 4.0),
            (IN_PLAY_OUT, (bases, 0), outs + 1, 1.0),
            (SINGLE, after_hit(bases, 1), outs, 1.0),
            (EXTRA_BASES, after_hit(bases, 2), outs, 2.0),
            (HOME_RUN, after_hit(bases, 4), outs, 4.0),
            (BETWEEN_PITCHES, (bases, 0), outs, 20.0),
        ]
        moved_up, scored = after_hit(bases, 1)
        plays.append((IN_PLAY_OUT, ("-" + moved_up[1:], scored if outs < 2 else 0), outs + 1, 1.0))
        moved_up, scored = after_hit(bases, 2)
        plays.append((SINGLE, ("1-" + moved_up[2], scored), outs, 1.0))
        for kind, (next_bases, runs), next_outs, weight in plays:
            yield kind, state, state_index(next_bases, next_outs), runs, weight


def _with_results(tallies: pd.DataFrame) -> pd.DataFrame:
    pitches = tallies[tallies["tally_result"] != "foul"]
    return pitches.assign(result=pitches["tally_result"].map(_RESULT_OF))


def _move_weights(pitches: pd.DataFrame) -> pd.DataFrame:
    """The Dirichlet posterior of each kind of move from each state: the prior's plays and those that were seen."""
    keys = ["kind", "state", "next_state", "runs_on_move"]
    seen = pitches.assign(
        kind=pitches["result"].mask(pitches["tally_result"].isin(["ball", "strike"]), BETWEEN_PITCHES)
    )
    prior = pd.DataFrame(_prior_moves(), columns=[*keys, "pitches"])
    return pd.concat([seen[seen["next_state"] >= 0], prior]).groupby(keys, as_index=False)["pitches"].sum()


def problem(tallies: pd.DataFrame) -> Problem:
    pitches = _with_results(tallies)
    results = totals(pitches, {"state": len(STATES), "count": len(COUNTS), "result": len(RESULTS)})
    moves = _move_weights(pitches)
    data = {
        "K": len(RESULTS),
        "count_results": results.sum(axis=0),
        "state_results": results.sum(axis=1),
        "pitches": results.sum(axis=2),
        "M": len(moves),
        "move_kind": moves["kind"].to_numpy() + 1,
        "move_from": moves["state"].to_numpy() + 1,
        "move_to": moves["next_state"].to_numpy() + 1,
        "move_runs": moves["runs_on_move"].to_numpy(),
        "move_weight": moves["pitches"].to_numpy(),
    }
    start = {
        "odds_raw": np.zeros((len(COUNTS), len(RESULTS) - 1)),
        "shift_raw": np.zeros((len(STATES) - 1, len(RESULTS) - 1)),
        "spread": np.full(len(RESULTS) - 1, 0.08),
    }
    return Problem("pitch_chain", data, start, kept=("expected_runs", "count_odds", "state_odds"))


def mean_moves(tallies: pd.DataFrame, count_odds: Floats, state_odds: Floats) -> pd.DataFrame:
    """The chain at its posterior mean, as rows of `pitch_moves`. The odds have the shape (elements, draws)."""
    pitches = _with_results(tallies)
    by_count, by_state = (
        count_odds.mean(axis=1).reshape(len(COUNTS), -1),
        state_odds.mean(axis=1).reshape(len(STATES), -1),
    )
    odds = np.insert(by_state[:, None] * by_count, BALL, 1, axis=2)
    chances = odds / odds.sum(axis=2, keepdims=True)
    cells = pd.DataFrame(np.ndindex(chances.shape), columns=["state", "count", "result"])
    cells["chance_of_result"] = chances.ravel()
    balls, strikes = np.divmod(cells["count"], 3)
    step = np.select([(cells["result"] == BALL) & (balls < 3), (cells["result"] == STRIKE) & (strikes < 2)], [3, 1])
    cells["kind"] = cells["result"].mask(step > 0, BETWEEN_PITCHES)
    cells["next_count"] = np.where(step > 0, cells["count"] + step, 0)
    cells = cells.join(_share_taken(pitches), on=["count", "result"])

    weights = _move_weights(pitches)
    weights["share"] = weights["pitches"] / weights.groupby(["kind", "state"])["pitches"].transform("sum")
    moves = cells.merge(weights, on=["kind", "state"])
    chance = moves["chance_of_result"] * moves["share"]
    called = chance * moves["share_taken"].fillna(0)
    return (
        pd.DataFrame(
            {
                "cell": moves["state"] * len(COUNTS) + moves["count"],
                "next_cell": np.minimum(moves["next_state"] * len(COUNTS) + moves["next_count"], len(CELLS)),
                "runs_on_move": moves["runs_on_move"],
                "chance": chance,
                "chance_as_called_ball": called * (moves["result"] == BALL),
                "chance_as_called_strike": called * (moves["result"] == STRIKE),
                "chance_as_strike": chance * (moves["result"] == STRIKE),
            }
        )
        .groupby(["cell", "next_cell", "runs_on_move"], as_index=False)
        .sum()
    )


def _share_taken(pitches: pd.DataFrame) -> pd.Series:
    """For each count and result, the share that were calls."""
    sums = (
        pitches.assign(taken=pitches["pitches"] * pitches["is_take"])
        .groupby(["count", "result"])[["taken", "pitches"]]
        .sum()
    )
    return (sums["taken"] / sums["pitches"]).rename("share_taken")


def call_values(expected_runs: Floats) -> Floats:
    """Expected runs after a ball less those after a strike. Both arrays have the shape (288, draws)."""
    with_end = np.append(expected_runs, np.zeros((1, expected_runs.shape[1])), axis=0)
    (ball_cell, ball_runs), (strike_cell, _) = AFTER_CALL[False], AFTER_CALL[True]
    return with_end[ball_cell] + ball_runs[:, None] - with_end[strike_cell]
