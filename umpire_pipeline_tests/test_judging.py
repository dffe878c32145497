import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from umpire_pipeline.baseball import intervals, situations, zone
from umpire_pipeline.pitches import assets, doubt, judging
from umpire_pipeline.pitches.parameters import Tolerance
from umpire_pipeline.scorecards import pricing

EDGE_FT = (8.5 + 1.45) / 12


def call(x=0.0, z=2.5, strike=True, rule="tolerance", overturned=None, **changes):
    row = {"game_pk": 1, "plate_x": x, "plate_z": z, "sz_top": 3.5, "sz_bot": 1.5, "release_speed": 90.0}
    return row | {"is_called_strike": strike, "zone_rule": rule, "is_overturned": overturned} | changes


def judged(*calls, **tolerance):
    return judging.judge(pd.DataFrame(calls), Tolerance(**tolerance))


@pytest.mark.parametrize(
    ("x", "z", "inches"),
    [(0, 2.5, -9.95), (EDGE_FT, 2.5, 0), (-1, 2.5, 2.05), (0, 1, 4.55), (11.5 / 12, 3.5 + 4 / 12, 3.55)],
)
def test_distance_is_from_the_ball_to_a_zone_with_rounded_corners(x, z, inches):
    assert zone.edge_distance_in(np.array(x), np.array(z), 3.5, 1.5) == pytest.approx(inches, abs=1e-9)


def test_on_a_straight_edge_the_chance_is_a_normal_tail():
    gaps_in = np.array([-0.5, -0.1, 0, 0.32, 0.7])
    chances = judged(*(call(x=EDGE_FT + gap / 12) for gap in gaps_in))["strike_probability"]
    assert chances.to_numpy() == pytest.approx(norm.cdf(-gaps_in / 0.25), abs=1e-9)


@given(st.floats(0, 2 * np.pi), st.floats(0, 2.5), st.sampled_from([0.05, 0.25, 1.5]))
def test_near_a_corner_the_exact_chance_equals_a_sum_over_a_fine_grid(angle, reach_in, sigma):
    x, z = (8.5 + reach_in * np.cos(angle)) / 12, 1.5 - reach_in * np.sin(angle) / 12
    errors = norm.ppf((np.arange(700) + 0.5) / 700) * sigma / 12
    summed = (zone.edge_distance_in(x + errors[:, None], z + errors, 3.5, 1.5) <= 0).mean()
    exact = judging.exact_strike_probability(np.array([x]), np.array([z]), np.array([3.5]), np.array([1.5]), sigma)
    assert exact[0] == pytest.approx(summed, abs=0.0015)


def test_the_simulation_scatters_around_the_exact_chance_as_500_draws_should():
    rng = np.random.default_rng(1)
    angles, reaches = rng.uniform(-0.5, 2, 400), rng.uniform(1.2, 1.7, 400)
    calls = [call((8.5 + r * np.cos(a)) / 12, 3.5 + r * np.sin(a) / 12) for a, r in zip(angles, reaches, strict=True)]
    exact, simulated = (judged(*calls, simulate=simulate)["strike_probability"] for simulate in (False, True))
    scores = (simulated - exact) / np.sqrt(exact * (1 - exact) / 500)
    assert abs(scores.mean()) < 0.15
    assert scores.std() == pytest.approx(1, abs=0.12)


def test_a_simulated_verdict_depends_on_its_seed_and_not_on_other_games():
    close, other = call(EDGE_FT), call(EDGE_FT, game_pk=2)
    alone = judged(close, simulate=True)["strike_probability"][0]
    assert judged(other, close, simulate=True)["strike_probability"][1] == alone
    assert judged(close, simulate=True, seed=7)["strike_probability"][0] != alone


@pytest.mark.parametrize(
    ("gap_in", "strike", "with_tolerance", "without"),
    [
        (0.3, True, False, True),
        (0.34, True, True, True),
        (-0.3, False, False, True),
        (-0.34, False, True, True),
        (1, False, False, False),
    ],
)
def test_a_call_is_a_miss_when_the_other_is_over_90_percent_likely(gap_in, strike, with_tolerance, without):
    verdicts = judged(*(call(EDGE_FT + gap_in / 12, strike=strike, rule=rule) for rule in ("tolerance", "abs")))
    assert verdicts["is_incorrect"].tolist() == [with_tolerance, without]
    assert verdicts["is_incorrect_no_tolerance"].tolist() == [without, without]


def test_the_ruling_on_a_challenge_outranks_the_geometry():
    verdicts = judged(call(0, rule="abs", overturned=True), call(1.2, rule="abs", overturned=False))
    assert verdicts["is_incorrect"].tolist() == [True, False]
    assert verdicts["strike_probability"].tolist() == [0, 1]


def test_calls_that_cannot_be_graded_have_a_reason_and_no_verdict():
    verdicts = judged(
        call(np.nan), call(sz_top=1.5), call(9.8), call(9.8, strike=False), call(strike=None), call(release_speed=45.0)
    )
    assert verdicts["ungraded_reason"].fillna("").tolist() == [
        "untracked",
        "untracked",
        "suspect",
        "",
        "challenges unknown",
        "",
    ]
    assert verdicts["is_incorrect"].isna().tolist() == verdicts["ungraded_reason"].notna().tolist()
    assert verdicts["is_lob"].tolist() == [False] * 5 + [True]


def test_the_prices_of_a_games_misses_err_together():
    shared_error = 0.1 / intervals.Z * np.array([-1, 0, 1])
    draws = np.array([0.3 + shared_error, 0.5 + shared_error])
    misses = pd.DataFrame(
        {"game_pk": [1, 1, 2, 2, 3], "cell": [0, 1, 0, 1, None], "helped_home": [True, True, True, False, True]}
    ).assign(call_value=[0.3, 0.5, 0.3, 0.5, None], call_value_wins=0.1, is_overturned=[True, None, None, None, None])
    priced = pricing.price(misses.assign(variance_of_verdicts=0), draws)
    stood = priced.filter(like="after_challenges").to_numpy()
    assert stood[:2] == pytest.approx(np.array([[0, 0, 0, 0], [0.5, 0.5, 0.4, 0.6]]))
    as_called = priced[["running_favor", "running_favor_low", "running_favor_high"]].to_numpy()
    assert as_called[1] == pytest.approx([0.8, 0.6, 1.0])
    assert as_called[3] == pytest.approx([-0.2, -0.2, -0.2])
    assert np.isnan(as_called[4]).all()


@pytest.mark.parametrize("noise_in", [(1.1, 0.9), (1.8, 1.4)])
def test_the_favors_interval_covers_that_on_true_locations_and_zones(noise_in, record_property):
    rng, size = np.random.default_rng(7), 1500 * 150
    batter = rng.integers(300, size=size)
    x, z, tall = rng.normal(0, 0.95, size), rng.normal(2.3, 1.1, size), rng.normal(1, 0.03, 300)[batter]
    true_gap = zone.edge_distance_in(x, z, 3.4 * tall, 1.6 * tall)
    errors = rng.normal(0, np.array([0.25, 0.25, *noise_in]) / 12, (size, 4))
    calls = pd.DataFrame(
        np.column_stack([x, z, 3.4 * tall, 1.6 * tall]) + errors, columns=["plate_x", "plate_z", "sz_top", "sz_bot"]
    )
    calls = calls.assign(
        game_pk=np.arange(size) // 150, batter=batter, is_called_strike=true_gap < rng.logistic(0.2, 0.8, size)
    )
    calls = calls.assign(zone_rule="tolerance", is_overturned=None, release_speed=90)
    calls = judging.judge(calls, Tolerance())
    games = pd.DataFrame({"game_pk": range(1500), "in_season_totals": True})

    def noise_within(cutoff):
        pitches, fitted = calls.assign(description="ball"), games.assign(is_before_cutoff=games["game_pk"] < cutoff)
        return tuple(assets.zone_noise.function(pitches, fitted).iloc[0][["top_noise_in", "bottom_noise_in"]])

    measured = noise_within(1500)
    assert measured == pytest.approx(noise_in, abs=0.02)
    assert noise_within(199) == (1.1, 0.9)

    worth = rng.lognormal(np.log(0.11), 0.7, size) * rng.choice([-1, 1], size)
    parts = {
        "favor": worth * calls["is_incorrect"].astype(float),
        "true": worth * (calls["is_called_strike"] != (true_gap <= 0)),
        "variance": worth**2 * doubt.verdict_doubt(calls, 0.25, measured),
    }
    games = pd.DataFrame(parts).groupby(calls["game_pk"]).sum()
    covered = ((games["favor"] - games["true"]).abs() < intervals.Z * np.sqrt(games["variance"])).mean()
    record_property("coverage", float(covered))
    assert 0.85 < covered < 0.95


def test_a_walk_moves_only_forced_runners():
    moved = [situations.after_walk(bases) for bases in situations.BASES]
    assert moved == [("1--", 0), ("12-", 0), ("12-", 0), ("123", 0), ("1-3", 0), ("123", 0), ("123", 0), ("123", 1)]
