"""The model of all pitches, which prices missed calls: its data, and the call values that follow from it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.situations import COUNTS, INNING_OVER, STATES, after_hit, after_walk, state_index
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


def problem(tallies: pd.DataFrame) -> Problem:
    pitches = tallies[tallies["tally_result"] != "foul"]
    pitches = pitches.assign(result=pitches["tally_result"].map(_RESULT_OF))
    results = totals(pitches, {"state": len(STATES), "count": len(COUNTS), "result": len(RESULTS)})

    keys = ["kind", "state", "next_state", "runs_on_move"]
    seen = pitches.assign(
        kind=pitches["result"].mask(pitches["tally_result"].isin(["ball", "strike"]), BETWEEN_PITCHES)
    )
    prior = pd.DataFrame(_prior_moves(), columns=[*keys, "pitches"])
    moves = pd.concat([seen[seen["next_state"] >= 0], prior]).groupby(keys, as_index=False)["pitches"].sum()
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
    return Problem("pitch_chain", data, start, kept=("expected_runs",))


def call_values(expected_runs: Floats) -> Floats:
    """Expected runs after a ball less those after a strike. Both arrays have the shape (288, draws)."""
    value = expected_runs.reshape(len(STATES), 4, 3, -1)
    new_batter = np.zeros((INNING_OVER + 1, value.shape[-1]))
    new_batter[:INNING_OVER] = value[:, 0, 0]
    after_ball, after_strike = np.roll(value, -1, axis=1), np.roll(value, -1, axis=2)
    for state, (bases, outs) in enumerate(STATES):
        forced_bases, forced_runs = after_walk(bases)
        after_ball[state, 3] = new_batter[state_index(forced_bases, outs)] + forced_runs
        after_strike[state, :, 2] = new_batter[state_index(bases, outs + 1)]
    return (after_ball - after_strike).reshape(expected_runs.shape)
