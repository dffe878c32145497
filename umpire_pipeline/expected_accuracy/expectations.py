"""The chance that an average umpire gets a call right: the network's baseline, plus terms for the park and the time."""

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


def expectations(calls: pd.DataFrame, networks: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `call_expectations` and of `game_parks`."""
    calls = calls.assign(day=pd.to_datetime(calls["game_date"]).dt.day_of_year)
    strike_log_odds = call_network.strike_log_odds(calls, networks)
    close = close_calls(calls, networks, strike_log_odds)
    offsets = parks.known_offsets(close.dropna(subset="park"))
    for axis in "xz":
        offset = close["game_pk"].map(offsets.set_index("game_pk")[f"known_offset_{axis}_in"]).fillna(0)
        strike_log_odds[close.index] -= offset * close[f"slope_{axis}"]
    # A call within the tolerance is right either way, so it has no direction and says nothing of accuracy.
    direction = (calls["correct_call"] == "strike").to_numpy(float) - (calls["correct_call"] == "ball").to_numpy(float)
    shift = league_shift(
        calls["day"].to_numpy(dtype=int),
        is_evidence=calls["in_season_totals"].to_numpy(dtype=bool) & (direction != 0),
        was_right=~calls["is_incorrect"].to_numpy(dtype=bool),
        log_odds=direction * strike_log_odds,
    )
    strike_log_odds += direction * shift
    expected = calls[["game_pk", "call_number"]].assign(
        called_strike_probability=scipy.special.expit(strike_log_odds).round(6),
        correct_call_probability=np.where(direction == 0, 1, scipy.special.expit(direction * strike_log_odds)).round(6),
        expected_accuracy_fit=networks["expected_accuracy_fit"].iloc[0],
    )
    return expected.join(close[["network_log_odds", "slope_x", "slope_z"]]), offsets
