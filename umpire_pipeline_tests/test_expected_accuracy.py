from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

from umpire_pipeline.expected_accuracy import call_network, expectations, flight, perceptron, stand_ins
from umpire_pipeline.expected_accuracy.parameters import Training

FLIGHT = {"vx0": 0.0, "vy0": -135.0, "vz0": -5.0, "ax": 0.0, "ay": 28.0, "az": -18.0}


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
            **dict.fromkeys(FLIGHT, np.nan),
        }
    )


def test_a_games_own_calls_have_no_say_in_its_scores():
    calls, training = calls_in(200, np.random.default_rng(0)), Training(steps=200)
    is_first = (calls["game_pk"] == 700_000).to_numpy()
    flipped = calls.assign(is_called_strike=calls["is_called_strike"] ^ is_first)
    before, after = (call_network.strike_log_odds(calls, call_network.fit(each, training)) for each in (calls, flipped))
    assert np.array_equal(before[is_first], after[is_first])
    assert not np.array_equal(before, after)
    assert ((before > 0) == calls["is_called_strike"]).mean() > 0.93


@pytest.mark.parametrize("season", [2024, 2026])
def test_under_200_games_the_shipped_weights_of_the_rule_are_used(season):
    calls = calls_in(199, np.random.default_rng(1))
    networks = stand_ins.in_use(call_network.fit(calls, Training()).assign(season=season), season)
    assert (
        np.mean((call_network.strike_log_odds(calls.assign(**FLIGHT), networks) > 0) == calls["is_called_strike"])
        > 0.95
    )
    assert networks["expected_accuracy_fit"][0].startswith("shipped:")
    assert f"{season}-" in networks["expected_accuracy_fit"][0]
    assert ((call_network.strike_log_odds(calls, networks) > 0) == calls["is_called_strike"]).mean() > 0.95


@pytest.mark.parametrize(
    ("season", "fitted", "used"),
    [(2027, [2026, 2027], "2027"), (2027, [2026], "2026"), (2025, [2024], "2024"), (2026, [2025], "shipped")],
)
def test_a_season_without_networks_borrows_the_previous_ones_under_the_same_rule(season, fitted, used):
    networks = pd.DataFrame({"season": fitted, "expected_accuracy_fit": map(str, fitted)})
    assert {fit.split(":")[0] for fit in stand_ins.in_use(networks, season)["expected_accuracy_fit"]} == {used}


def test_the_flights_inputs_are_its_angles_its_start_and_its_movement():
    # Half a second in the air, under gravity alone but for a push of 8 ft/s² to the right.
    speed = 2 * (50 - 17 / 12)
    pitch = {"plate_x": -0.5, "plate_z": 2, "vx0": 1, "vy0": -speed, "vz0": 0, "ax": 8, "ay": 0, "az": -32.174}
    sideways = np.array([np.degrees(np.arctan(5 / speed)) / 2, -2 / 2, 1])
    vertical = [(6.5 - np.degrees(np.arctan(16.087 / speed))) / 2, (2 + 32.174 / 8 - 5.6) * 2, -0.5]
    assert flight.features(pd.DataFrame([pitch]))[:, 0] == pytest.approx([*sideways, *vertical, *(-sideways / 2)])
    others = pd.DataFrame([pitch, pitch | {"az": None}, pitch | {"vy0": None}, pitch | {"ay": 150}])
    assert flight.is_known(others).tolist() == [True, False, False, False]


def fooled_by_movement(games):
    """Umpires who call the pitch 3 inches from where it was, in the direction of its movement."""
    rng = np.random.default_rng(4)
    calls = calls_in(games, rng, each=150)
    calls = calls.assign(**FLIGHT | {"ax": rng.choice([-12, 12], len(calls))})
    seen = calls["plate_x"] + calls["ax"] / 48
    return calls.assign(is_called_strike=(seen.abs() < 0.85) & ((calls["plate_z"] - 2.5).abs() < 1))


def test_the_flight_is_used_where_it_is_known_and_a_call_without_it_loses_nothing():
    calls, training = fooled_by_movement(200), Training(steps=600)
    trimmed = calls.assign(**dict.fromkeys(FLIGHT, np.nan))
    networks, never_saw_it = call_network.fit(calls, training), call_network.fit(trimmed, training)
    with_it, without = (call_network.strike_log_odds(each, networks) for each in (calls, trimmed))
    wrong_with, wrong_without = (np.mean((odds > 0) != calls["is_called_strike"]) for odds in (with_it, without))
    assert wrong_with < wrong_without / 2
    assert np.array_equal(without, call_network.strike_log_odds(trimmed, never_saw_it))
    assert without == pytest.approx(call_network.strike_log_odds(calls, never_saw_it))
    has_it = calls.index % 3 == 0
    mixed = calls.assign(az=calls["az"].where(has_it))
    assert call_network.strike_log_odds(mixed, networks) == pytest.approx(np.where(has_it, with_it, without))


def test_under_200_games_with_a_flight_no_network_reads_it():
    calls = fooled_by_movement(200)
    calls.loc[calls["game_pk"] == 700_000, "vy0"] = np.nan
    assert set(call_network.fit(calls, Training(steps=1))["reads_flight"]) == {False}


def test_each_umpire_weighs_the_same_and_an_unknown_one_as_a_game():
    calls = pd.DataFrame({"game_pk": [1, 1, 2, 3, 3, 3, 4, 5, 5], "umpire_id": [7, 7, 7, 7, 7, 7, 8, None, None]})
    totals = pd.Series(call_network.equal_umpire_weights(calls)).groupby(calls["umpire_id"].fillna(0)).sum()
    assert (totals / totals[7]).to_dict() == pytest.approx({7: 1, 8: 1, 0: 0.5})


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_with_equal_weights_the_perceptron_is_scikit_learns():
    calls, stages = calls_in(20, np.random.default_rng(3)), [(0.007, 7), (0.0007, 3)]
    inputs, outcomes = call_network.features(calls, False).astype(np.float32), calls["is_called_strike"].to_numpy()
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
