"""The challenge model: what players do, what a challenge costs, and who made it."""

from datetime import date
from functools import cache
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import norm

from umpire_pipeline.baseball import winning
from umpire_pipeline.baseball.half_inning import Chain, Half
from umpire_pipeline.challenges import assets, costs, eyes, habits, replay
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.files import game_files
from umpire_pipeline.ingest.simulated import league, season
from umpire_pipeline.orchestration import runner
from umpire_pipeline.seasons import challenge_eyes, pooling
from umpire_pipeline.store.engine import Stored
from umpire_pipeline_tests.brute_force import MOVES, Games
from umpire_pipeline_tests.support import (
    KEY,
    new_folder,
    pitches_of,
    play,
    query,
    status_of,
    store_games,
    stored,
    umpire,
    value,
)

SHIPPED = habits.fit(pd.DataFrame(columns=["game_pk", "call_number", "is_called_strike", "was_challenged"]))
EYES = eyes.of_each_side(SHIPPED)
MIDDLES = (eyes.WRONG_BY_EDGES[1:] + eyes.WRONG_BY_EDGES[:-1]) / 2


@cache
def outlooks():
    return {outlook.half: outlook for outlook in costs.outlooks(MOVES, EYES, 2026)}


@pytest.mark.parametrize("side", EYES)
def test_a_player_who_is_that_sure_is_right_that_often(side):
    rng, eye = np.random.default_rng(0), EYES[side]
    wrong_by = rng.choice(MIDDLES, 1_000_000, p=eye.shares)
    looks = wrong_by + rng.normal(0, eye.noise_in, len(wrong_by))
    for confidence in (0.1, 0.3, 0.6):
        assert (wrong_by[abs(looks - eye.needed_in(confidence)) < 0.15] > 0).mean() == pytest.approx(
            confidence, abs=0.025
        )
    gains = [np.where(wrong_by > 0, 0.03, -0.01) @ (looks > bar) / len(looks) for bar in np.arange(-4, 8, 0.25)]
    assert eye.expected_gain(np.array(0.01), np.array(0.03)) == pytest.approx(max(gains), rel=0.02)


@pytest.mark.parametrize(("inning", "held"), [(1, 2), (1, 1), (9, 0), (9, 1)])
def test_the_wins_to_come_are_those_that_games_played_by_the_rule_recover(inning, held):
    rng, count = np.random.default_rng(held), 12_000 if inning == 1 else 60_000
    halves = [Half(min((half + 1) // 2, 10), half % 2 == 1, half > 18) for half in range(1, 21)]
    stakes = winning.stakes(Chain.of(MOVES), 2026)
    values = np.array([stakes[half].call_value for half in halves])
    lost = {side: np.array([outlooks()[half].cost_of_failing(side) for half in halves]) for side in EYES}

    games = Games.from_situation(count, inning, "Top", ("---", 0, 0, 0), 0)
    left, recovered, last_half = np.full(count, held), np.zeros(count), games.half.copy()
    for live, is_ball, is_strike in games.pitches(rng):
        opens_extra = (games.half > 18) & (games.half % 2 == 1) & (games.half != last_half)
        left, last_half = np.maximum(left, opens_extra), games.half.copy()
        home_bats = games.half[live] % 2 == 0
        for side, is_against_home in (("batting", is_strike & home_bats), ("fielding", is_ball & ~home_bats)):
            game = live[is_against_home & (left[live] > 0)]
            half = np.where(games.half[game] > 20, 20 - games.half[game] % 2, games.half[game]) - 1
            lead = np.clip(games.home_lead[game] * (1 if side == "batting" else -1), -15, 15) + 15
            worth, cost = values[half, games.cell[game], lead], lost[side][half, games.cell[game], lead, left[game] - 1]
            wrong_by = rng.choice(MIDDLES, len(game), p=EYES[side].shares)
            looks = wrong_by + rng.normal(0, EYES[side].noise_in, len(game))
            challenges = looks > EYES[side].needed_in(eyes.break_even(cost, worth))
            recovered[game] += worth * (challenges & (wrong_by > 0))
            left[game] -= challenges & (wrong_by <= 0)

    expected = outlooks()[Half(inning, is_top=True)].wins[0, 15, 1, held]
    assert expected > 0.002
    assert recovered.mean() == pytest.approx(expected, abs=3 * recovered.std() / np.sqrt(count))


def test_a_challenge_is_free_when_failing_would_end_the_game():
    rows = costs.situation_costs(list(outlooks().values())).set_index(
        ["inning", "inning_topbot", "outs", "bases", "balls", "strikes", "home_lead"]
    )
    assert rows.loc[[(9, "Bot", 2, "---", 0, 2, -1)], "batting_cost_with_one"].item() < 1e-12
    assert rows.loc[[(9, "Bot", 2, "123", 3, 0, 0)], "fielding_cost_with_two"].item() < 1e-12
    assert eyes.break_even(np.array([0, 0.01, 0.01, 0]), np.array([0.2, 0.03, 0, 0])).tolist() == [0, 0.25, 1, 1]


def test_a_replayed_team_spends_only_on_failures_and_gets_one_back_in_extra_innings():
    calls = pd.DataFrame(
        {"inning": [1, 2, 3, 4, 5, 10, 10, 11], "is_incorrect": [False, True, False, False, True, False, True, True]}
    ).assign(game_pk=1, is_home_team=True, is_called_strike=True, wrong_by_in=1.0)
    calls = calls.assign(
        inning_of_nine=calls["inning"].clip(upper=10), is_position_player_pitching=calls["inning"] == 3
    )
    assert replay.following_a_rule(calls, EYES, np.zeros((8, 2))) == pytest.approx([1, 1, 0, 1, 0, 1, 0, 1], abs=1e-9)


def test_the_leagues_eyes_and_habits_are_found(demo):
    model = query(demo, "from challenge_model").set_index("challenger")
    assert model["challenge_fit"].tolist() == ["276 games, 2026-04-01 to 2026-06-30"] * 2
    assert model["eye_noise_in"].to_dict() == pytest.approx(league.EYE_NOISE_IN, rel=0.1)
    assert model["pitchers_share"]["fielding"] == pytest.approx(league.PITCHERS_SHARE_OF_CHALLENGES, abs=0.02)
    assert (model["with_one_left"] < 0).all()
    # Simulated players need an inch less when the call ends the plate appearance, and heed no other stakes.
    assert (model["if_ends_turn"] * model["eye_noise_in"]).tolist() == pytest.approx([1, 1], abs=0.5)

    eagerness = {team.catcher.id: team.catcher.eagerness_in for team in league.teams(Random(season.SEED))}
    found = query(demo, "from player_challenges where role = 'catcher'").set_index("player_id")
    assert found["pooled_challenges_above_expected"].corr(pd.Series(eagerness)) > 0.7
    assert found["readiness"].corr(pd.Series(eagerness)) > 0.7
    # Every simulated catcher sees equally well.
    assert (found["pooled_overturn_rate_above_expected_low"] < 0).all()
    assert (found["pooled_overturn_rate_above_expected_high"] > 0).all()


def test_the_fit_finds_each_habit_and_the_surprise_leaves_the_eye_alone():
    rng, count = np.random.default_rng(2), 160_000
    wrong_by, surprise = rng.normal(-2, 3, count), rng.normal(0, 0.7, count)
    calls = pd.DataFrame(
        {
            "call_number": np.arange(count),
            "game_pk": np.arange(count) % 200,
            "is_called_strike": rng.random(count) < 0.5,
            "wrong_by_in": wrong_by,
            "other_call_probability": expit(wrong_by + surprise),
            "ends_turn": rng.random(count) < 0.2,
            "would_end_turn": rng.random(count) < 0.2,
            "nearest_edge": rng.choice(["top", "bottom", "inside", "outside"], count),
        }
    ).assign(game_date=date(2026, 5, 1), call_value=1, call_value_wins=0.999, challenges_left=2, outs_left=0)
    shifts = calls["nearest_edge"].map({"top": -0.2, "bottom": 0.3, "inside": 0.1, "outside": 0})
    truth = norm.cdf(
        -1 + 0.4 * wrong_by + 0.3 * surprise + 0.6 * calls["ends_turn"] + 0.2 * calls["would_end_turn"] + shifts
    )
    calls = calls.assign(was_challenged=rng.random(count) < truth, was_by_pitcher=False, can_challenge=True)
    model = habits.fit(calls)
    weights = {"per_inch": 0.1, "per_surprise": 0.3, "if_ends_turn": 0.6, "if_would_end_turn": 0.2}
    weights |= {"at_top": -0.2, "at_bottom": 0.3, "at_inside": 0.1}
    assert model[list(weights)].mean().to_dict() == pytest.approx(weights, abs=0.04)
    assert model["eye_noise_in"].tolist() == pytest.approx([np.hypot(1, 0.3 * 0.7) / 0.4] * 2, rel=0.03)
    assert np.abs(habits.challenge_probability(calls, model) - truth).mean() < 0.003


def test_the_bold_are_not_taken_for_blind_nor_the_sharp_for_timid():
    rng, count = np.random.default_rng(3), 40_000
    # Each one's noise, and how wrong a call must look to him.
    players = {"typical": (2, 2), "bold": (2, 0.5), "timid": (2, 3.5), "sharp": (1.2, 1.5), "blind": (2.8, 2.8)}
    calls = pd.concat(
        pd.DataFrame(
            {
                "party": "catcher",
                "who": who,
                "chance": norm.cdf(((wrong_by := rng.normal(-3, 2.5, count)) - 2) / 2),
                "is_incorrect": wrong_by > 0,
                "made": wrong_by + rng.normal(0, noise, count) > enough,
            }
        )
        for who, (noise, enough) in players.items()
    )
    rates = calls[calls["made"]].groupby("who")["is_incorrect"].mean()
    gaps = rates - challenge_eyes.expected_overturn_rates(calls)["catcher"]
    assert rates["timid"] - rates["bold"] > 0.2
    assert gaps[["typical", "bold", "timid"]].tolist() == pytest.approx([0, 0, 0], abs=0.03)
    assert gaps["sharp"] > 0.1
    assert gaps["blind"] < -0.1


def test_net_wins_charge_failures_and_a_pitcher_answers_only_for_his_own_challenges(demo):
    calls = query(demo, "from called_pitches join (select game_pk, home_team, away_team from games) using (game_pk)")
    calls = calls[calls["can_challenge"].eq(True) & calls["is_incorrect"].notna()]
    payoff = calls["call_value_wins"].where(calls["is_incorrect"].astype(bool), -calls["challenge_cost_wins"])
    net = (calls["challenger"].notna() - calls["challenge_probability"]) * payoff
    is_strike = calls["is_called_strike"]
    team = calls["home_team"].where(is_strike == (calls["inning_topbot"] == "Bot"), calls["away_team"])
    player = calls["challenger_id"].fillna(calls["batter"].where(is_strike, calls["catcher"]))
    role = np.select([is_strike, (player == calls["pitcher"]).astype(bool)], ["batter", "pitcher"], "catcher")

    teams = query(demo, "from team_challenges").set_index("team")
    assert teams["net_wins_above_expected"].to_dict() == pytest.approx(net.groupby(team).sum().to_dict(), abs=1e-5)
    players = query(demo, "from player_challenges").set_index(["role", "player_id"])
    by_hand = net.groupby([role, player]).sum().reindex(players.index, fill_value=0)
    assert players["net_wins_above_expected"].tolist() == pytest.approx(by_hand.tolist(), abs=1e-5)

    pitchers = players.loc["pitcher"].query("challenges > 0")
    never_lost, never_won = (pitchers[pitchers["overturn_rate"] == rate]["net_wins_above_expected"] for rate in (1, 0))
    assert never_lost.min() >= 0 >= never_won.max()
    assert pitchers[["readiness", "pooled_net_wins_above_expected"]].isna().all(axis=None)


def test_a_calls_chance_of_a_challenge_knows_nothing_that_followed_it(demo):
    names = ("judged_calls", "call_stakes", "call_expectations", "games", "challenge_model", "situation_costs")
    tables = {name: stored(demo, name, 2026) for name in names}
    whole = assets.call_challenges.function(**tables).set_index(["game_pk", "call_number"])["challenge_probability"]
    # Each game stops at its 40th call, before anyone has challenged that.
    so_far = f"""(select * replace (if(call_number < 40, challenger, null) as challenger)
        from {tables["judged_calls"].source} where call_number <= 40)"""
    tables["judged_calls"] = Stored(so_far)
    early = assets.call_challenges.function(**tables).set_index(["game_pk", "call_number"])
    assert len(early) > 10_000
    assert early["challenge_probability"].tolist() == pytest.approx(whole[early.index].tolist(), nan_ok=True)


def test_the_boards_total_the_calls(demo):
    by_hand = query(
        demo,
        """select count(challenger), count_if(is_overturned), sum(call_value_wins) filter (is_overturned),
            sum(challenge_probability), sum(challenge_probability * call_value_wins) filter (is_incorrect),
            sum(challenge_cost_wins) filter (not is_overturned)
        from called_pitches""",
    ).iloc[0]
    totals = "challenges, overturned_calls, wins_recovered, expected_challenges, expected_wins, cost_of_failures_wins"
    for table in ("umpire_challenges", "team_challenges", "player_challenges"):
        rows = query(demo, f"select {totals}, wins_above_expected from {table}")
        assert rows.sum().tolist()[:-1] == pytest.approx(by_hand.tolist(), abs=1e-4)
        assert rows["wins_above_expected"].tolist() == pytest.approx(
            rows["wins_recovered"] - rows["expected_wins"], abs=1e-6
        )
    assert value(demo, "select sum(rule_wins_recovered) / sum(wins_recovered) from team_challenges") > 1


def test_a_calls_break_even_follows_from_the_published_costs(demo):
    calls = query(
        demo,
        """select break_even_confidence, call_value_wins, challenges_left, is_called_strike, costs.*
        from (select *, home_score - away_score as home_lead, inning > 9 as has_automatic_runner from called_pitches)
        join situation_costs as costs
            using (season, inning, inning_topbot, has_automatic_runner, outs, bases, balls, strikes, home_lead)
        where can_challenge and call_value_wins > 0.001""",
    )
    side = np.where(calls["is_called_strike"], "batting", "fielding")
    column = side + np.where(calls["challenges_left"] == 1, "_cost_with_one", "_cost_with_two")
    places, names = pd.factorize(column)
    cost = np.choose(places, calls[names].to_numpy().T)
    assert len(calls) > 30_000
    assert calls["break_even_confidence"].to_numpy() == pytest.approx(
        cost / (cost + calls["call_value_wins"]), abs=1e-6
    )
    unable = (
        "select count(break_even_confidence), sum(challenge_probability) from called_pitches where not can_challenge"
    )
    assert query(demo, unable).iloc[0].tolist() == [0, 0]


@pytest.mark.parametrize(("players", "calls_each"), [(60, 1200), (400, 60)])
def test_pooled_intervals_cover_each_players_true_surplus(players, calls_each, record_property):
    rng, covered = np.random.default_rng(players), []
    for _ in range(12):
        average = rng.normal(-2.8, 1.4, (players, calls_each))
        chance, truth = norm.cdf(average), norm.cdf(average + rng.normal(0, 0.2, (players, 1)))
        made = rng.random(chance.shape) < truth
        sums = (pd.Series(each.sum(axis=1)) for each in (made - chance, chance, chance * (1 - chance)))
        found = pooling.surplus("it", *sums)
        covered += list(pd.Series((truth - chance).sum(axis=1)).between(found["it_low"], found["it_high"]))
    record_property("coverage", float(np.mean(covered)))
    assert 0.85 < np.mean(covered) < 0.95


def test_a_challengers_id_is_optional_but_must_be_an_id(tmp_path):
    header = "game_pk,at_bat_number,pitch_number,challenger,is_overturned,challenger_id\n"
    (file := tmp_path / "challenges.csv").write_text(f"{header}1,2,3,batting,true,660271.0\n1,4,1,fielding,false,NA\n")
    assert [row["challenger_id"] for row in game_files.read_challenges(file)] == [660271, None]
    for row, cause in (("1,2,3,batting,true,Ohtani", "challenger_id"), ("1,,,,,660271", "has no at_bat_number")):
        file.write_text(f"{header}{row}\n")
        with pytest.raises(UmpireError, match=cause):
            game_files.read_challenges(file)


@pytest.mark.slow
def test_players_are_filled_in_from_the_feeds_and_no_later_file_erases_them(home, mlb, set_clock):
    set_clock("2026-08-01 12:00")
    games = [play(number, "2026-05-01") for number in (1, 2, 3)]
    truth = pd.DataFrame([each for game in games for each in game.challenges])
    files = season.write_files(games, new_folder(home))
    truth.drop(columns="challenger_id").to_csv(files.challenges, index=False)
    home.create()
    runner.build(home, importing.import_files(home, [files.pitches], files.umpires, files.challenges).seasons)

    def by_role():
        return dict(query(home, "select role, sum(challenges) from player_challenges group by 1").to_numpy())

    def challenged():
        return query(home, f"select {', '.join(truth)} from called_pitches where challenger is not null order by all")

    by_side = truth["challenger"].value_counts()
    assert by_role() == {"batter": by_side["batting"]}
    [note] = [note for note in status_of(home).notes if "without their player" in note["why"]]
    assert note["how_many"] == by_side["fielding"] > 0

    mlb.add(*games)
    runner.update(home, [2026])
    assert [subject for _, subject in mlb.requests if subject in (1, 2, 3)] == []
    runner.update(home, [2026], stored=True)
    assert challenged().to_numpy().tolist() == truth.sort_values(KEY).to_numpy().tolist()
    assert sum(by_role().values()) == len(truth)

    mlb.requests.clear()
    assert umpire(home, "import", "--challenges", files.challenges).returncode == 0
    runner.update(home, [2026], stored=True)
    assert challenged()["challenger_id"].tolist() == truth.sort_values(KEY)["challenger_id"].tolist()
    assert [subject for _, subject in mlb.requests if subject in (1, 2, 3)] == []


@pytest.mark.slow
def test_no_challenge_is_possible_while_a_position_player_pitches(home):
    def is_a_rout_without_late_challenges(game):
        eighth = [pitch for pitch in game.pitches if pitch["inning"] == 8]
        late = {pitch["at_bat_number"] for pitch in eighth}
        is_rout = eighth[0]["bat_score"] - eighth[0]["fld_score"] >= 8
        return is_rout and not any(each["at_bat_number"] in late for each in game.challenges)

    rout = next(
        game for number in range(10, 999) if is_a_rout_without_late_challenges(game := play(number, "2026-05-01"))
    )
    pitches = pitches_of(rout)
    late = (pitches["inning"] == 8) & (pitches["inning_topbot"] == "Top")
    early = (pitches["inning"] == 1) & (pitches["inning_topbot"] == "Top")
    stints = {1: (late, 7, 58), 2: (late, rout.home.lineup[0].id, 88), 3: (late, 7, 88), 4: (early, 7, 58)}
    copies = []
    for game_pk, (rows, pitcher, speed) in stints.items():
        copy = play(rout.game_pk, "2026-05-01")
        copy.game_pk, copy.challenges = game_pk, [each | {"game_pk": game_pk} for each in rout.challenges]
        edited = pitches.assign(game_pk=game_pk)
        edited.loc[rows, ["pitcher", "release_speed"]] = [pitcher, speed]
        copy.pitches = edited[::-1].to_dict("records")
        copies.append(copy)
    runner.build(home, store_games(home, copies))
    barred = query(
        home,
        """select distinct game_pk, inning, inning_topbot, can_challenge, challenge_probability
        from called_pitches where is_position_player_pitching order by all""",
    )
    assert barred.to_numpy().tolist() == [[1, 8, "Top", False, 0], [2, 8, "Top", False, 0]]
