import numpy as np
import pandas as pd
import pytest

from umpire_pipeline.seasons import careers, pooling


def season_of(skills, games_each, rng):
    umpire = np.arange(len(skills)).repeat(games_each)
    calls = rng.integers(110, 200, len(umpire))
    # Luck on each call, and good and bad nights.
    above = skills[umpire] + rng.normal(0, np.sqrt(0.04 / calls)) + rng.normal(0, 0.006, len(umpire))
    return pd.DataFrame({"umpire_id": umpire, "called_pitches": calls, "accuracy_above_expected": above})


@pytest.mark.parametrize("games_each", [2, 30])
def test_skill_intervals_cover_the_truth_nine_times_in_ten(games_each, record_property):
    rng, covered, ranks_covered = np.random.default_rng(games_each), [], []
    for _ in range(60):
        skills = rng.normal(0, 0.006, 90)
        found = pooling.skill(season_of(skills, games_each, rng))
        covered += list((found["skill_low"] < skills) & (skills < found["skill_high"]))
        true_rank = pd.Series(skills).rank(ascending=False)
        ranks_covered += list(
            true_rank.between(found["skill_rank_low"], found["skill_rank_high"])[found["skill_rank"].notna()]
        )
    record_property("coverage", float(np.mean(covered)))
    assert 0.87 < np.mean(covered) < 0.93
    assert ranks_covered == [] if games_each < 10 else 0.87 < np.mean(ranks_covered) < 0.94


def test_an_umpire_with_no_league_beside_him_has_the_priors_doubt():
    [found] = pooling.skill(season_of(np.array([0.02]), 30, np.random.default_rng(0))).to_dict("records")
    assert found["skill"] == pytest.approx(0, abs=1e-12)
    assert found["skill_high"] > 2 * pooling.SKILL_SPREAD


@pytest.mark.parametrize("games_each", [4, 30])
def test_career_intervals_cover_the_truth_and_earlier_seasons_help(games_each, record_property):
    rng, covered, errors = np.random.default_rng(games_each), [], []
    for _ in range(30):
        skills, seasons = rng.normal(0, 0.006, 90), []
        for year, years_since, games in ((2020, 0, 30), (2023, 3, 30), (2024, 1, games_each)):
            skills = 0.85**years_since * skills + np.sqrt(1 - 0.85 ** (2 * years_since)) * rng.normal(0, 0.006, 90)
            seasons.append(season_of(skills + (year == 2023) * 0.01, games, rng).assign(season=year))
        found = careers.career_skill(pd.concat(seasons, ignore_index=True), 2024)
        covered += list((found["career_skill_low"] < skills) & (skills < found["career_skill_high"]))
        errors.append(
            [((each - skills) ** 2).mean() for each in (found["career_skill"], pooling.skill(seasons[-1])["skill"])]
        )
    record_property("coverage", float(np.mean(covered)))
    assert 0.87 < np.mean(covered) < 0.93
    assert np.divide(*np.mean(errors, axis=0)) < (0.65 if games_each == 4 else 0.9)


def test_skill_is_against_its_own_league():
    rng = np.random.default_rng(1)
    games = season_of(rng.normal(-0.004, 0.006, 80), 5, rng)
    calls = games.groupby("umpire_id")["called_pitches"].sum().to_numpy()
    assert pooling.skill(games)["skill"] @ calls == pytest.approx(0, abs=1e-9)


def test_skill_before_a_month_uses_nothing_of_it():
    rng = np.random.default_rng(2)
    games = pd.concat([season_of(rng.normal(0, 0.006, 30), 4, rng).assign(month=month) for month in (4, 5, 6)])
    found = pooling.skill_before_each_month(games).query("month == 5")
    assert found["skill"].tolist() == pytest.approx(
        pooling.skill(games.query("month == 4"))["skill"].tolist(), abs=1e-8
    )


def test_three_lucky_games_do_not_top_the_table():
    rng = np.random.default_rng(0)
    regulars = season_of(rng.normal(0, 0.006, 80), 30, rng)
    lucky = pd.DataFrame({"umpire_id": 999, "called_pitches": [150] * 3, "accuracy_above_expected": 0.025})
    found = pooling.skill(pd.concat([regulars, lucky], ignore_index=True)).set_index("umpire_id")
    assert regulars.groupby("umpire_id")["accuracy_above_expected"].mean().max() < 0.025
    assert found["skill"].idxmax() != 999
    assert pd.isna(found["skill_rank"][999])


def test_umpires_who_all_look_alike_still_get_intervals():
    found = pooling.skill(pd.DataFrame({"umpire_id": range(15), "called_pitches": 150, "accuracy_above_expected": 0.0}))
    # Each is a fifteenth of the league that he is measured against.
    assert (found["skill_high"] - found["skill_low"]).min() > 0.015 * np.sqrt(14 / 15)


def test_overturn_rates_that_differ_by_chance_are_pooled_away():
    rng = np.random.default_rng(5)
    totals = pd.DataFrame({"challenges": [20] * 80 + [0], "overturned_calls": [*rng.binomial(20, 0.53, 80), 0]})
    pooled = pooling.with_pooled_overturn_rate(totals)
    assert pooled["pooled_overturn_rate"].std() < 0.25 * (totals["overturned_calls"][:80] / 20).std()
    assert (pooled["pooled_overturn_rate_low"][:80] < 0.53).all()
    assert pd.isna(pooled["pooled_overturn_rate"][80])
