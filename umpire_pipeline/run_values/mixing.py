"""How well chains have mixed (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021), for many quantities at once.

Draws have the shape (quantities, chains, draws).
"""

import numpy as np
import scipy

from umpire_pipeline.baseball.zone import Floats

# Few enough to stay in the processor's cache.
_QUANTITIES_AT_ONCE = 16


def r_hat_and_bulk_ess(draws: Floats) -> tuple[Floats, Floats]:
    """Both are of split chains and normalised ranks. They are NaN for a quantity that is ever NaN, or never moves."""
    with np.errstate(invalid="ignore", divide="ignore"):
        found = [_of_some(some) for some in np.array_split(draws, len(draws) // _QUANTITIES_AT_ONCE + 1)]
    r_hat, ess = np.where(np.isnan(draws).any(axis=(1, 2)), np.nan, np.concatenate(found, axis=1))
    return r_hat, ess


def _of_some(draws: Floats) -> list[Floats]:
    half = draws.shape[2] // 2
    halves = np.concatenate([draws[:, :, :half], draws[:, :, -half:]], axis=1)
    bulk = _normal_scores(halves)
    tails = _normal_scores(np.abs(halves - np.median(halves, axis=(1, 2), keepdims=True)))
    return [np.maximum(_r_hat(bulk), _r_hat(tails)), _effective_size(bulk)]


def _normal_scores(draws: Floats) -> Floats:
    """The normal quantile of each draw's rank among all of its quantity. Equal draws share their mean rank."""
    pooled = draws.reshape(len(draws), -1)
    size, order = pooled.shape[1], pooled.argsort()
    starts_a_tie = np.diff(np.take_along_axis(pooled, order, axis=1), prepend=-np.inf) != 0
    starts = np.flatnonzero(starts_a_tie)
    lengths = np.diff(starts, append=pooled.size)
    ranks = np.arange(1, size + 0.5, 0.5)
    quantiles = scipy.special.ndtri((ranks - 3 / 8) / (size + 1 / 4))
    in_order = quantiles[2 * (starts % size) + lengths - 1].repeat(lengths).reshape(pooled.shape)
    scores = np.empty(pooled.shape)
    np.put_along_axis(scores, order, in_order, axis=1)
    return scores.reshape(draws.shape)


def _variances(draws: Floats) -> tuple[Floats, Floats]:
    """That within the chains, and the estimate of the whole posterior's."""
    length, within = draws.shape[2], draws.var(axis=2, ddof=1).mean(axis=1)
    return within, within * (length - 1) / length + draws.mean(axis=2).var(axis=1, ddof=1)


def _r_hat(draws: Floats) -> Floats:
    within, whole = _variances(draws)
    return np.sqrt(whole / within)


def _effective_size(draws: Floats) -> Floats:
    _, chains, length = draws.shape
    spectra = np.fft.rfft(draws - draws.mean(axis=2, keepdims=True), 2 * length)
    covariances = np.fft.irfft((spectra.real**2 + spectra.imag**2).mean(axis=1))[:, :length] / length
    within, whole = _variances(draws)
    correlations = 1 - (within[:, None] - covariances) / whole[:, None]
    correlations[:, 0] = 1

    # Geyer's rule: sum the lags in pairs, for as long as a pair is positive, and let none exceed the one before.
    pairs = correlations[:, : max(length - 1, 2) // 2 * 2].reshape(len(draws), -1, 2)
    falling = np.minimum.accumulate(pairs[:, :-1].sum(axis=2), axis=1).clip(min=0)
    next_lag = pairs[np.arange(len(draws)), (falling > 0).sum(axis=1), 0]
    time = 2 * falling.sum(axis=1) + next_lag.clip(min=0) - 1
    return np.where(whole > 0, chains * length / np.maximum(time, 1 / np.log10(chains * length)), np.nan)
