"""The chance that an average umpire gets a call right: the network's baseline plus a term that follows time."""

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.expected_accuracy import call_network

WINDOW_DAYS = 30
# The prior standard deviation of the league's shift in log-odds.
SHIFT_SD = 0.1


def league_shift(day: np.ndarray, is_evidence: np.ndarray, was_right: np.ndarray, log_odds: Floats) -> Floats:
    """Each call's shift in the log-odds of being right: one shrunken Newton step on the 30 days before its own."""
    chance = scipy.special.expit(log_odds)
    days = day.max(initial=0) + 1

    def over_earlier_days(values: Floats) -> Floats:
        daily = np.bincount(day[is_evidence], values[is_evidence], minlength=days)
        return np.array([daily[max(0, today - WINDOW_DAYS) : today].sum() for today in range(days)])

    shift = over_earlier_days(was_right - chance) / (over_earlier_days(chance * (1 - chance)) + SHIFT_SD**-2)
    return shift[day]


def expectations(calls: pd.DataFrame, networks: pd.DataFrame) -> pd.DataFrame:
    """For each graded call, an average umpire's chance of calling it a strike and of being right."""
    strike_log_odds = call_network.strike_log_odds(calls, networks)
    # A call within the tolerance is right either way, so it has no direction and says nothing of accuracy.
    direction = (calls["correct_call"] == "strike").to_numpy(float) - (calls["correct_call"] == "ball").to_numpy(float)
    shift = league_shift(
        pd.to_datetime(calls["game_date"]).dt.day_of_year.to_numpy(dtype=int),
        is_evidence=calls["in_season_totals"].to_numpy(dtype=bool) & (direction != 0),
        was_right=~calls["is_incorrect"].to_numpy(dtype=bool),
        log_odds=direction * strike_log_odds,
    )
    strike_log_odds += direction * shift
    return calls[["game_pk", "call_number"]].assign(
        called_strike_probability=scipy.special.expit(strike_log_odds).round(6),
        correct_call_probability=np.where(direction == 0, 1, scipy.special.expit(direction * strike_log_odds)).round(6),
        expected_accuracy_fit=networks["expected_accuracy_fit"].iloc[0],
    )
