"""The whole graph on the simulated league, whose truth is known."""

from random import Random

import numpy as np
import pandas as pd
import pytest

from umpire_pipeline.builds import database
from umpire_pipeline.ingest.simulated import league, season
from umpire_pipeline_tests.support import KEY, built, pitches_of, query, value

TRUTH = pd.DataFrame(map(vars, league.UMPIRES)).set_index("id")


@pytest.fixture(scope="module")
def abs_games():
    return list(season.play_season(2026))


def test_both_seasons_are_whole_and_have_fits_of_their_own(demo):
    fits = query(
        demo,
        """select distinct season, zone_rule, is_complete, run_values_fit, expected_accuracy_fit
        from game_scorecards order by season""",
    )
    assert fits.to_numpy().tolist() == [
        [2025, "tolerance", True, "276 games, 2025-04-01 to 2025-06-30", "276 games, 2025-04-01 to 2025-06-30"],
        [2026, "abs", True, "600 games, 2025-04-01 to 2026-06-30", "276 games, 2026-04-01 to 2026-06-30"],
    ]


def test_every_table_has_rows_and_says_that_it_is_simulated(demo):
    tables = query(demo, "select table_name, comment, estimated_size from duckdb_tables() where database_name = 'db'")
    assert set(tables["table_name"]) == {table.name for table in database.TABLES}
    assert tables["comment"].str.startswith("SIMULATED").all()
    assert tables[tables["estimated_size"] == 0]["table_name"].sort_values().tolist() == [
        "dropped_values",
        "set_aside_pitches",
    ]
    assert (
        value(
            demo,
            """select count(*) from duckdb_columns()
            where database_name = 'db' and comment is null and table_name <> 'calibration_overall'""",
        )
        == 0
    )


@pytest.mark.parametrize("year", [2025, 2026])
def test_each_umpires_zone_and_noise_are_found(demo, year):
    found = query(demo, f"from umpire_seasons where season = {year} and games >= 20").set_index("umpire_id").join(TRUTH)
    assert found["zone_size_sqft"].corr(found["margin_in"]) > 0.97
    assert found["i_ach"].corr(found["noise_in"]) > 0.85
    assert found["consistency"].corr(found["noise_in"]) < -0.85
    ranked = found.sort_values("skill_rank")["umpire_name"].tolist()
    assert ranked[0] == "Hawk Truesight"
    assert set(ranked[-2:]) <= {"Foggy Guesswell", "Wade Broadplate", "Nell Narrows"}


def test_an_umpire_with_few_games_has_skill_but_no_rank_or_zone(demo):
    fill_in = query(demo, "from umpire_seasons where season = 2025 and umpire_name = 'Finn Fillin'").iloc[0]
    assert fill_in["games"] == 3
    assert fill_in["skill_low"] < fill_in["skill"] < fill_in["skill_high"]
    assert fill_in[["skill_rank", "zone_size_sqft"]].isna().all()


def test_the_catchers_framing_is_found(demo):
    framing = pd.Series({team.catcher.id: team.framing_in for team in league.teams(Random(season.SEED))})
    found = query(
        demo, "select player_id, sum(strikes_above_expected) s from player_seasons where role = 'catcher' group by 1"
    )
    assert found.set_index("player_id")["s"].corr(framing) > 0.7


def test_overturned_calls_are_graded_as_the_umpire_made_them(demo, abs_games):
    challenges = pd.DataFrame([challenge for game in abs_games for challenge in game.challenges])
    calls = challenges.merge(query(demo, "from called_pitches where season = 2026"), on=KEY, suffixes=("", "_stored"))
    assert len(calls) == len(challenges) > 500
    assert calls["is_called_strike"].tolist() == (calls["challenger"] == "batting").tolist()
    assert calls["is_incorrect"].tolist() == calls["is_overturned"].tolist()


def test_challenges_left_follow_the_rule_through_extra_innings(demo):
    calls = query(demo, "from called_pitches where season = 2026 order by game_pk, call_number")
    granted = 0
    for _, game in calls.groupby("game_pk"):
        left, inning = {True: 2, False: 2}, 1
        for call in game.itertuples():
            if call.inning > max(inning, 9):
                granted += 0 in left.values()
                left = {side: max(count, 1) for side, count in left.items()}
            inning, is_home = call.inning, call.is_called_strike == (call.inning_topbot == "Bot")
            assert call.challenges_left == left[is_home]
            left[is_home] -= pd.notna(call.challenger) and not call.is_overturned
    assert granted > 0
    assert value(demo, "select count(challenges_left) from called_pitches where season = 2025") == 0


def test_a_scorecard_is_the_sum_of_its_calls(demo):
    calls = query(demo, "from called_pitches join (select game_pk, home_team, away_team from games) using (game_pk)")
    helped_home = (calls["inning_topbot"] == "Top") == calls["is_called_strike"]
    calls["favor"] = calls["is_incorrect"] * calls["call_value"] * np.where(helped_home, 1, -1)
    games, cards = calls.groupby("game_pk"), query(demo, "from game_scorecards order by game_pk").set_index("game_pk")
    standing = calls["favor"] * ~calls["is_overturned"].fillna(False).astype(bool)
    standing_wins = np.sign(standing) * calls["call_value_wins"]
    expected = {
        "called_pitches": games.size(),
        "accuracy": 1 - games["is_incorrect"].mean(),
        "called_strike_accuracy": 1 - calls[calls["is_called_strike"]].groupby("game_pk")["is_incorrect"].mean(),
        "called_ball_accuracy": 1 - calls[~calls["is_called_strike"]].groupby("game_pk")["is_incorrect"].mean(),
        "accuracy_above_expected": 1 - games["is_incorrect"].mean() - games["correct_call_probability"].mean(),
        "home_favor": games["favor"].sum(),
        "total_run_impact": calls["favor"].abs().groupby(calls["game_pk"]).sum(),
        "home_favor_after_challenges": standing.groupby(calls["game_pk"]).sum(),
        "home_favor_wins": standing_wins.groupby(calls["game_pk"]).sum(),
    }
    for column, values in expected.items():
        assert cards[column].to_numpy(float) == pytest.approx(values.to_numpy(float), abs=1e-7, nan_ok=True), column

    teams, catchers = (
        query(demo, f"from {rows}").groupby("team").sum(numeric_only=True)
        for rows in ("team_seasons", "player_seasons where role = 'catcher'")
    )
    is_top = calls["inning_topbot"] == "Top"
    for column, favor in {
        "net_runs": standing,
        "net_wins": standing_wins,
        "net_runs_as_called": calls["favor"],
    }.items():
        by_hand = favor.groupby(calls["home_team"]).sum() - favor.groupby(calls["away_team"]).sum()
        assert teams[column].to_dict() == pytest.approx(by_hand.to_dict(), abs=1e-6)
        in_field = favor.where(is_top, -favor).groupby(calls["home_team"].where(is_top, calls["away_team"])).sum()
        assert catchers[column].to_dict() == pytest.approx(in_field.to_dict(), abs=1e-6)


def test_challenge_tables_total_the_calls(demo):
    by_hand = query(
        demo,
        """select count(challenger), count_if(is_overturned), sum(call_value) filter (is_overturned),
            count_if(is_incorrect and challenger is null and challenges_left > 0)
        from called_pitches where season = 2026""",
    ).iloc[0]
    for table in ("umpire_challenges", "team_challenges"):
        totals = query(
            demo,
            f"""select sum(challenges), sum(overturned_calls), sum(runs_recovered), sum(unchallenged_misses)
            from {table}""",
        )
        assert totals.iloc[0].tolist() == pytest.approx(by_hand.tolist())


def test_run_expectancy_counts_the_runs_that_score_between_pitches(demo, abs_games):
    pitches = pitches_of(*season.play_season(2025), *(game for game in abs_games if game.day.month < 7)).query(
        "inning < 9"
    )
    halves = pitches.groupby(["game_pk", "inning", "inning_topbot"])
    scored = (halves["post_bat_score"].max() - halves["bat_score"].min()).mean()
    on_pitches = (pitches["post_bat_score"] - pitches["bat_score"]).sum() / halves.ngroups
    assert scored - on_pitches > 0.005
    start = "from run_expectancy where season = 2026 and bases = '---' and outs + balls + strikes = 0"
    tallies = built(demo, "run_training", 2026)
    assert tallies["runs_on_move"] @ tallies["pitches"] == round(scored * halves.ngroups)
    assert value(demo, f"select {scored} between expected_runs_low and expected_runs_high {start}")


def test_the_league_is_near_its_expected_accuracy(demo):
    gaps = query(
        demo,
        """select sum(expected_incorrect_calls - incorrect_calls) / sum(called_pitches)
        from game_scorecards group by season""",
    )
    assert gaps.iloc[:, 0].abs().max() < 0.002
    assert value(demo, "select sum(called_pitches) from calibration_overall") == value(
        demo, "select count(*) from called_pitches"
    )


def test_parameters_are_recorded_with_the_results(demo):
    recorded = query(demo, "from build_parameters where season = 2026").set_index(["step", "parameter"])["value"]
    assert recorded["judged_calls", "sigma_in"] == "0.25"
    assert recorded["game_consistency", "alpha_ft"] == "0.7"
    assert recorded["run_posterior", "draws"] == "1000"
