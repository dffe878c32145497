"""Rank-normalised split R-hat and bulk ESS (Vehtari et al. 2021), for many quantities at once.

Draws have the shape (quantities, chains, draws).
"""

import numpy as np
import scipy

from umpire_pipeline.baseball.zone import Floats


def _split(draws: Floats) -> Floats:
    half = draws.shape[2] // 2
    return np.concatenate([draws[:, :, :half], draws[:, :, -half:]], axis=1)


def _normal_scores(draws: Floats) -> Floats:
    pooled = draws.reshape(len(draws), -1)
    size = pooled.shape[1]
    scores = np.empty_like(pooled)
    np.put_along_axis(
        scores, pooled.argsort(axis=1), scipy.special.ndtri((np.arange(size) + 0.625) / (size + 0.25)), axis=1
    )
    return scores.reshape(draws.shape)


def _variances(chains: Floats) -> tuple[Floats, Floats]:
    """The variance within chains, and the estimate that also counts the variance between them."""
    length = chains.shape[2]
    within = chains.var(axis=2, ddof=1).mean(axis=1)
    return within, within * (length - 1) / length + chains.mean(axis=2).var(axis=1, ddof=1)


def r_hat(draws: Floats) -> Floats:
    """The larger of the figures for the bulk and for the tails."""
    halves = _split(draws)
    folded = np.abs(halves - np.median(halves, axis=(1, 2), keepdims=True))
    ratios = [total / within for within, total in map(_variances, (_normal_scores(halves), _normal_scores(folded)))]
    return np.sqrt(np.maximum(*ratios))


def bulk_ess(draws: Floats) -> Floats:
    chains = _normal_scores(_split(draws))
    _, count, length = chains.shape
    within, total = _variances(chains)
    spectrum = np.abs(scipy.fft.rfft(chains - chains.mean(axis=2, keepdims=True), 2 * length)) ** 2
    autocovariance = scipy.fft.irfft(spectrum.mean(axis=1), 2 * length)[:, :length] / length
    correlation = 1 - (within[:, None] - autocovariance) / total[:, None]
    correlation[:, 0] = 1
    # Geyer's rule: add pairs of lags while their sums stay positive, and let no sum exceed the one before.
    pairs = correlation[:, : length // 2 * 2].reshape(len(chains), -1, 2).sum(axis=2)
    time = 2 * np.minimum.accumulate(np.maximum(pairs, 0), axis=1).sum(axis=1) - 1
    return count * length / np.maximum(time, 1 / np.log10(count * length))
