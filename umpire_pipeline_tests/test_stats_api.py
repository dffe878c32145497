import gzip
import json
from collections import Counter
from datetime import date

import pytest

from umpire_pipeline.ingest.mlb import stats_api
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline_tests.made_feeds import feed_of
from umpire_pipeline_tests.support import play

PITCH = {"isPitch": True, "type": "pitch", "details": {}}
AUTOMATIC_BALL = {"isPitch": False, "type": "no_pitch", "details": {"call": {"code": "VP"}}}
STEP_OFF = {"isPitch": False, "type": "no_pitch", "details": {}}


def review(kind="MJ", **more):
    return {"reviewType": kind, "isOverturned": True, "challengeTeamId": 1, **more}


def feed(events, successful, **on_play):
    about = {"teams": {"home": {"id": 1}}, "absChallenges": {"home": {"usedSuccessful": successful}}}
    plays = [{"about": {"atBatIndex": 4, "isTopInning": True}, "playEvents": events, **on_play}]
    return {"gameData": about, "liveData": {"plays": {"allPlays": plays}}}


def load(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def challenges_of(*arguments):
    return stats_api.parse_finished_feed(*arguments)[0]


def test_challenges_are_found_in_all_three_places_with_savants_pitch_numbers():
    events = [
        AUTOMATIC_BALL,
        STEP_OFF,
        PITCH | {"reviewDetails": review()},
        PITCH | {"reviewDetails": review("MA", additionalReviews=[review()])},
        PITCH | {"reviewDetails": review("NH")},
        PITCH,
    ]
    rows = challenges_of(9, feed(events, successful=3, reviewDetails=review()))
    assert [(row["at_bat_number"], row["pitch_number"], row["challenger"]) for row in rows] == [
        (5, number, "fielding") for number in (2, 3, 5)
    ]


def test_a_feed_that_disagrees_with_its_totals_is_refused():
    with pytest.raises(BadReply, match="do not match its totals"):
        challenges_of(9, feed([PITCH | {"reviewDetails": review()}], successful=2))


def test_a_simulated_games_feed_gives_its_challenges_back():
    game = play(1, "2026-05-01")
    rows = challenges_of(1, feed_of(game))
    assert [{name: row[name] for name in game.challenges[0]} for row in rows] == game.challenges


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Umpire change: A replaces HP umpire B.", True),
        ("Umpire A moving to HP.", True),
        ("Umpire change: A replaces 2B umpire B.", False),
        ("Umpire change: A replaces umpire Alfonso Marquez.", True),
        ("Umpire change: A replaces umpire Ann Other.", False),
    ],
)
def test_only_a_change_at_the_plate_marks_the_game(text, changed):
    substitution = {"type": "action", "details": {"eventType": "umpire_substitution", "description": text}}
    assert challenges_of(9, feed([substitution, PITCH], successful=0), "Alfonso Márquez") == [
        {"game_pk": 9, "has_abs": True, "plate_changed_hands": changed, "is_unfinished": False}
    ]


def test_the_real_feeds(reference):
    found = {
        pk: challenges_of(pk, load(reference / "statsapi" / f"feed_{pk}.json.gz")) for pk in (822998, 823243, 823563)
    }
    assert [len(rows) for rows in found.values()] == [5, 4, 7]
    rows = [(row["at_bat_number"], row["challenger"], row["is_overturned"]) for row in found[823243]]
    assert rows == [(6, "fielding", True), (36, "batting", True), (55, "fielding", False), (56, "fielding", True)]


def test_the_real_schedule(reference):
    reply = load(reference / "statsapi" / "schedule_2025_one_team.json.gz")
    reply["dates"][-1]["games"][0]["officials"] = load(reference / "statsapi" / "boxscore_744914.json.gz")["officials"][
        ::-1
    ]
    games = stats_api.parse_schedule(reply)
    assert Counter(game["game_state"] for game in games) == {"F": 162}
    [made_up] = [game for game in games if game["game_pk"] == 777464]
    assert made_up["game_date"] == made_up["ended_on"] == date(2025, 6, 19)
    assert games[-1]["umpire_name"] == "CB Bucknor"
