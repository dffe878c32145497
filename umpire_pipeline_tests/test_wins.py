"""Win probability, against games played out by brute force."""

from functools import cache

import numpy as np
import pytest

from umpire_pipeline.baseball.half_inning import Chain
from umpire_pipeline.baseball.situations import CELLS
from umpire_pipeline.orchestration import runner
from umpire_pipeline.run_values import summaries
from umpire_pipeline.run_values.tables import SITUATION
from umpire_pipeline_tests.brute_force import MOVES, Games
from umpire_pipeline_tests.support import pitches_of, play, query, status_of, store, umpire, value


@cache
def table(season=2026):
    return summaries.win_probabilities(MOVES, season).set_index(SITUATION.split()).sort_index()


def look_up(inning, half, cell, lead, has_runner=True):
    bases, outs, balls, strikes = cell
    return table().loc[(inning, half, has_runner and inning > 9, outs, bases, balls, strikes, lead)]


@pytest.mark.parametrize(
    ("inning", "half", "cell", "lead", "has_runner"),
    [
        (1, "Top", ("---", 0, 0, 0), 2, True),
        (5, "Bot", ("1-3", 1, 2, 1), -3, True),
        (7, "Top", ("123", 2, 3, 2), 1, True),
        (9, "Top", ("-2-", 1, 0, 2), 1, False),
        (9, "Bot", ("123", 2, 3, 2), -1, True),
        (9, "Bot", ("--3", 1, 0, 0), 0, True),
        (10, "Top", ("-2-", 0, 0, 0), -1, True),
        (10, "Top", ("-2-", 0, 0, 0), -1, False),
        (10, "Bot", ("12-", 1, 1, 1), -2, True),
    ],
)
def test_the_table_agrees_with_games_played_out(inning, half, cell, lead, has_runner, record_property):
    games = Games.from_situation(count := 40_000, inning, half, cell, lead, has_runner)
    for _ in games.pitches(np.random.default_rng(inning)):
        pass
    chance = look_up(inning, half, cell, lead, has_runner)["home_win_probability"]
    record_property("gap", float((games.home_lead > 0).mean() - chance))
    assert (games.home_lead > 0).mean() == pytest.approx(chance, abs=3 * np.sqrt(chance * (1 - chance) / count))


def test_a_calls_value_is_the_gap_between_the_situations_that_it_leads_to():
    def chance(*situation):
        return look_up(*situation)["home_win_probability"]

    full_count = ("123", 2, 3, 2)
    assert look_up(9, "Bot", full_count, 0)["call_value_wins"] == pytest.approx(0.5)
    assert look_up(9, "Bot", full_count, -1)["call_value_wins"] == pytest.approx(chance(9, "Bot", ("123", 2, 0, 0), 0))
    assert look_up(7, "Top", full_count, 1)["call_value_wins"] == pytest.approx(
        chance(7, "Bot", ("---", 0, 0, 0), 1) - chance(7, "Top", ("123", 2, 0, 0), 0)
    )
    assert look_up(3, "Bot", ("1--", 1, 1, 0), -2)["call_value_wins"] == pytest.approx(
        chance(3, "Bot", ("1--", 1, 2, 0), -2) - chance(3, "Bot", ("1--", 1, 1, 1), -2)
    )


def test_equal_teams_start_even_and_a_larger_lead_never_hurts():
    assert look_up(1, "Top", CELLS[0], 0)["home_win_probability"] == pytest.approx(0.5, abs=1e-6)
    assert table()["home_win_probability"].groupby(level=SITUATION.split()[:-1]).diff().min() > -1e-12
    assert table()["call_value_wins"].min() >= 0
    assert table().loc[(9, "Bot")].index.get_level_values("home_lead").max() == 0


def test_the_runner_in_extra_innings_begins_in_2020():
    kinds = {season: set(table(season).index.get_level_values("has_automatic_runner")) for season in (2019, 2020)}
    assert kinds == {2019: {False}, 2020: {False, True}}


def test_the_stored_moves_give_the_posteriors_expected_runs(small):
    runs = Chain.of(MOVES).expected(np.arange(-15.0, 16))[:, 0] + 15
    stored = query(small, "from run_expectancy where season = 2024").set_index(["bases", "outs", "balls", "strikes"])
    assert runs == pytest.approx(stored["expected_runs"][list(CELLS)].to_numpy(), rel=0.002)


def first_game_where(has_it, day, **more):
    return next(game for number in range(1, 999) if has_it(game := play(number, day, **more)))


@pytest.mark.slow
def test_each_game_is_played_by_its_own_rules_and_one_without_scores_says_so(home):
    def goes_to_extras(game):
        return game.pitches[-1]["inning"] > 9

    def leads_after_seven(game):
        first_of_eighth = next(pitch for pitch in game.pitches if pitch["inning"] == 8)
        return first_of_eighth["bat_score"] > first_of_eighth["fld_score"]

    regular = pitches_of(first_game_where(goes_to_extras, "2021-05-01")).assign(game_pk=1)
    postseason = regular.assign(game_pk=2, game_type="W", game_date="2021-10-30")
    seven = pitches_of(first_game_where(leads_after_seven, "2021-05-02")).query("inning <= 7")
    no_scores = pitches_of(play(5, "2021-05-03")).drop(columns=["bat_score", "fld_score", "post_bat_score"])
    runner.build(home, store(home, regular, postseason, seven.assign(game_pk=3), seven.assign(game_pk=4), no_scores))

    calls = query(home, "from called_pitches where game_pk < 5")
    for call in calls.sample(300, random_state=1).merge(calls.query("inning > 9"), how="outer").itertuples():
        inning = call.inning + 2 if call.game_pk in (3, 4) else min(call.inning, 10)
        cell, lead = (
            (call.bases, call.outs, call.balls, call.strikes),
            np.clip(call.home_score - call.away_score, -15, 15),
        )
        expected = look_up(inning, call.inning_topbot, cell, lead, has_runner=call.game_pk != 2)
        assert [call.home_win_probability, call.call_value_wins] == pytest.approx(expected.tolist(), abs=1e-6)

    card = query(home, "from game_scorecards where game_pk = 5").iloc[0]
    assert card["home_favor_after_challenges"] == card["home_favor"] != 0
    assert np.isnan(card["home_favor_wins"])
    assert card["no_win_values_reason"] == "the file has no scores"
    assert value(home, "select count(call_value_wins) from called_pitches where game_pk = 5") == 0
    assert "without win probability (the file has no scores)" in [note["why"] for note in status_of(home).notes]
    assert "No win probability: the file has no scores." in umpire(home, "card", 5).stdout
