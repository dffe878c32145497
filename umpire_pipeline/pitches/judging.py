"""Was the call right?"""

from itertools import product

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import rules, zone
from umpire_pipeline.baseball.zone import BALL_RADIUS_IN, INCHES_PER_FOOT, PLATE_HALF_WIDTH_IN, Floats
from umpire_pipeline.pitches.parameters import Tolerance

# Beyond this many standard deviations from the edge, tracking error cannot change the answer.
_CERTAIN_BEYOND_SIGMAS = 8


def exact_strike_probability(
    plate_x: Floats, plate_z: Floats, sz_top: Floats, sz_bot: Floats, sigma_in: float
) -> Floats:
    """The chance that the ball touched the zone, given normal error on each axis.

    The places where it touches form a rounded rectangle: a cross of rectangles, whose chances are products of
    normal ones, and four quarter discs, which are integrated.
    """
    ndtr, radius = scipy.special.ndtr, BALL_RADIUS_IN / sigma_in
    across = [(side * plate_x * INCHES_PER_FOOT - PLATE_HALF_WIDTH_IN) / sigma_in for side in (-1, 1)]
    along = [beyond * INCHES_PER_FOOT / sigma_in for beyond in (plate_z - sz_top, sz_bot - plate_z)]

    def within(beyond: list[Floats], margin: float) -> Floats:
        return ndtr(margin - beyond[0]) - ndtr(beyond[1] - margin)

    inner_x, inner_z = within(across, 0), within(along, 0)
    chance = inner_x * within(along, radius) + (within(across, radius) - inner_x) * inner_z

    nodes, weights = np.polynomial.legendre.leggauss(int(np.clip(6 * radius, 24, 1000)))
    angle = (nodes + 1) * np.pi / 4
    width, height = radius * np.sin(angle), radius * np.cos(angle)
    for x, z in product(across, along):
        near = np.hypot(x, z) < radius + _CERTAIN_BEYOND_SIGMAS
        density = np.exp(-0.5 * (width - x[near, None]) ** 2) / np.sqrt(2 * np.pi)
        column = ndtr(height - z[near, None]) - ndtr(-z[near, None])
        chance[near] += (density * column * height * weights).sum(axis=1) * np.pi / 4
    return chance.clip(0, 1)


def simulated_strike_probability(
    plate_x: Floats,
    plate_z: Floats,
    sz_top: Floats,
    sz_bot: Floats,
    sigma_in: float,
    draws: int,
    rng: np.random.Generator,
) -> Floats:
    """The same chance by UmpScorecards' method: the share of simulated true locations that touch the zone."""
    error_x, error_z = rng.normal(0, sigma_in / INCHES_PER_FOOT, (2, draws, len(plate_x)))
    return (zone.edge_distance_in(plate_x + error_x, plate_z + error_z, sz_top, sz_bot) <= 0).mean(axis=0)


def _strike_probability(game_pk: pd.Series, location: list[Floats], tolerance: Tolerance) -> Floats:
    if not tolerance.simulate:
        x, z, top, bottom = location
        return exact_strike_probability(x, z, top, bottom, tolerance.sigma_in)
    chance = np.empty(len(game_pk))
    # Each game has its own stream, so that a new game changes no other's verdicts.
    for game, rows in game_pk.groupby(game_pk).indices.items():
        x, z, top, bottom = (axis[rows] for axis in location)
        rng = np.random.default_rng([tolerance.seed, game])
        chance[rows] = simulated_strike_probability(
            x, z, top, bottom, tolerance.sigma_in, tolerance.simulation_draws, rng
        )
    return chance


def judge(calls: pd.DataFrame, tolerance: Tolerance) -> pd.DataFrame:
    """Add each call's distance from the zone and its verdict, or the reason why it has none."""
    x, z, top, bottom = (calls[name].to_numpy(dtype=float) for name in ("plate_x", "plate_z", "sz_top", "sz_bot"))
    is_tracked = np.isfinite(x + z) & (top > bottom)
    top = np.where(is_tracked, top, np.nan)
    distance = zone.edge_distance_in(x, z, top, bottom)
    own_call, overturned = (calls[name].astype("boolean") for name in ("is_called_strike", "is_overturned"))
    called_strike = own_call.fillna(False).to_numpy(dtype=bool)

    # On a challenged pitch the ruling is the truth.
    ruling = called_strike != overturned.fillna(False).to_numpy(dtype=bool)
    in_zone = np.where(overturned.notna(), ruling, distance <= 0)
    chance = in_zone.astype(float)
    uncertain = (calls["zone_rule"] == rules.TOLERANCE_RULE).to_numpy(dtype=bool) & (
        np.abs(distance) < _CERTAIN_BEYOND_SIGMAS * tolerance.sigma_in
    )
    location = [axis[uncertain] for axis in (x, z, top, bottom)]
    chance[uncertain] = _strike_probability(calls["game_pk"][uncertain], location, tolerance)
    is_strike, is_ball = chance > tolerance.threshold, 1 - chance > tolerance.threshold

    reason = pd.Series(None, calls.index, dtype="str").case_when(
        [
            (~is_tracked, "untracked"),
            (own_call.isna(), "challenges unknown"),
            (called_strike & (distance > rules.SUSPECT_BEYOND_IN), "suspect"),
        ]
    )

    def if_graded(values: np.ndarray, dtype: str) -> pd.Series:
        return pd.Series(values, calls.index, dtype=dtype).where(reason.isna())

    return calls.assign(
        ungraded_reason=reason,
        is_lob=calls["release_speed"] < rules.LOB_UNDER_MPH,
        scaled_z=zone.scaled_height(z, top, bottom),
        edge_distance_in=distance,
        strike_probability=if_graded(chance, "float64"),
        correct_call=if_graded(np.select([is_strike, is_ball], ["strike", "ball"], "either"), "str"),
        is_incorrect=if_graded(np.where(called_strike, is_ball, is_strike), "boolean"),
        is_incorrect_no_tolerance=if_graded(called_strike != in_zone, "boolean"),
    )
