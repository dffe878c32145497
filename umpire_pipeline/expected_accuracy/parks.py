"""How far each park's tracking was known to read off before each game: a Kalman filter over the earlier days.

An offset is the tracked location less the true one. Umpires see the true one, so an offset shows as a zone that
leans the same way whoever is behind the plate.
"""

from itertools import product

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats

# A filter runs for each of these. They are weighted by how well each has predicted the league's games so far.
_SPREADS_IN = (0.1, 0.2, 0.35, 0.6, 1.0)
_KEPT_AFTER_30_DAYS = (0.98, 0.85)
_UMPIRES_AND_CATCHERS_LEAN_IN = (0.25, 0.45)
# They catch half of a park's calls all year, so more games do not average their lean away.
_HOME_CATCHERS_LEAN_IN = 0.1


def known_offsets(calls: pd.DataFrame) -> pd.DataFrame:
    """The rows of `game_parks`, from close calls with their `day`, `park` and the network's log-odds and slopes."""
    chance = scipy.special.expit(calls["network_log_odds"])
    surprise, weight = calls["is_called_strike"].astype(float) - chance, chance * (1 - chance)
    games = calls.groupby("game_pk")[["day", "park", "in_season_totals"]].first()
    offsets: dict[str, Floats] = {}
    for axis in "xz":
        slope = calls[f"slope_{axis}"]
        score, information = (each.groupby(calls["game_pk"]).sum() for each in (-slope * surprise, slope**2 * weight))
        information = information.where(games["in_season_totals"], 0)
        offsets |= intervals.normal(
            f"known_offset_{axis}_in", *_filtered(games, score.to_numpy(), information.to_numpy())
        )
    return pd.DataFrame(offsets, games.index).round(4).reset_index()


def _filtered(games: pd.DataFrame, score: Floats, information: Floats) -> tuple[Floats, Floats]:
    """The mean and standard deviation of the offset before each game. A game alone reads `score / information`."""
    spread, kept, lean = np.array(list(product(_SPREADS_IN, _KEPT_AFTER_30_DAYS, _UMPIRES_AND_CATCHERS_LEAN_IN))).T
    park, parks = pd.factorize(games["park"])
    mean, variance = np.zeros((len(parks), len(spread))), np.tile(spread**2, (len(parks), 1))
    log_fit, known, last_day = np.zeros(len(spread)), np.empty((2, len(games))), games["day"].min()
    for day, today in games.groupby("day").indices.items():
        fading = kept ** ((day - last_day) / 30)
        mean, variance, last_day = fading * mean, fading**2 * variance + (1 - fading**2) * spread**2, day
        weights = scipy.special.softmax(log_fit)
        average = mean[park[today]] @ weights
        scatter = variance[park[today]] + (mean[park[today]] - average[:, None]) ** 2
        known[:, today] = average, np.sqrt(scatter @ weights + _HOME_CATCHERS_LEAN_IN**2)
        for game in today[information[today] > 0]:
            error = score[game] / information[game] - mean[park[game]]
            total = variance[park[game]] + lean**2 + 1 / information[game]
            log_fit -= (error**2 / total + np.log(total)) / 2
            gain = variance[park[game]] / total
            mean[park[game]] += gain * error
            variance[park[game]] *= 1 - gain
    return known[0], known[1]
