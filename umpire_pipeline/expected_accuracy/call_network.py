"""A multilayer perceptron that predicts a typical umpire's call. It never sees the umpire or the catcher."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from umpire_pipeline import parallel
from umpire_pipeline.baseball import zone
from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import MIN_GAMES_TO_FIT
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.expected_accuracy import flight, perceptron
from umpire_pipeline.expected_accuracy.parameters import Training

_PITCH_FAMILIES = (("FF", "FA"), ("SI", "FT"), ("FC",), ("SL", "ST", "SV"), ("CU", "KC", "CS"), ("CH", "FS", "FO"))


def features(calls: pd.DataFrame, with_flight: bool) -> Floats:
    """The network's inputs, on fixed scales so that the weights alone define it. Unknown is the middle value."""
    x, z, top, bottom = (calls[name].to_numpy(dtype=float) for name in ("plate_x", "plate_z", "sz_top", "sz_bot"))
    sideways, vertically = zone.inches_outside(x, z, top, bottom)
    bats, throws = (
        (calls[name] == "R").to_numpy(float) - (calls[name] == "L").to_numpy(float) for name in ("stand", "p_throws")
    )
    balls, strikes = calls["balls"].to_numpy(dtype=float), calls["strikes"].to_numpy(dtype=float)
    pitch_type, pitch_types = pd.factorize(calls["pitch_type"], use_na_sentinel=False)
    location = [zone.edge_distance_in(x, z, top, bottom) / 2, sideways / 3, vertically / 3, x, x * bats, z - 2.5]
    columns = [
        *np.clip(location, -5, 5),
        np.clip((top - 3.4) * 5, -4, 4),
        np.clip((bottom - 1.6) * 8, -4, 4),
        np.clip(np.nan_to_num(calls["release_speed"].to_numpy(dtype=float) - 89) / 8, -3, 3),
        bats / 2,
        throws / 2,
        balls / 2,
        strikes == 1,
        strikes == 2,
        *(pitch_types.isin(family)[pitch_type] for family in _PITCH_FAMILIES),
        *(flight.features(calls) if with_flight else ()),
    ]
    return np.array(columns, dtype=float).T


def fold_of(game_pk: pd.Series, folds: int) -> NDArray[np.uint64]:
    """A game's fold depends on nothing but its id, so it never changes as games arrive."""
    scrambled = game_pk.to_numpy(dtype=np.uint64) * np.uint64(2654435761)
    return (scrambled >> np.uint64(16)) % np.uint64(folds)


def equal_umpire_weights(calls: pd.DataFrame) -> Floats:
    """Weights that total the same for each umpire. A game without one counts as a typical umpire's game."""
    known = calls["umpire_id"].notna()
    games_an_umpire = calls["game_pk"][known].nunique() / calls["umpire_id"].nunique() if known.any() else 1
    by_umpire = 1 / calls.groupby("umpire_id")["game_pk"].transform("size")
    by_game = 1 / calls.groupby("game_pk")["game_pk"].transform("size") / games_an_umpire
    weights = by_umpire.where(known, by_game).to_numpy(dtype=float)
    return weights / weights.mean()


def examples_of(calls: pd.DataFrame, with_flight: bool) -> perceptron.Examples:
    return perceptron.Examples(
        features(calls, with_flight).astype(np.float32, order="C"),
        calls["is_called_strike"].to_numpy(dtype=bool),
        equal_umpire_weights(calls).astype(np.float32),
    )


def train(examples: perceptron.Examples, training: Training) -> list[Floats]:
    """One network's layers, each with a row of weights an input and a last row of biases."""
    from threadpoolctl import threadpool_limits

    calls = len(examples.inputs)
    # A fixed number of steps, however many games there are. The short steps at the end settle the weights.
    epochs = max(2, round(training.steps * min(perceptron.BATCH, calls) / calls))
    stages = [(rate, max(1, round(epochs * share))) for rate, share in ((0.007, 0.7), (0.0007, 0.3))]
    # Small samples need a much stronger penalty, or the network is overconfident on games that it has not seen.
    penalty = (2000 + 2e8 / calls) / calls
    # One BLAS thread is faster on matrices this small, and gives the same weights on any number of cores.
    with threadpool_limits(1):
        layers = perceptron.train(examples, training.hidden_units, penalty, stages, training.seed)
    return [layer.astype(float) for layer in layers]


def fit(calls: pd.DataFrame, training: Training) -> pd.DataFrame:
    """The rows of `call_networks`: for each fold, networks trained on the other folds' games."""
    samples = {
        (reads_flight, fold): examples_of(own[fold_of(own["game_pk"], training.folds) != fold], reads_flight)
        for reads_flight, own in training_sets(calls).items()
        for fold in range(training.folds)
    }
    networks = dict(zip(samples, parallel.each(partial(train, training=training), list(samples.values())), strict=True))
    return as_rows(networks, describe(calls) if networks else "")


def training_sets(calls: pd.DataFrame) -> dict[bool, pd.DataFrame]:
    """The calls for the network without the flight and for the one with it, where their games are enough.

    One network for both, with the flight hidden from some of its examples, scores both kinds of call worse.
    """
    calls = calls.sort_values(["game_pk", "call_number"], ignore_index=True)
    sets = {False: calls, True: calls[flight.is_known(calls)]}
    return {reads_flight: own for reads_flight, own in sets.items() if own["game_pk"].nunique() >= MIN_GAMES_TO_FIT}


def describe(calls: pd.DataFrame) -> str:
    return Fit.on(calls["game_pk"].nunique(), calls["game_date"].min(), calls["game_date"].max()).label


def as_rows(networks: dict[tuple[bool, int], list[Floats]], label: str) -> pd.DataFrame:
    """From each network's layers, by whether it reads the flight and by its fold."""
    rows = [
        (*place, layer, label, weights.tolist())
        for place, layers in networks.items()
        for layer, weights in enumerate(layers)
    ]
    return pd.DataFrame(rows, columns=["reads_flight", "fold", "layer", "expected_accuracy_fit", "weights"])


def strike_log_odds(calls: pd.DataFrame, networks: pd.DataFrame) -> Floats:
    """Each call's log-odds of being called a strike, from a network that did not train on its game."""
    by_flight, log_odds = flight.is_known(calls) & networks["reads_flight"].any(), np.empty(len(calls))
    inputs, fold = features(calls, bool(by_flight.any())), fold_of(calls["game_pk"], networks["fold"].nunique())
    for (reads_flight, number), layers in networks.sort_values("layer").groupby(["reads_flight", "fold"]):
        if not len(its_calls := np.flatnonzero((by_flight == reads_flight) & (fold == number))):
            continue
        weights = [np.stack(list(rows)) for rows in layers["weights"]]
        # Few enough calls at a time for the layers' results to stay in the processor's cache.
        for rows in np.array_split(its_calls, len(calls) // 4000 + 1):
            # The flight's inputs come last, so a network without them takes the first ones.
            signal = inputs[rows, : len(weights[0]) - 1]
            for depth, layer in enumerate(weights):
                signal = (np.maximum(signal, 0) if depth else signal) @ layer[:-1] + layer[-1]
            log_odds[rows] = signal[:, 0]
    return log_odds
