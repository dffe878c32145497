"""Logistic regression with crossed, partially pooled effects, by Laplace's method.

The spreads are estimated one party at a time, which is quick. Given them, the coefficients and their covariance are
found with all parties together, since a catcher is hard to tell from the pitchers whom he always catches.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import scipy
from threadpoolctl import threadpool_limits

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects.design import Effect
from umpire_pipeline.effects.tables import MAX_LAST_STEP

_ROUNDS, _SWEEPS_A_ROUND, _MOST_STEPS = 3, 6, 100
_WEIGHTS_MAY_DRIFT = 0.02
_CALLS_A_TASK = 50_000
# A pattern's likely spread counts as much as this many members who are measured exactly.
_WEIGHT_OF_LIKELY_SPREAD = 2

Spreads = Mapping[tuple[str, str], float]
"""By party and pattern. One that is not there has its likely value."""


@dataclass(frozen=True)
class Estimate:
    mean: Floats
    """By member and term."""
    prior_covariance: Floats
    """Of one member's terms."""
    covariance: Floats
    """Of all the terms of all members. Empty for a party that is only allowed for."""


@dataclass(frozen=True)
class Fitted:
    estimates: dict[str, Estimate]
    log_odds: Floats
    last_step: float


@dataclass
class Party:
    effect: Effect
    mean: Floats
    spreads: dict[str, float]

    @classmethod
    def at_start(cls, effect: Effect, party: str, known: Spreads) -> Self:
        spreads = {name: known.get((party, name), pattern.likely_spread) for name, pattern in effect.patterns.items()}
        return cls(effect, np.zeros((len(effect.members), effect.terms)), spreads)

    @property
    def prior_covariance(self) -> Floats:
        parts = (
            self.spreads[name] ** 2 * each.loadings @ each.loadings.T for name, each in self.effect.patterns.items()
        )
        return sum(parts, np.zeros(()))

    def information(self, weights: Floats) -> Floats:
        """By member, term and term. No call has two members of one party."""
        pairs, terms = _weighted_products(self.effect.matrix, weights).tocoo(), self.effect.terms
        blocks = np.zeros((len(self.effect.members), terms, terms))
        blocks[pairs.row // terms, pairs.row % terms, pairs.col % terms] = pairs.data
        return blocks

    def improve(self, information: Floats, residuals: Floats, with_spreads: bool) -> Floats:
        """Solve for the coefficients. Returns the change in log-odds."""
        precision = np.linalg.inv(self.prior_covariance)
        covariance = np.linalg.inv(information + precision)
        gradient = (residuals @ self.effect.matrix).reshape(self.mean.shape) - self.mean @ precision
        step = np.einsum("mij,mj->mi", covariance, gradient)
        self.mean = self.mean + step
        if with_spreads:
            self._update_spreads(precision, covariance)
        return self.effect.matrix @ step.ravel()

    def _update_spreads(self, precision: np.ndarray, covariance: np.ndarray) -> None:
        """By MacKay's rule."""
        learned = len(self.mean) * precision - precision @ covariance.sum(axis=0) @ precision
        for name, pattern in self.effect.patterns.items():
            variance, loadings = self.spreads[name] ** 2, pattern.loadings
            squares = variance**2 * ((self.mean @ precision @ loadings) ** 2).sum()
            measured = variance * np.trace(loadings.T @ learned @ loadings)
            squares += _WEIGHT_OF_LIKELY_SPREAD * pattern.likely_spread**2
            self.spreads[name] = float(np.sqrt(squares / (measured + _WEIGHT_OF_LIKELY_SPREAD)))


def _weighted_products(matrix: "scipy.sparse.csr_array", weights: Floats) -> "scipy.sparse.csr_array":
    weighted = matrix.copy()
    weighted.data *= weights.repeat(np.diff(matrix.indptr))
    return matrix.T.tocsr() @ weighted


def log_loss(log_odds: Floats, outcomes: np.ndarray) -> float:
    """The total, not the mean."""
    return float(np.logaddexp(0, np.where(outcomes, -log_odds, log_odds)).sum())


def estimate_spreads(effects: Mapping[str, Effect], offset: Floats, outcomes: np.ndarray) -> dict[str, Party]:
    parties = {name: Party.at_start(effect, name, {}) for name, effect in effects.items()}
    _sweep(list(parties.values()), offset, outcomes, with_spreads=True)
    return parties


def fit(
    effects: Mapping[str, Effect], spreads: Spreads, offset: Floats, outcomes: np.ndarray, only_allowed_for: int
) -> Fitted:
    """`offset` is in log-odds. The first `only_allowed_for` parties get no covariance."""
    parties = {name: Party.at_start(effect, name, spreads) for name, effect in effects.items()}
    _sweep(list(parties.values()), offset, outcomes, with_spreads=False)
    matrix = scipy.sparse.hstack([effect.matrix for effect in effects.values()], format="csr")
    prior = scipy.sparse.block_diag(
        [
            scipy.sparse.kron(scipy.sparse.eye_array(len(each.mean)), np.linalg.inv(each.prior_covariance))
            for each in parties.values()
        ],
        format="csr",
    )
    start = np.concatenate([each.mean.ravel() for each in parties.values()])
    mode, factor, last_step = _find_mode(matrix, prior, offset, outcomes, start)

    # The factor's last rows and columns are that of the last parties' precision, with the others integrated out.
    bounds = np.cumsum([0, *(each.mean.size for each in parties.values())])
    first = bounds[only_allowed_for]
    inverse_factor, _ = scipy.linalg.lapack.dtrtri(factor[first:, first:].astype(float), lower=True)
    estimates = {}
    for (name, party), begin, end in zip(parties.items(), bounds, bounds[1:], strict=False):
        own = inverse_factor[begin - first :, begin - first : end - first] if begin >= first else np.empty((0, 0))
        estimates[name] = Estimate(
            mode[begin:end].reshape(party.mean.shape),
            party.prior_covariance,
            own.T @ own,
        )
    return Fitted(estimates, offset + matrix @ mode, last_step)


def _sweep(parties: list[Party], offset: Floats, outcomes: np.ndarray, with_spreads: bool) -> None:
    """Improve one party at a time, over and over."""

    def log_odds_at(means: list[Floats]) -> Floats:
        return offset + sum(party.effect.matrix @ mean.ravel() for party, mean in zip(parties, means, strict=True))

    def loss(means: list[Floats]) -> float:
        penalties = (
            np.vdot(mean @ np.linalg.inv(party.prior_covariance), mean)
            for party, mean in zip(parties, means, strict=True)
        )
        return log_loss(log_odds_at(means), outcomes) + float(sum(penalties)) / 2

    for _ in range(_ROUNDS):
        before = [party.mean for party in parties]
        chance = scipy.special.expit(log_odds_at(before))
        weights, residuals = chance * (1 - chance), outcomes - chance
        informations = parallel.each_in_threads(partial(Party.information, weights=weights), parties)
        for _ in range(_SWEEPS_A_ROUND):
            for party, information in zip(parties, informations, strict=True):
                residuals -= weights * party.improve(information, residuals, with_spreads)
        # For a wild umpire, a whole step can land far past its mark.
        loss_before = loss(before) + 1e-6
        while loss([party.mean for party in parties]) > loss_before:
            for party, mean in zip(parties, before, strict=True):
                party.mean = (party.mean + mean) / 2


def _curvature(matrix: "scipy.sparse.csr_array", weights: Floats, prior: "scipy.sparse.csr_array") -> Floats:
    # The parts do not follow the number of cores, so neither does their sum's rounding.
    parts = [slice(start, start + _CALLS_A_TASK) for start in range(0, len(weights), _CALLS_A_TASK)]
    products = parallel.each_in_threads(lambda rows: _weighted_products(matrix[rows], weights[rows]), parts)
    # Single precision halves the time. The steps correct its error, and it is far below the width of any interval.
    return sum(products, prior).astype(np.float32).toarray().T


def _find_mode(
    matrix: "scipy.sparse.csr_array",
    prior: "scipy.sparse.csr_array",
    offset: Floats,
    outcomes: np.ndarray,
    start: Floats,
) -> tuple[Floats, Floats, float]:
    """The mode, the lower Cholesky factor of the curvature beside it, and the size of the last step."""

    def loss(coefficients: Floats) -> float:
        return log_loss(offset + matrix @ coefficients, outcomes) + coefficients @ prior @ coefficients / 2

    mode, factor, factored_weights = start, np.empty(0), np.zeros(len(offset))
    for _ in range(_MOST_STEPS):
        chance = scipy.special.expit(offset + matrix @ mode)
        weights = chance * (1 - chance)
        # Factoring takes most of the time, and the start is seldom so far off that it must be done again.
        if np.abs(weights - factored_weights).sum() > _WEIGHTS_MAY_DRIFT * weights.sum():
            curvature, factored_weights = _curvature(matrix, weights, prior), weights
            # More threads would add in another order, and the results would follow the number of cores.
            with threadpool_limits(1):
                factor = scipy.linalg.cholesky(curvature, lower=True, overwrite_a=True, check_finite=False)
        slope = (outcomes - chance) @ matrix - prior @ mode
        step = scipy.linalg.cho_solve((factor, True), slope.astype(factor.dtype), check_finite=False)
        if (size := float(np.abs(step).max())) <= MAX_LAST_STEP:
            break
        before = loss(mode)
        while loss(mode + step) > before:
            step /= 2
        mode = mode + step
    return mode, factor, size
