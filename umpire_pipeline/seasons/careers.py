"""An umpire's skill through a season, with his earlier seasons fading into it."""

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.rules import CARRIED_OVER_A_YEAR
from umpire_pipeline.seasons import pooling


def career_skill(games: pd.DataFrame, season: int) -> pd.DataFrame:
    """For the umpires of `season`, from their games and all others' in it and before it.

    A Kalman filter runs over the seasons for each spread between umpires, and the spread is then integrated over.
    """
    if not (games["season"] == season).any():
        return pd.DataFrame(columns=["umpire_id"], dtype=int)
    umpires = pd.Index(games["umpire_id"].unique(), name="umpire_id")
    spreads = np.linspace(0, 12 * pooling.SKILL_SPREAD, 121)[1:, None]
    log_posterior = (np.log(spreads) - spreads / pooling.SKILL_SPREAD).ravel()
    mean, variance = np.zeros((len(spreads), len(umpires))), np.tile(spreads**2, len(umpires))
    last_year = games["season"].min()
    for year, its_games in games.groupby("season"):
        kept, last_year = CARRIED_OVER_A_YEAR ** (year - last_year), year
        mean, variance = kept * mean, kept**2 * variance + (1 - kept**2) * spreads**2
        observed, noise = pooling.observed_skill(its_games)
        worked = umpires.get_indexer(observed.index)
        surprise, total = observed.to_numpy() - mean[:, worked], variance[:, worked] + noise.to_numpy()
        # Each season is measured against its own league, whose level is no umpire's doing.
        league_precision = (1 / total).sum(axis=1, keepdims=True)
        surprise -= (surprise / total).sum(axis=1, keepdims=True) / league_precision
        log_posterior -= ((surprise**2 / total + np.log(total)).sum(axis=1) + np.log(league_precision).ravel()) / 2
        gain = variance[:, worked] / total
        mean[:, worked] += gain * surprise
        variance[:, worked] = (1 - gain) * variance[:, worked] + gain**2 / league_precision
    weights = scipy.special.softmax(log_posterior)
    skill = weights @ mean
    sd = np.sqrt(weights @ (variance + (mean - skill) ** 2))
    found = pd.DataFrame(intervals.normal("career_skill", skill, sd), umpires)
    return found.assign(career_games=games["umpire_id"].value_counts()).iloc[worked].reset_index()
