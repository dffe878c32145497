"""Trains a perceptron on weighted examples: rectified hidden units, log loss, an L2 penalty and Adam.

scikit-learn's takes weights only from version 1.7, which is newer than Google Colab's. A test holds this one to it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

BATCH = 512
# Adam's usual constants.
_MEAN_DECAY, _SQUARE_DECAY, _EPSILON = 0.9, 0.999, 1e-8


@dataclass(frozen=True)
class Examples:
    inputs: Singles
    outcomes: NDArray[np.bool_]
    weights: Singles


def train(
    examples: Examples, hidden_units: Sequence[int], penalty: float, stages: Sequence[tuple[float, int]], seed: int
) -> list[Singles]:
    """The layers, each with a row of weights an input and a last row of biases. A stage is a rate and its epochs."""
    random = np.random.RandomState(seed)
    layers = []
    for inputs, outputs in pairwise([examples.inputs.shape[1], *hidden_units, 1]):
        bound = np.sqrt(6 / (inputs + outputs))
        layers.append(random.uniform(-bound, bound, (inputs + 1, outputs)).astype(np.float32))
    for rate, epochs in stages:
        _descend(layers, _batches(examples, epochs, random), penalty, rate)
        random.seed(seed)
    return layers


def _batches(examples: Examples, epochs: int, random: np.random.RandomState) -> Iterator[Examples]:
    order = np.arange(len(examples.inputs))
    for _ in range(epochs):
        order = order[random.permutation(len(order))]
        for rows in np.split(order, range(BATCH, len(order), BATCH)):
            yield Examples(examples.inputs.take(rows, axis=0), examples.outcomes[rows], examples.weights[rows])


def _descend(layers: list[Singles], batches: Iterator[Examples], penalty: float, rate: float) -> None:
    """A step of Adam for each batch, in place."""
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, batch in enumerate(batches, start=1):
        unbiased_rate = rate * np.sqrt(1 - _SQUARE_DECAY**step) / (1 - _MEAN_DECAY**step)
        for layer, mean, square, slope in zip(layers, means, squares, _gradient(layers, batch, penalty), strict=True):
            mean[:] = _MEAN_DECAY * mean + (1 - _MEAN_DECAY) * slope
            square[:] = _SQUARE_DECAY * square + (1 - _SQUARE_DECAY) * slope**2
            layer -= unbiased_rate * mean / (np.sqrt(square) + _EPSILON)


def _gradient(layers: list[Singles], batch: Examples, penalty: float) -> list[Singles]:
    """Of the batch's penalized loss per unit of weight, by backpropagation. Biases have no penalty."""
    from scipy.special import expit

    signals = [batch.inputs]
    for layer in layers[:-1]:
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    chance = expit(signals[-1] @ layers[-1][:-1] + layers[-1][-1])
    error = (chance - batch.outcomes[:, None]) * batch.weights[:, None]
    slopes = []
    for layer, signal in zip(layers[::-1], signals[::-1], strict=True):
        slopes.append(np.vstack([signal.T @ error + penalty * layer[:-1], error.sum(axis=0)]) / batch.weights.sum())
        if layer is not layers[0]:
            error = error @ layer[:-1].T * (signal > 0)
    return slopes[::-1]
