"""The chance that a typical umpire gets a call right: the network's baseline, plus terms for the park and the time."""

from functools import partial

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import INCHES_PER_FOOT, Floats
from umpire_pipeline.expected_accuracy import call_network, parks

WINDOW_DAYS = 30
# The prior standard deviation of the league's shift in log-odds.
SHIFT_SD = 0.1
# Beyond these log-odds, no umpire, catcher or park changes the call.
CERTAIN_BEYOND = 7


def league_shift(day: np.ndarray, is_evidence: np.ndarray, was_right: np.ndarray, log_odds: Floats) -> Floats:
    """Each call's shift in the log-odds of being right: one shrunken Newton step on the 30 days before its own."""
    chance = scipy.special.expit(log_odds)
    days = day.max(initial=0) + 1

    def over_earlier_days(values: Floats) -> Floats:
        daily = np.bincount(day[is_evidence], values[is_evidence], minlength=days)
        return np.array([daily[max(0, today - WINDOW_DAYS) : today].sum() for today in range(days)])

    shift = over_earlier_days(was_right - chance) / (over_earlier_days(chance * (1 - chance)) + SHIFT_SD**-2)
    return shift[day]


def close_calls(calls: pd.DataFrame, networks: pd.DataFrame, log_odds: Floats) -> pd.DataFrame:
    """Those that could go either way, with the network's log-odds and their slope across an inch on each axis."""
    close = calls.assign(network_log_odds=log_odds.round(4))[np.abs(log_odds) < CERTAIN_BEYOND]
    moved = [
        close.assign(**{axis: close[axis] + inches / INCHES_PER_FOOT})
        for axis in ("plate_x", "plate_z")
        for inches in (0.5, -0.5)
    ]
    right, left, up, down = parallel.each_in_threads(partial(call_network.strike_log_odds, networks=networks), moved)
    return close.assign(slope_x=(right - left).round(4), slope_z=(up - down).round(4))


def by_the_network(calls: pd.DataFrame, networks: pd.DataFrame) -> pd.DataFrame:
    """The rows of `network_calls`."""
    log_odds = call_network.strike_log_odds(calls, networks)
    scored = calls.assign(strike_log_odds=log_odds, expected_accuracy_fit=networks["expected_accuracy_fit"].iloc[0])
    return scored.join(close_calls(calls, networks, log_odds)[["network_log_odds", "slope_x", "slope_z"]])


def _allowing_for_parks(calls: pd.DataFrame, offsets: pd.DataFrame) -> Floats:
    known = offsets.set_index("game_pk")
    moves = (
        (calls["game_pk"].map(known[f"known_offset_{axis}_in"]) * calls[f"slope_{axis}"]).fillna(0) for axis in "xz"
    )
    return (calls["strike_log_odds"] - sum(moves)).to_numpy(dtype=float)


def known_before_each_game(calls: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `game_parks` and of `game_shifts`."""
    offsets, direction = parks.known_offsets(calls.dropna(subset="park")), calls["direction"].to_numpy()
    shift = league_shift(
        calls["day"].to_numpy(dtype=int),
        is_evidence=calls["in_season_totals"].to_numpy(dtype=bool) & (direction != 0),
        was_right=calls["is_called_strike"].to_numpy(dtype=bool) == (direction > 0),
        log_odds=direction * _allowing_for_parks(calls, offsets),
    )
    return offsets, calls[["game_pk"]].assign(league_shift=shift).drop_duplicates("game_pk")


def of_calls(calls: pd.DataFrame, offsets: pd.DataFrame, shifts: pd.DataFrame) -> pd.DataFrame:
    """The rows of `call_expectations`."""
    direction, shift = calls["direction"].to_numpy(), calls["game_pk"].map(shifts.set_index("game_pk")["league_shift"])
    log_odds = _allowing_for_parks(calls, offsets) + direction * shift.to_numpy(dtype=float)
    return calls.assign(
        called_strike_probability=scipy.special.expit(log_odds).round(6),
        correct_call_probability=np.where(direction == 0, 1, scipy.special.expit(direction * log_odds)).round(6),
    )
