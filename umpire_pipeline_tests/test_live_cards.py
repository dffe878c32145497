"""`card` and `today`, with no home or beside one."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire_pipeline
from umpire_pipeline.baseball import clubs
from umpire_pipeline.report.cards import caption
from umpire_pipeline_tests.made_feeds import cut, feed_of
from umpire_pipeline_tests.support import AT_THAT_TIME, environment, play, query, umpire

FIRST, SECOND, THIRD = (play(pk, "2026-06-13") for pk in (3, 4, 5))


def nickname(team):
    return clubs.nickname(team.code, 2026)


def test_a_card_from_nothing_needs_no_home_and_no_dagster(home, mlb, tmp_path):
    for game in (FIRST, replace(SECOND, home=replace(SECOND.home, code="SEA"), away=replace(SECOND.away, code="TEX"))):
        mlb.list_live(game, "F")
    code = "import sys; sys.modules['dagster'] = sys.modules['cmdstanpy'] = None; import umpire_pipeline.__main__"
    command = [
        sys.executable,
        "-c",
        code,
        "card",
        "--date",
        "2026-06-13",
        "--team",
        nickname(FIRST.home),
        "-o",
        tmp_path / "cards",
    ]
    done = subprocess.run(command, env=environment(home, **mlb.environment), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert mlb.feeds_asked() == [3]
    [alt_text] = (tmp_path / "cards").glob("*-3.txt")
    assert alt_text.read_text().strip() == umpire_pipeline.grade(feed_of(FIRST)).card(3).alt_text
    assert alt_text.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    assert not home.root.exists()


def test_a_home_fetches_only_what_it_lacks_and_an_ungraded_game_is_named_and_left_out(small, mlb, tmp_path):
    for game, state in ((FIRST, "F"), (SECOND, "I"), (THIRD, "F"), (play(6, "2026-06-13"), "S")):
        mlb.list_live(game, state)
    mlb.feeds[5]["gameData"]["absChallenges"]["home"]["usedFailed"] += 1
    done = umpire(small, "card", "--date", "2026-06-13", "-o", tmp_path, **mlb.environment)
    assert done.returncode == 0, done.stderr
    assert mlb.feeds_asked() == [4, 5]
    assert sorted(file.stem[-1] for file in tmp_path.glob("*.png")) == ["3", "4"]
    assert re.search("Left out game 5, .* its challenges are not known", done.stderr)
    inning = mlb.feeds[4]["liveData"]["plays"]["allPlays"][-1]["about"]["inning"]
    assert f"in progress, {inning}th inning" in next(tmp_path.glob("*-4.txt")).read_text()


@pytest.mark.parametrize(
    ("arguments", "offline", "said"),
    [
        (["card", 3], "1", "UMPIRE_OFFLINE is set"),
        (["today"], "1", "UMPIRE_OFFLINE is set"),
        (["watch", "--once"], "1", "UMPIRE_OFFLINE is set"),
        (["card", 9], "0", "answered 404"),
        (["card", 3], "0", "has had no pitch yet"),
        (["card", "--date", "2026-06-13"], "0", "No game has begun"),
        (["card", "--date", "2026-06-14"], "0", "No game is scheduled"),
        (["today", "--team", "Expos"], "0", 'No team is called "Expos"'),
    ],
)
def test_what_cannot_be_had_is_named(home, mlb, arguments, offline, said):
    mlb.list_live(FIRST, "S")
    done = umpire(home, *arguments, **mlb.environment | {"UMPIRE_OFFLINE": offline})
    assert done.returncode == 1
    assert said in done.stderr
    assert offline == "0" or mlb.requests == []


def test_today_before_during_and_after(small, mlb):
    mlb.list_live(FIRST, "F", "17:05")
    mlb.list_live(SECOND, "I", "20:05")
    crew = [{"official": {"id": FIRST.umpire.id, "fullName": FIRST.umpire.name}, "officialType": "First Base"}]
    series = replace(THIRD, home=replace(THIRD.home, code="SEA"), away=replace(THIRD.away, code="TEX"))
    mlb.list_live(replace(series, game_pk=50, day=play(1, "2026-06-12").day), "F", officials=crew)
    mlb.list_live(series, "S", "23:10", seriesGameNumber=2)
    mlb.list_live(play(6, "2026-06-13"), "S", "23:40", seriesGameNumber=1)
    mlb.list_live(play(7, "2026-06-13"), "D", "23:50")
    done = umpire(small, "today", "--date", "2026-06-13", **mlb.environment)
    assert done.returncode == 0, done.stderr
    assert mlb.feeds_asked() == [4]
    after, during, probable, unnamed, postponed = re.split(r"\n(?=\S)", done.stdout)

    [card] = query(small, "from game_scorecards where game_pk = 3").to_dict("records")
    assert f"Missed {card['incorrect_calls']} of {card['called_pitches']} calls" in after
    assert probable.startswith("Rangers at Mariners, 7:10 PM ET (game 5)")
    assert re.search(f"Probable plate umpire: {FIRST.umpire.name}, .*\n.* Expect .* called strikes", probable)
    assert "has not been named" in unnamed
    assert "Postponed" in postponed

    # The whole game tells what was true of the next pitch.
    calls = umpire_pipeline.grade(feed_of(SECOND)).calls
    so_far = calls.query("at_bat_number <= 40")
    assert f"{so_far['is_incorrect'].sum()} of {len(so_far)} calls missed so far" in during
    assert during.count(" left.") == 2


def test_after_midnight_today_still_has_the_western_game_and_says_that_it_is_delayed(home, mlb):
    mlb.list_live(SECOND, "I", status={"codedGameState": "I", "detailedState": "Delayed: Rain"})
    command = [sys.executable, "-c", AT_THAT_TIME, "2026-06-14T00:30", "today"]
    said = subprocess.run(command, env=environment(home, **mlb.environment), capture_output=True, text=True).stdout
    assert "Delayed: Rain (game 4)" in said
    assert "missed so far" in said


@pytest.mark.parametrize("call_number", [30, 150])
def test_during_a_game_the_confidence_is_that_of_the_call_that_then_came(home, mlb, call_number):
    calls = umpire_pipeline.grade(feed_of(SECOND)).calls
    call = calls.query("call_number >= @call_number and pitch_number == 1 and challenges_left > 0").iloc[0]
    mlb.list_live(SECOND, "I")
    mlb.feeds[4] = cut(feed_of(SECOND), call["at_bat_number"] - 1)
    said = umpire(home, "today", "--date", "2026-06-13", **mlb.environment).stdout
    club = nickname(SECOND.home if call["is_called_strike"] == (call["inning_topbot"] == "Bot") else SECOND.away)
    kind = "strike" if call["is_called_strike"] else "ball"
    sure = f"{call['break_even_confidence']:.0%}"
    assert re.search(
        f"{club}: {call['challenges_left']} challenges? left. Challenge a {kind} now if at least {sure}", said
    )


@pytest.fixture(scope="module")
def game():
    return umpire_pipeline.grade(feed_of(FIRST)).card(3)._game


def test_a_caption_has_the_umpire_the_score_the_grade_the_favor_and_the_call(game):
    card, said = game.card, caption.of(game)
    runs = {nickname(FIRST.home): card["home_final_score"], nickname(FIRST.away): card["away_final_score"]}
    assert said.startswith(
        f"Umpire {FIRST.umpire.name}: {max(runs, key=runs.get)} {max(runs.values())}, {min(runs, key=runs.get)}"
    )
    assert f"{card['accuracy']:.1%} right, {card['expected_accuracy']:.1%} expected" in said
    favor = card["home_favor_after_challenges"]
    assert f"{nickname(FIRST.home if favor > 0 else FIRST.away)} by {abs(favor):.1f} runs" in said
    assert game.worst_misses[0]["batter_name"] in said


@settings(max_examples=30)
@given(st.integers(1, 400), st.integers(1, 400), st.booleans())
def test_a_caption_never_passes_300_characters(game, umpire_letters, batter_letters, is_simulated):
    calls = [call | {"batter_name": "B" * batter_letters} for call in game.notable_calls]
    card = game.card | {"umpire_name": "U" * umpire_letters, "is_simulated": is_simulated}
    said = caption.of(replace(game, card=card, notable_calls=calls))
    assert len(said) <= 300
    assert said.startswith("SIMULATED") == is_simulated
