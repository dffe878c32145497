from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

from umpire_pipeline.expected_accuracy import call_network, expectations, perceptron
from umpire_pipeline.expected_accuracy.parameters import Training


def calls_in(games, rng, each=60):
    size = games * each
    return pd.DataFrame(
        {
            "game_pk": 700_000 + np.arange(games).repeat(each),
            "call_number": np.tile(np.arange(each), games),
            "game_date": date(2024, 4, 1),
            "umpire_id": np.nan,
            "plate_x": (x := rng.normal(0, 0.9, size)),
            "plate_z": (z := rng.normal(2.5, 0.9, size)),
            "is_called_strike": (np.abs(x) < 0.85) & (np.abs(z - 2.5) < 1),
            "sz_top": 3.4,
            "sz_bot": 1.6,
            "pitch_type": "FF",
            "release_speed": 93.0,
            "balls": 0,
            "strikes": 0,
            "stand": "R",
            "p_throws": None,
        }
    )


def test_a_games_own_calls_have_no_say_in_its_scores():
    calls, training = calls_in(200, np.random.default_rng(0)), Training(steps=200)
    is_first = (calls["game_pk"] == 700_000).to_numpy()
    flipped = calls.assign(is_called_strike=calls["is_called_strike"] ^ is_first)
    before, after = (
        call_network.strike_log_odds(calls, call_network.fit(each, "tolerance", training)) for each in (calls, flipped)
    )
    assert np.array_equal(before[is_first], after[is_first])
    assert not np.array_equal(before, after)
    assert ((before > 0) == calls["is_called_strike"]).mean() > 0.93


@pytest.mark.parametrize(("rule", "season"), [("tolerance", 2024), ("abs", 2026)])
def test_under_200_games_the_shipped_weights_of_the_rule_are_used(rule, season):
    calls = calls_in(199, np.random.default_rng(1))
    networks = call_network.fit(calls, rule, Training())
    assert networks["expected_accuracy_fit"][0].startswith("shipped:")
    assert f"{season}-" in networks["expected_accuracy_fit"][0]
    assert ((call_network.strike_log_odds(calls, networks) > 0) == calls["is_called_strike"]).mean() > 0.95


def test_each_umpire_weighs_the_same_and_an_unknown_one_as_a_game():
    calls = pd.DataFrame({"game_pk": [1, 1, 2, 3, 3, 3, 4, 5, 5], "umpire_id": [7, 7, 7, 7, 7, 7, 8, None, None]})
    totals = pd.Series(call_network.equal_umpire_weights(calls)).groupby(calls["umpire_id"].fillna(0)).sum()
    assert (totals / totals[7]).to_dict() == pytest.approx({7: 1, 8: 1, 0: 0.5})


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_with_equal_weights_the_perceptron_is_scikit_learns():
    calls, stages = calls_in(20, np.random.default_rng(3)), [(0.007, 7), (0.0007, 3)]
    inputs, outcomes = call_network.features(calls).astype(np.float32), calls["is_called_strike"].to_numpy()
    theirs = MLPClassifier([8, 4], alpha=0.5, batch_size=perceptron.BATCH, random_state=5, warm_start=True)
    for rate, epochs in stages:
        theirs.set_params(learning_rate_init=rate, max_iter=epochs).fit(inputs, outcomes)
    examples = perceptron.Examples(inputs, outcomes, np.ones(len(calls), np.float32))
    ours = perceptron.train(examples, [8, 4], penalty=0.5, stages=stages, seed=5)
    for layer, weights, biases in zip(ours, theirs.coefs_, theirs.intercepts_, strict=True):
        assert layer == pytest.approx(np.vstack([weights, biases]), abs=1e-5)


def test_a_strike_that_weighs_three_balls_makes_the_same_pitch_a_strike_three_times_in_four():
    is_strike = np.arange(100) < 50
    examples = perceptron.Examples(np.zeros((100, 1), np.float32), is_strike, np.where(is_strike, 3, 1).astype("f"))
    [layer] = perceptron.train(examples, [], penalty=0, stages=[(0.05, 300)], seed=1)
    assert expit(layer[-1, 0]) == pytest.approx(0.75, abs=1e-4)


def test_the_time_term_looks_only_backwards_and_forgets_after_30_days():
    rng = np.random.default_rng(2)
    day = np.array([100, 101, 102, 132, 133]).repeat(20_000)
    log_odds = np.full(len(day), 2.0)
    was_right = rng.random(len(day)) < expit(log_odds + 0.3)
    shift = expectations.league_shift(day, day <= 102, was_right, log_odds)[::20_000]
    assert shift[[0, 4]].tolist() == [0, 0]
    one_newton_step = (expit(2.3) - expit(2)) / (expit(2) * expit(-2))
    assert shift[1:4] == pytest.approx(one_newton_step, abs=0.045)
