"""Follows each umpire's zone from game to game. A tendency has a part that lasts, one that drifts, and the night's own.

A Kalman filter runs for each setting of those, and the settings are weighted by how well each has predicted the
league's games so far. So nothing that is said before a day depends on that day or a later one.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.rules import FIRST_ABS_SEASON
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects.evidence import TERMS

# Before any game, each pattern's likeliest spread between umpires, and from night to night.
_LIKELY_SPREADS = {"size": 0.2, "edge": 0.25, "edge_by_hand": 0.3, "count": 0.07, "sharpness": 0.07}
_SETTINGS = pd.DataFrame(
    product((0.45, 0.7, 1, 1.4, 2.1), (0.3, 0.55, 0.85), (40, 150), (0.85, 0.97), (0.2, 0.55, 0.9)),
    columns=["spread", "lasting_share", "drift_days", "kept_a_year", "kept_across_abs"],
)
_LEAGUE_FADES_IN_DAYS = 30

PATTERNS = list(_LIKELY_SPREADS)
_PATTERN_OF = np.array([PATTERNS.index(pattern) for pattern, _ in TERMS])
_SAME_PATTERN = (_PATTERN_OF[:, None] == _PATTERN_OF).astype(float)
_LIKELY = np.array(list(_LIKELY_SPREADS.values()))[_PATTERN_OF]
_SPREAD, _LASTING_SHARE, _DRIFT_DAYS, _KEPT_A_YEAR, _KEPT_ACROSS_ABS = _SETTINGS.to_numpy().T
# By term and setting.
_LASTING, _DRIFTING = ((_LIKELY[:, None] * _SPREAD) ** 2 * share for share in (_LASTING_SHARE, 1 - _LASTING_SHARE))


@dataclass(frozen=True)
class Expected:
    """By umpire and term."""

    mean: Floats
    variance: Floats


class Tendencies:
    """Go through the days in order. Umpires are numbered from 0."""

    def __init__(self, umpires: int) -> None:
        # By umpire, term and setting: the two parts, their variances and their covariance.
        self._lasting, self._drifting, self._both = np.zeros((3, umpires, *_LASTING.shape))
        self._of_lasting, self._of_drifting = (np.tile(each, (umpires, 1, 1)) for each in (_LASTING, _DRIFTING))
        self._day, self._year = np.zeros((2, umpires), dtype=int)
        self.games = np.zeros(umpires, dtype=int)
        self._log_fit = np.tile(-2 * np.log(_SPREAD) ** 2, (len(TERMS), 1))
        # Weighted sums, and their weights.
        self._nights = np.array([_LIKELY**2, np.ones(len(TERMS))])
        self._league, self._league_day = np.zeros((2, len(TERMS))), 0

    @property
    def _weights(self) -> Floats:
        return scipy.special.softmax(self._log_fit, axis=1)

    @property
    def _night_variance(self) -> Floats:
        return (self._nights[0] / self._nights[1]).clip(min=0)

    def _age(self, umpires: np.ndarray, day: pd.Timestamp) -> None:
        since = self._year[umpires, None, None]
        drift = np.exp((self._day[umpires, None, None] - day.toordinal()) / _DRIFT_DAYS)
        self._drifting[umpires] *= drift
        self._of_drifting[umpires] = drift**2 * self._of_drifting[umpires] + (1 - drift**2) * _DRIFTING
        self._both[umpires] *= drift
        if (since < day.year).any():
            crosses = (since < FIRST_ABS_SEASON) & (day.year >= FIRST_ABS_SEASON)
            kept = _KEPT_A_YEAR ** (day.year - since) * np.where(crosses, _KEPT_ACROSS_ABS, 1)
            self._lasting[umpires] *= kept
            self._of_lasting[umpires] = kept**2 * self._of_lasting[umpires] + (1 - kept**2) * _LASTING
            self._both[umpires] *= kept
        self._day[umpires], self._year[umpires] = day.toordinal(), day.year

    def _sum(self, umpires: np.ndarray) -> tuple[Floats, Floats]:
        variance = self._of_lasting[umpires] + self._of_drifting[umpires] + 2 * self._both[umpires]
        return self._lasting[umpires] + self._drifting[umpires], variance

    def expect(self, umpires: np.ndarray, day: pd.Timestamp) -> Expected:
        self._age(np.unique(umpires), day)
        (means, variances), weights = self._sum(umpires), self._weights
        mean = (means * weights).sum(axis=2)
        return Expected(mean, ((variances + (means - mean[:, :, None]) ** 2) * weights).sum(axis=2))

    def learn(self, umpires: np.ndarray, day: pd.Timestamp, observed: Floats, precision: Floats) -> None:
        """From one game each of different umpires."""
        expected = self.expect(umpires, day)
        # Whatever the whole league has been doing lately is no umpire's doing.
        self._league *= np.exp((self._league_day - day.toordinal()) / _LEAGUE_FADES_IN_DAYS)
        level, self._league_day = self._league[0] / (self._league[1] + _LIKELY**-2), day.toordinal()
        is_known = precision > 0
        sampling = 1 / np.where(is_known, precision, 1)
        noise = sampling + self._night_variance

        means, variances = self._sum(umpires)
        total = variances + noise[:, :, None]
        error, trust = (observed - level)[:, :, None] - means, is_known[:, :, None] / total
        self._log_fit -= _SAME_PATTERN @ (error**2 * trust + is_known[:, :, None] * np.log(total)).sum(axis=0) / 2
        with_lasting, with_drifting = (
            each[umpires] + self._both[umpires] for each in (self._of_lasting, self._of_drifting)
        )
        self._lasting[umpires] += with_lasting * trust * error
        self._drifting[umpires] += with_drifting * trust * error
        self._of_lasting[umpires] -= with_lasting**2 * trust
        self._of_drifting[umpires] -= with_drifting**2 * trust
        self._both[umpires] -= with_lasting * with_drifting * trust
        self.games[umpires] += 1

        missed_by, weight = observed - expected.mean, is_known / (expected.variance + noise)
        self._league += [(weight * missed_by).sum(axis=0), weight.sum(axis=0)]
        unexplained, weight = (missed_by - level) ** 2 - expected.variance - sampling, (weight * _LIKELY**2) ** 2
        self._nights += np.array([(weight * unexplained).sum(axis=0), weight.sum(axis=0)]) @ _SAME_PATTERN

    def settings(self) -> pd.DataFrame:
        """The rows of `tendency_drift`."""
        weights = self._weights
        by_term = pd.DataFrame(weights @ _SETTINGS.to_numpy(), columns=_SETTINGS.columns).assign(
            pattern=[pattern for pattern, _ in TERMS],
            lasting_spread=np.sqrt((weights * _LASTING).sum(axis=1)),
            drifting_spread=np.sqrt((weights * _DRIFTING).sum(axis=1)),
            nightly_spread=np.sqrt(self._night_variance),
        )
        return by_term.drop_duplicates("pattern").round(4)
