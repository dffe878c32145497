"""A feed gives the rows that Savant would."""

import gzip
import json
from itertools import count

import pandas as pd
import pytest

import umpire_pipeline
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.feeds import reading
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES
from umpire_pipeline_tests.made_feeds import cut, feed_of, move, play_id, with_flights
from umpire_pipeline_tests.support import KEY, new_folder, pitches_of, play, store, store_games, table_of

SITUATION = [
    *KEY,
    "balls",
    "strikes",
    "outs",
    "bases",
    "home_score",
    "away_score",
    "batter",
    "pitcher",
    "catcher",
    "stand",
]
GAME = play(1, "2026-06-13")
EXTRA_INNINGS = next(game for game in (play(pk, "2026-06-13") for pk in count(2)) if game.pitches[-1]["inning"] > 10)


def load(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def import_feeds(home, *feeds):
    folder = new_folder(home)
    for number, feed in enumerate(feeds):
        (folder / f"{number}.json").write_text(json.dumps(feed))
    home.create()
    importing.import_files(home, [folder])


@pytest.mark.parametrize("game", [GAME, EXTRA_INNINGS, play(3, "2024-06-13")], ids=["ABS", "extra innings", "2024"])
def test_a_feed_gives_the_calls_and_the_card_that_savants_rows_do(home, other_home, game):
    import_feeds(home, feed_of(game))
    store_games(other_home, [with_flights(game)])
    for table, others in (
        ("called_pitches", ["play_id"]),
        ("game_scorecards", ["pitch_source", "has_provisional_zones", "plate_changed_hands"]),
    ):
        pd.testing.assert_frame_equal(
            *(table_of(each, table).drop(columns=others) for each in (home, other_home)), atol=1e-5
        )
    assert table_of(home, "games")[["pitch_source", "has_provisional_zones"]].iloc[0].tolist() == [
        "feed",
        game.day.year < 2026,
    ]


@pytest.mark.parametrize("is_feed_first", [True, False])
def test_savants_copy_outranks_a_feeds_and_keeps_its_videos_umpire_and_challenges(home, is_feed_first):
    revised = pitches_of(GAME).assign(pitch_type="KN")
    revised.loc[revised["at_bat_number"] == 1, "release_speed"] = 61
    for add in [lambda: import_feeds(home, feed_of(GAME)), lambda: store(home, revised)][:: 1 if is_feed_first else -1]:
        add()
    calls, [card] = table_of(home, "called_pitches"), table_of(home, "game_scorecards").to_dict("records")
    assert set(calls["pitch_type"]) == {"KN"}
    assert calls["play_id"].fillna("").tolist() == [
        play_id(call) if call["at_bat_number"] > 1 else "" for call in calls.to_dict("records")
    ]
    assert (card["pitch_source"], card["umpire_name"], card["challenges"]) == (
        "file",
        GAME.umpire.name,
        len(GAME.challenges),
    )

    ledger.forget(
        raw := RawStore(home), [entry for entry in ledger.entries(raw) if entry.note.source.endswith(".json")]
    )
    assert table_of(home, "games")[["umpire_name", "no_grade_reason"]].fillna("").iloc[0].tolist() == [
        "",
        "its challenges are not known",
    ]


def test_a_part_of_savants_copy_does_not_outrank_a_whole_feed_nor_an_earlier_feed_a_later(home):
    import_feeds(home, feed_of(GAME), cut(feed_of(GAME), 50))
    store(home, pitches_of(GAME).query("inning < 4"))
    assert table_of(home, "games")[["pitch_source", "is_complete", "pitches"]].iloc[0].tolist() == [
        "feed",
        True,
        len(GAME.pitches),
    ]


def test_the_challenges_of_an_unfinished_feed_do_not_grade_the_whole_game(home):
    import_feeds(home, cut(feed_of(GAME), 20))
    store(home, pitches_of(GAME))
    assert table_of(home, "games")[["is_complete", "no_grade_reason"]].iloc[0].tolist() == [
        True,
        "its challenges are not known",
    ]


def action(kind, player, position, replaced=None):
    event = {"type": "action", "details": {"eventType": kind}, "player": {"id": player}, "position": {"code": position}}
    return event | ({"replacedPlayer": {"id": replaced}} if replaced else {})


def pitch(balls, strikes, code="B", **more):
    return {"isPitch": True, "details": {"call": {"code": code}}, "count": {"balls": balls, "strikes": strikes}, **more}


def turn(index, events, runners=(), batter=None, pitcher=50, is_complete=True, hands="RR"):
    matchup = {"batter": {"id": batter or 10 + index}, "pitcher": {"id": pitcher}}
    return {
        "about": {"atBatIndex": index, "isTopInning": True, "inning": 1, "isComplete": is_complete},
        "matchup": matchup | {"batSide": {"code": hands[0]}, "pitchHand": {"code": hands[1]}},
        "result": {"eventType": "single"},
        "playEvents": events,
        "runners": list(runners),
    }


def read(*plays):
    feed = cut(feed_of(GAME), 0)
    feed["liveData"]["plays"]["allPlays"] = list(plays)
    hands = {11: "S", 50: "R", 51: "L", 99: "L"}
    feed["gameData"]["players"] = {
        f"ID{id}": {"id": id, "batSide": {"code": hand}, "pitchHand": {"code": hand}} for id, hand in hands.items()
    }
    return reading.read(feed)


def columns(feed, *names):
    return [tuple(row[name] for name in names) for row in feed.pitches]


SINGLE = turn(0, [pitch(0, 0, "D")], [move(10, None, "1B", 0)])


@pytest.mark.parametrize(
    "announcement", [[action("offensive_substitution", 77, "12", 10)], []], ids=["announced", "not"]
)
def test_a_pinch_runner_steals_and_scores(announcement):
    events = [*announcement, pitch(1, 0), {"type": "action"}, pitch(2, 0), pitch(2, 0, "E")]
    steal, last = len(events) - 3, len(events) - 1
    runners = [
        move(77, "1B", "2B", steal),
        move(77, "3B", "score", last),
        move(77, "2B", "3B", last),
        move(11, None, "1B", last),
    ]
    feed = read(SINGLE, turn(1, events, runners))
    assert columns(feed, "bases", "post_bat_score")[1:] == [("1--", 0), ("-2-", 0), ("-2-", 1)]
    assert [feed.next_pitch[name] for name in ("bases", "bat_score", "at_bat_number", "balls")] == ["1--", 1, 3, 0]


@pytest.mark.parametrize(("batter", "pitcher", "hands"), [(99, 51, "LL"), (11, 50, "LR")], ids=["last", "first"])
def test_substitutions_within_a_plate_appearance_whichever_players_the_matchup_names(batter, pitcher, hands):
    events = [
        pitch(1, 0),
        action("pitching_substitution", 51, "1"),
        pitch(2, 0),
        action("offensive_substitution", 99, "11", 11),
    ]
    events += [action("defensive_switch", 60, "2"), pitch(3, 0)]
    feed = read(SINGLE, turn(1, events, batter=batter, pitcher=pitcher, hands=hands))
    assert columns(feed, "batter", "stand", "pitcher", "p_throws", "catcher")[1:] == [
        (11, "L", 50, "R", GAME.home.catcher.id),
        (11, "R", 51, "L", GAME.home.catcher.id),
        (99, "L", 51, "L", 60),
    ]


def test_a_pitch_clock_call_is_numbered_and_an_unknown_code_is_no_call():
    clock = {"type": "no_pitch", "details": {"call": {"code": "VP"}}, "count": {"balls": 1, "strikes": 0}}
    feed = read(turn(0, [clock, {"type": "pickoff"}, pitch(1, 1, "C"), pitch(1, 2, "?")]))
    assert columns(feed, "pitch_number", "balls", "description") == [
        (1, 0, "automatic_ball"),
        (2, 1, "called_strike"),
        (3, 1, "feed_code_?"),
    ]


@pytest.mark.parametrize(
    "review", [{"inProgress": True, "isOverturned": False}, {}], ids=["marked", "without a ruling"]
)
def test_a_pitch_under_review_is_left_out_until_the_ruling(review):
    challenged = pitch(1, 1, "C", reviewDetails={"reviewType": "MJ", "challengeTeamId": 2, **review})
    feed = read(turn(0, [pitch(1, 0), challenged], is_complete=False))
    assert columns(feed, "description", "events") == [("ball", "")]
    assert [row.get("challenger") for row in feed.besides[RAW_CHALLENGES]] == [None]


def test_from_2026_a_pitch_without_its_flight_has_no_location():
    data = {"strikeZoneTop": 3.3, "strikeZoneBottom": 1.6, "coordinates": {"pX": 0.1, "pZ": 2.0}}
    assert columns(read(turn(0, [pitch(1, 0, pitchData=data)])), "plate_x", "plate_z") == [(None, None)]


def test_a_finished_feed_whose_challenges_are_not_its_totals_has_no_grade(home):
    (feed := feed_of(GAME))["gameData"]["absChallenges"]["home"]["usedFailed"] += 1
    import_feeds(home, feed)
    assert table_of(home, "games")["no_grade_reason"].tolist() == ["its challenges are not known"]


def test_a_game_that_rain_ended_is_whole(home):
    feed = cut(feed_of(GAME), 50, "F")
    feed["gameData"]["status"]["detailedState"] = "Completed Early: Rain"
    del feed["liveData"]["linescore"]["teams"], feed["gameData"]["absChallenges"]
    import_feeds(home, feed)
    [game] = table_of(home, "games").to_dict("records")
    assert game["innings"] < 9
    assert game["is_complete"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"dates": []}', "not a game's feed/live"),
        (json.dumps(feed_of(GAME))[:5000], "not whole JSON"),
        (
            json.dumps(feed_of(GAME)).replace('"atBatIndex": 3,', '"atBatIndex": "x",'),
            r"allPlays\.3\.about\.atBatIndex",
        ),
        (json.dumps(cut(feed_of(GAME), 0, "S")), "had not begun"),
    ],
    ids=["a schedule", "cut short", "a wrong value", "before the game"],
)
def test_a_file_that_is_no_feed_is_refused_with_the_cause(home, tmp_path, content, cause):
    (file := tmp_path / "feed.json").write_text(content)
    home.create()
    with pytest.raises(UmpireError, match=cause):
        importing.import_files(home, [file])


def test_grade_takes_a_feed_or_several():
    alone, both = umpire_pipeline.grade(feed_of(GAME)), umpire_pipeline.grade([feed_of(GAME), feed_of(EXTRA_INNINGS)])
    assert both.scorecards["umpire_name"].tolist() == [GAME.umpire.name, EXTRA_INNINGS.umpire.name]
    assert alone.card(1).caption == both.card(1).caption
    with pytest.raises(UmpireError, match="a game's feed/live or a list of feeds"):
        umpire_pipeline.grade({"dates": []})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("822998", [122, 0, 5, 5, True]),
        ("823243", [139, 0, 6, 4, True]),
        ("823563", [214, 0, 20, 7, True]),
        ("746139_live_041248", [145, 0, None, None, False]),
        ("746139_live_042717", [164, 0, None, None, False]),
        ("776792_live_000458", [99, 0, None, None, False]),
        ("823035", [0, 148, None, None, True]),
    ],
)
def test_a_real_feed_gives_its_known_result(reference, recwarn, name, expected):
    [card] = umpire_pipeline.grade(load(reference / "statsapi" / f"feed_{name}.json.gz")).scorecards.to_dict("records")
    found = [
        card[name] for name in ("called_pitches", "untracked_calls", "incorrect_calls", "challenges", "is_complete")
    ]
    assert [figure for figure, known in zip(found, expected, strict=True) if known is not None] == [
        each for each in expected if each is not None
    ]
    assert pd.isna(card["accuracy"]) == (name == "823035")


@pytest.mark.slow
def test_real_feeds_give_every_call_savants_situation(reference, home, other_home):
    home.create()
    importing.import_files(home, sorted((reference / "statsapi").glob("feed_74*")))
    ours = table_of(home, "judged_calls")
    months = (pd.read_parquet(reference / "pitches" / f"2024-0{month}.parquet") for month in (6, 7))
    store(other_home, *(month[month["game_pk"].isin(ours["game_pk"])] for month in months))
    savants = table_of(other_home, "judged_calls").merge(ours[KEY])
    assert len(ours) == 124 + 146 + 164
    pd.testing.assert_frame_equal(ours[SITUATION], savants[SITUATION])


@pytest.mark.slow
@pytest.mark.parametrize("state", ["I", "F"])
def test_a_real_feed_cut_after_each_play_is_never_final(reference, home, state):
    feed = load(reference / "statsapi" / "feed_823563.json.gz")
    parts = [cut(feed, plays, state) for plays in range(1, len(feed["liveData"]["plays"]["allPlays"]))]
    for number, part in enumerate(parts):
        part["gameData"]["game"]["pk"] = number
    import_feeds(home, *parts)
    cards = table_of(home, "game_scorecards")
    assert cards["incomplete_reason"].tolist() == ["the game has not ended"] * len(parts)
    assert cards["called_pitches"].is_monotonic_increasing
    assert cards["accuracy"][3:].notna().all()
