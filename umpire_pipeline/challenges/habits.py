"""What players do: for each side, a probit of whether a call is challenged."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import MIN_GAMES_TO_FIT
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.challenges.eyes import WRONG_BY_EDGES

SHIPPED = Path(__file__).parent / "shipped_model.json"
SIDES = {"batting": True, "fielding": False}
"""Each side, and whether the calls that go against it are strikes."""
WEIGHTS = [
    *("intercept", "per_inch", "per_log_runs", "per_log_wins", "with_one_left", "per_inning_left"),
    *("if_ends_turn", "if_would_end_turn", "at_top", "at_bottom", "at_inside", "per_surprise"),
]
MIN_CHALLENGES_A_SIDE = 100
# Before any named challenge, pitchers are taken to make one of this many of their side's.
_PITCHERS_MAKE_ONE_IN = 25
# An umpire's chances are stored to six places, so they can be 0 or 1.
_LEAST_CHANCE = 1e-6


def _wrong_by(calls: pd.DataFrame) -> Floats:
    return calls["wrong_by_in"].to_numpy(dtype=float).clip(WRONG_BY_EDGES[0], WRONG_BY_EDGES[-1])


def _features(calls: pd.DataFrame) -> Floats:
    """In the order of `WEIGHTS`."""
    runs, wins, left, outs = (
        calls[name].to_numpy(dtype=float) for name in ("call_value", "call_value_wins", "challenges_left", "outs_left")
    )
    other_call = calls["other_call_probability"].to_numpy(dtype=float).clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return np.column_stack(
        [
            *(np.ones(len(calls)), _wrong_by(calls), np.log(runs), np.log(wins + 0.001), left == 1, outs / 6),
            *(calls[name].to_numpy(dtype=float) for name in ("ends_turn", "would_end_turn")),
            *(calls["nearest_edge"] == edge for edge in ("top", "bottom", "inside")),
            scipy.special.logit(other_call),
        ]
    )


def _probit(features: Floats, outcomes: np.ndarray) -> Floats:
    """The likeliest weights, under a normal prior too wide to matter unless a feature does not vary."""
    signed, prior_precision = features * np.where(outcomes, 1, -1)[:, None], 0.1
    weights = np.zeros(features.shape[1])
    # Newton's method: the loss is convex, so it settles in about ten steps.
    for _ in range(100):
        score = signed @ weights
        pull = np.exp(-(score**2) / 2 - scipy.special.log_ndtr(score)) / np.sqrt(2 * np.pi)
        curvature = (signed.T * (pull * (pull + score))) @ signed + prior_precision * np.eye(len(weights))
        step = np.linalg.solve(curvature, pull @ signed - prior_precision * weights)
        weights += step
        if np.abs(step).max() < 1e-7:
            break
    return weights.round(5)


def _eye_noise_in(features: Floats, outcomes: np.ndarray) -> float:
    """The surprise grows with the distance and takes most of its slope, so the eye is read from a fit without it."""
    weights = _probit(np.delete(features, WEIGHTS.index("per_surprise"), axis=1), outcomes)
    return 1 / weights[WEIGHTS.index("per_inch")]


def are_enough(calls: pd.DataFrame) -> bool:
    fewest = min(calls["was_challenged"][calls["is_called_strike"] == is_strike].sum() for is_strike in SIDES.values())
    return calls["game_pk"].nunique() >= MIN_GAMES_TO_FIT and fewest >= MIN_CHALLENGES_A_SIDE


def fit(calls: pd.DataFrame) -> pd.DataFrame:
    """The rows of `challenge_model`, from those of `challenge_training`; the shipped ones, if those are too few."""
    calls = calls.sort_values(["game_pk", "call_number"])
    sides = {side: calls[calls["is_called_strike"] == is_strike] for side, is_strike in SIDES.items()}
    games = calls["game_pk"].nunique()
    if not are_enough(calls):
        shipped = pd.DataFrame(json.loads(SHIPPED.read_bytes()))
        return shipped.assign(challenge_fit=Fit(shipped["challenge_fit"][0], is_shipped=True).label)
    rows = []
    for side, own in sides.items():
        features, outcomes = _features(own), own["was_challenged"].to_numpy(dtype=bool)
        named = own["was_by_pitcher"].dropna()
        rows.append(
            {
                "challenger": side,
                **dict(zip(WEIGHTS, _probit(features, outcomes), strict=True)),
                "eye_noise_in": _eye_noise_in(features, outcomes),
                "pitchers_share": (named.sum() + 1) / (len(named) + _PITCHERS_MAKE_ONE_IN) if side == "fielding" else 0,
                "wrong_by_counts": np.histogram(_wrong_by(own), WRONG_BY_EDGES)[0].tolist(),
                "challenge_fit": Fit.on(games, calls["game_date"].min(), calls["game_date"].max()).label,
            }
        )
    return pd.DataFrame(rows)


def save_as_shipped(model: pd.DataFrame, file: Path = SHIPPED) -> None:
    file.write_text(model.to_json(orient="records") + "\n", encoding="utf-8")


def challenge_probability(calls: pd.DataFrame, model: pd.DataFrame) -> Floats:
    """Zero where no challenge is possible, and else unknown where the call is not graded."""
    weights = model.set_index("challenger").loc[np.where(calls["is_called_strike"], "batting", "fielding"), WEIGHTS]
    chance = scipy.special.ndtr((_features(calls) * weights.to_numpy(dtype=float)).sum(axis=1))
    return np.where(calls["can_challenge"], chance, 0)
