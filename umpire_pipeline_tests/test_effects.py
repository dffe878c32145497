"""The model of the call, on seasons whose effects are known."""

from collections import defaultdict
from random import Random

import numpy as np
import pandas as pd
import pytest
import scipy
from sklearn.linear_model import LogisticRegression

from umpire_pipeline.effects import call_model, design, evidence, laplace, readings, tendencies
from umpire_pipeline.effects.tables import EDGES
from umpire_pipeline.expected_accuracy import parks
from umpire_pipeline.ingest.simulated import league, season
from umpire_pipeline.seasons.tables import FORECASTS_COME_TRUE
from umpire_pipeline.store import checks
from umpire_pipeline.store.engine import Stored
from umpire_pipeline_tests import true_effects
from umpire_pipeline_tests.brute_force import MOVES
from umpire_pipeline_tests.support import contents, import_games, play, query, umpire, value

TEAMS = league.teams(Random(season.SEED))


def fit(calls):
    return call_model.fit(calls, call_model.spreads(calls)[1])


def forecast(*seasons):
    """For the last of these seasons of calls."""
    of_games = pd.concat([evidence.of_games(calls).assign(season=calls["game_date"][0].year) for calls in seasons])
    games = seasons[-1].dropna(subset="umpire_id").drop_duplicates("game_pk")
    return tendencies.forecasts(of_games, games, seasons[-1]["game_date"][0].year)


def read(*seasons):
    return tendencies.tables(forecast(*seasons).umpire_outlooks, readings.of_season(seasons[-1], MOVES))


def covers(rows, name, truth):
    return list((rows[f"{name}_low"].to_numpy() < truth) & (truth < rows[f"{name}_high"].to_numpy()))


def true_shifts(rows, edges):
    return (edges - edges.mean(axis=0))[rows["umpire_id"], (rows["stand"] == "R") * 1, rows["edge"].map(EDGES.index)]


def simulated():
    """For each figure: whether each of its intervals held the truth, and the errors of a new season's edges."""
    rng, found = np.random.default_rng(12), defaultdict(list)
    for _ in range(12):
        lasting = true_effects.umpires_edges(rng)
        truth = true_effects.play(rng, by_game := true_effects.drifting(rng, lasting, 720), games=720, year=2023)
        fitted, edges = fit(truth.calls), by_game[-1]
        shifts, by_count, extras = read(truth.calls)
        found["edges"] += covers(shifts, "shift_in", true_shifts(shifts, edges))
        found["counts"] += covers(
            by_count, "shift_in", (edges - edges.mean(axis=0)).mean(axis=(1, 2))[by_count["umpire_id"]]
        )
        found["extra strikes"] += covers(
            extras, "extra_strikes_per_game", truth.extra_strikes - truth.extra_strikes.mean()
        )
        top = shifts.query("stand == 'R' and edge == 'top'")
        found["wrong strikes"] += covers(top, "wrong_strike_share", truth.wrong_strike_shares)
        found["framing"] += covers(fitted.framing, "framing_runs", truth.framing_runs.to_numpy())
        by_month, before_games = fitted.park_offsets, parks.known_offsets(truth.calls)
        games = truth.calls.groupby("game_pk").first()
        for place, axis in enumerate("xz"):
            for name, rows, column, where in (
                ("parks", by_month, f"offset_{axis}_in", by_month),
                ("parks before a game", before_games, f"known_offset_{axis}_in", games),
            ):
                found[name] += covers(rows, column, truth.park_offsets[where["home_team"], where["month"] - 4, place])

        by_game = true_effects.drifting(rng, 0.95 * lasting + 0.3 * true_effects.umpires_edges(rng), 150)
        five_games_each, edges = true_effects.play(rng, by_game, games=150).calls, by_game[-1]
        alone, career = read(five_games_each)[0], read(truth.calls, five_games_each)[0]
        found["edges of a career"] += covers(career, "shift_in", true_shifts(career, edges))
        for name, rows in (("error alone", alone), ("error with the career", career)):
            found[name] += list((rows["shift_in"] - true_shifts(rows, edges)) ** 2)
    return {name: float(np.mean(values)) for name, values in found.items()}


@pytest.mark.slow
def test_intervals_cover_the_truth_nine_times_in_ten_and_careers_help(record_property):
    found = simulated()
    record_property("found", {name: float(each) for name, each in found.items()})
    assert found.pop("error with the career") < 0.9 * found.pop("error alone")
    assert {name: share for name, share in found.items() if not 0.85 < share < 0.95} == {}


def test_the_fit_is_the_mode_that_a_plain_ridge_regression_finds():
    rng = np.random.default_rng(1)
    calls = true_effects.play(rng, true_effects.umpires_edges(rng), games=40).calls
    effects, outcomes = design.effects(calls), calls["is_called_strike"].to_numpy()
    fitted = laplace.fit(effects, {}, np.zeros(len(calls)), outcomes, only_allowed_for=2)
    scales = [
        np.kron(np.eye(len(each.mean)), np.linalg.cholesky(each.prior_covariance)) for each in fitted.estimates.values()
    ]
    scale = scipy.linalg.block_diag(*scales)
    inputs = scipy.sparse.hstack([effect.matrix for effect in effects.values()]) @ scale
    ridge = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-8).fit(inputs, outcomes)
    means = np.concatenate([each.mean.ravel() for each in fitted.estimates.values()])
    assert means == pytest.approx(scale @ ridge.coef_[0], abs=0.002)

    weights = ridge.predict_proba(inputs).prod(axis=1)
    covariance = scale @ np.linalg.inv(inputs.T * weights @ inputs + np.eye(len(scale))) @ scale.T
    of_parks = fitted.estimates["park"].covariance
    assert of_parks == pytest.approx(covariance[-len(of_parks) :, -len(of_parks) :], abs=0.001)


def test_calls_without_catchers_runners_or_some_umpires_get_the_rest():
    rng = np.random.default_rng(2)
    calls = true_effects.play(rng, edges := true_effects.umpires_edges(rng), games=450).calls
    calls = calls.assign(catcher=np.nan, call_value=np.nan, umpire_id=calls["umpire_id"].replace(0, np.nan))
    fitted, (shifts, _, extras) = fit(calls), read(calls)
    assert fitted.framing.empty
    assert len(fitted.park_offsets) == 3 * true_effects.TEAMS
    assert len(shifts) == 8 * (true_effects.UMPIRES - 1)
    assert np.corrcoef(shifts["shift_in"], true_shifts(shifts.astype({"umpire_id": int}), edges))[0, 1] > 0.5
    assert extras["extra_runs_per_game"].isna().all()
    assert extras["extra_walks_per_game"].corr(extras["extra_strikes_per_game"]) < -0.8


def test_an_umpire_who_calls_at_random_does_not_break_the_fit():
    rng = np.random.default_rng(3)
    calls = true_effects.play(rng, true_effects.umpires_edges(rng), games=300).calls
    is_wild = calls["umpire_id"] < 10
    calls["is_called_strike"] = calls["is_called_strike"].mask(is_wild, rng.random(len(calls)) < 0.5)
    shown, spreads = call_model.spreads(calls)
    # In a season's first month the spreads are not estimated yet.
    for known in (spreads, spreads[:0]):
        assert call_model.fit(calls, known).diagnostics["last_step"][0] <= 0.001
    assert shown.query("party == 'umpire' and pattern == 'sharpness'")["spread"].item() > 0.3


@pytest.mark.parametrize("day", [1, 50])
def test_no_forecast_uses_its_own_day_or_a_later_one(day):
    rng = np.random.default_rng(day)
    earlier, calls = (true_effects.play(rng, true_effects.umpires_edges(rng), 400, year).calls for year in (2025, 2026))
    is_later = calls["day"] >= day
    changed = calls.assign(
        is_called_strike=calls["is_called_strike"] ^ is_later, slope_x=calls["slope_x"] * (1 + is_later)
    )
    before, after, without = (
        forecast(earlier, each).game_forecasts for each in (calls, changed, changed[calls["day"] <= day])
    )
    assert before["forecast_extra_strikes"].notna().all()
    for other in (after[: len(without)], without):
        pd.testing.assert_frame_equal(before[: len(without)], other)
    assert not before.equals(after)


def test_a_break_at_the_new_rule_is_found_and_so_is_its_absence():
    rng, kept = np.random.default_rng(5), []
    edges = true_effects.umpires_edges(rng)
    earlier = true_effects.play(rng, edges, 900, 2025).calls
    for later in (edges, true_effects.umpires_edges(rng)):
        drift = forecast(earlier, true_effects.play(rng, later, 600, 2026).calls).tendency_drift
        kept.append(drift.query("pattern == 'edge'")["kept_across_abs"].item())
    assert kept[0] > 0.8
    assert kept[1] < 0.4


def test_the_record_scores_the_demos_forecasts_on_later_games_alone(demo):
    record = query(demo, "from forecast_record where season = 2026").set_index("forecast")
    cards = query(demo, "from game_scorecards where season = 2026")
    said, followed = cards["forecast_extra_strikes"], cards["extra_strikes"]
    assert record.loc["extra strikes", ["cases", "error", "baseline_error"]].tolist() == pytest.approx(
        [len(cards), ((followed - said) ** 2).mean(), (followed**2).mean()]
    )
    assert 0.8 < (said * followed).sum() / (said**2).sum() < 1.2
    july = cards[cards["game_date"].dt.month == 7]
    assert record["cases"][["skill", "expected misses"]].tolist() == [
        pytest.approx((cards["game_date"].dt.month > 4).sum(), abs=1),
        len(july),
    ]
    assert record["slope_low"]["challenges"] < 1 < record["slope_high"]["challenges"]
    assert (record["error_ratio"] < 1).all()


def test_a_forecast_that_overstates_fails_its_check():
    values = "('skill', 100, 0.68, 0.8), ('challenges', 100, 0.68, 0.9)"
    rows = f"(from (values {values}) as record(forecast, cases, slope, slope_high))"
    assert [row["forecast"] for row in checks.offenders(FORECASTS_COME_TRUE, Stored(rows))] == ["skill"]


def test_framing_after_challenges_is_less_and_unknown_before_them(demo):
    catchers = query(demo, "from player_seasons where role = 'catcher'")
    assert catchers.query("season == 2025")["framing_runs_after_challenges"].isna().all()
    standing, called = catchers.query("season == 2026")[["framing_runs_after_challenges", "framing_runs"]].T.to_numpy()
    assert 0.5 < standing @ called / (called @ called) < 0.95
    assert standing.sum() == pytest.approx(0, abs=0.01)


def test_what_is_known_of_a_park_comes_from_earlier_days_alone():
    rng = np.random.default_rng(4)
    calls = true_effects.play(rng, true_effects.umpires_edges(rng), games=400).calls
    changed = calls.assign(is_called_strike=calls["is_called_strike"] ^ (calls["day"] >= 50))
    through_day_50 = calls.groupby("game_pk")["day"].first().to_numpy() <= 50
    before, after = (parks.known_offsets(each) for each in (calls, changed))
    pd.testing.assert_frame_equal(before[through_day_50], after[through_day_50])
    assert not before.equals(after)
    assert before["known_offset_x_in"][0] == 0


def test_the_demos_umpires_catchers_and_park_are_found(demo):
    umpires = pd.DataFrame(map(vars, league.UMPIRES)).set_index("id")
    found = query(
        demo,
        """select umpire_id, avg(shift_in) as shift_in, any_value(columns('^extra_.*game$')),
            any_value(career_games) as games
        from umpire_tendencies join umpire_seasons using (season, umpire_id) where season = 2026 and games > 20
        group by umpire_id""",
    ).join(umpires, on="umpire_id")
    assert found["shift_in"].to_numpy() == pytest.approx(found["margin_in"] - found["margin_in"].mean(), abs=0.3)
    directions = found.filter(like="extra_").corrwith(found["margin_in"]).round().to_dict()
    assert list(directions.values()) == [1, -1, 1, -1]
    assert found["games"].min() > 50

    framing = query(demo, "from player_seasons where role = 'catcher'").groupby("player_id")["framing_runs"].sum()
    assert framing.corr(pd.Series({team.catcher.id: team.framing_in for team in TEAMS})) > 0.9

    offsets = query(demo, "from park_offsets").groupby(["season", "home_team"])["offset_x_in"].mean()
    assert offsets.to_dict() == pytest.approx({(2025, team.code): team.park_offset_in for team in TEAMS}, abs=0.35)


def test_expected_accuracy_and_the_card_allow_for_a_park_that_reads_off(demo):
    late = "from game_scorecards where season = 2025 and game_date > '2025-05-01'"
    [off] = [team.code for team in TEAMS if team.park_offset_in]
    by_park = query(demo, f"select home_team = '{off}', avg(columns('incorrect_calls')) {late} group by 1 order by 1")
    added = by_park.filter(like="incorrect_calls").diff().iloc[1]
    assert 0.5 < added["expected_incorrect_calls"] == pytest.approx(added["incorrect_calls"], abs=1)
    for is_off in (True, False):
        game_pk = value(demo, f"select max(game_pk) {late} and (home_team = '{off}') = {is_off}")
        assert ("in. to the catcher's right, so some misses" in umpire(demo, "card", game_pk).stdout) == is_off
    assert value(demo, "select count(known_offset_x_in) from game_scorecards where zone_rule = 'abs'") == 0


@pytest.mark.slow
def test_an_earlier_season_feeds_every_later_one_and_a_later_one_changes_none(home):
    wide = league.UMPIRES[1]

    def games_of(year, first):
        return [play(first + n, f"{year}-05-01", umpire=(wide, league.UMPIRES[4])[n % 2]) for n in range(12)]

    def of_2024(column):
        return value(home, f"select {column} from umpire_seasons where season = 2024 and umpire_id = {wide.id}")

    import_games(home, games_of(2024, 100))
    skill, width = of_2024("skill"), of_2024("extra_strikes_per_game_high - extra_strikes_per_game_low")
    import_games(home, games_of(2019, 200))
    assert (of_2024("career_games"), of_2024("skill")) == (12, skill)
    assert of_2024("extra_strikes_per_game_high - extra_strikes_per_game_low") < width
    before = contents(home, "season < 2026")
    import_games(home, games_of(2026, 300))
    after = contents(home, "season < 2026")
    assert {table for table in before if before[table] != after[table]} <= {"players", "player_seasons"}


@pytest.mark.slow
def test_the_schedules_venue_is_the_park(home, mlb):
    games = [play(number, f"2024-05-{number:02}") for number in range(1, 5)]
    for game in games:
        for pitch in game.pitches:
            pitch |= {"home_team": "BOS", "away_team": "NYY"}
    mlb.add(*games)
    for listing in mlb.listings:
        abroad = listing.game_pk == 4
        listing.more = {"venue": {"id": 9, "name": "Abroad"} if abroad else {"id": 3, "name": "At Home"}}
    assert umpire(home, "update", 2024, **mlb.environment).returncode == 0
    known = query(home, "select known_offset_x_in <> 0 from game_scorecards order by game_pk").iloc[:, 0]
    assert known.tolist() == [False, True, True, False]
    assert query(home, "select home_team, month, venue_name from park_offsets").to_numpy().tolist() == [
        ["BOS", 5, "At Home"]
    ]
