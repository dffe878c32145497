"""`umpire watch` and the live sensor, against loopback servers."""

import base64
import socket
import subprocess
import sys
from dataclasses import replace
from datetime import date

import dagster as dg
import pytest

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.live.outbox import Outbox
from umpire_pipeline.live.watching import Watcher
from umpire_pipeline.orchestration import history, live, runner
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline_tests.made_feeds import cut, play_id
from umpire_pipeline_tests.mlb_server import Listing
from umpire_pipeline_tests.post_server import SECRET, PostServer
from umpire_pipeline_tests.support import AT_THAT_TIME, environment, launch, pitches_of, play, query, umpire, value

GAMES = {pk: play(pk, "2026-06-13") for pk in range(1, 8)}


@pytest.fixture
def watcher(home, mlb, tmp_path, set_clock):
    set_clock("2026-06-13 18:00")
    return lambda codes=None, delay=None: Watcher(
        Cards(home), Outbox.from_environment(home, delay), codes, tmp_path / "cards"
    )


def said_by(watcher):
    return "\n".join(news.text for news in watcher.look())


def captions_on_disk(folder):
    return {
        int(file.name.split(".")[0].split("-")[-1]): file.read_text().strip() for file in folder.glob("*.caption.txt")
    }


def assert_no_secret_in(folder):
    assert [
        file
        for file in folder.rglob("*")
        if SECRET in file.name or (file.is_file() and SECRET.encode() in file.read_bytes())
    ] == []


@pytest.mark.slow
def test_an_evening_with_kills_and_failures_posts_each_finished_game_once(home, mlb, service, tmp_path):
    said, cards = [], tmp_path / "cards"

    def start(moment):
        command = [sys.executable, "-c", AT_THAT_TIME, moment, "watch", "--once", "-o", cards]
        variables = environment(home, UMPIRE_POST_URLS=service.url, **mlb.environment)
        return subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def look(moment, watchers=1):
        running = [start(moment) for _ in range(watchers)]
        said.append("".join(each.communicate()[0] for each in running))
        return max(each.returncode for each in running)

    for pk, state in zip(GAMES, "FIIIIIS", strict=True):
        mlb.list_live(GAMES[pk], state)
    assert look("2026-06-13T19:00") == 0
    assert (list(captions_on_disk(cards)), service.posts, mlb.feeds_asked()) == ([1], [], [1])

    mlb.list_live(GAMES[2], "O")
    mlb.faults["schedule"] = ["504"] * 4
    assert look("2026-06-13T21:00") == 1
    mlb.faults[2] = ["cut short"] * 4
    assert look("2026-06-13T21:01") == 1
    service.faults = [503]
    assert look("2026-06-13T21:02") == 1
    assert service.posts == []
    assert look("2026-06-13T21:03", watchers=2) == 0

    # The schedule is ahead of one feed, and the process dies while it posts another game.
    for pk in (3, 4):
        mlb.list_live(GAMES[pk], "F")
    mlb.feeds[4] = cut(mlb.feeds[4], 60)
    service.faults = ["hang"]
    with start("2026-06-13T22:00") as doomed:
        assert service.is_hanging.wait(120)
        doomed.kill()
    assert look("2026-06-13T22:01") == 1
    assert "Game 3 may or may not have reached json-" in said[-1]

    # After midnight: one game is suspended, one has lost its tracking, and the night game of a doubleheader ends.
    mlb.list_live(GAMES[4], "F")
    mlb.list_live(GAMES[5], "F", resumeDate="2026-06-14T17:00:00Z")
    mlb.list_live(GAMES[6], "F")
    for turn in mlb.feeds[6]["liveData"]["plays"]["allPlays"]:
        for event in turn["playEvents"]:
            event.pop("pitchData", None)
    mlb.list_live(GAMES[7], "F", doubleHeader="Y", gameNumber=2)
    assert look("2026-06-14T00:40", watchers=2) == 0
    assert "Game 6 has no card for now: none of its calls was tracked" in said[-1]
    assert 5 not in captions_on_disk(cards)
    mlb.listings.append(Listing(5, date(2026, 6, 14), date(2026, 6, 13), "F"))
    assert look("2026-06-14T15:00") == 0

    on_disk = captions_on_disk(cards)
    assert sorted(on_disk) == [1, 2, 3, 4, 5, 7]
    assert sorted(service.captions) == sorted(on_disk[pk] for pk in (2, 3, 4, 5, 7))
    assert (
        base64.b64decode(service.posts[0]["attachments"][0]["base64"]) == (home.posts / "2" / "card.png").read_bytes()
    )
    assert SECRET not in "".join(said)
    assert "Traceback" not in "".join(said)
    assert_no_secret_in(home.root)


def test_it_sleeps_until_a_game_can_end_and_takes_a_feed_once(watcher, mlb, set_clock, home):
    watching = watcher([GAMES[1].home.code])
    other = next(game for game in GAMES.values() if GAMES[1].home not in (game.home, game.away))
    mlb.list_live(other, "I")
    sleeps = []
    for moment, state in (
        ("12:00", "S"),
        ("18:45", "S"),
        ("19:30", "S"),
        ("20:00", "M"),
        ("22:00", "F"),
        ("23:00", "F"),
    ):
        set_clock(f"2026-06-13 {moment}")
        mlb.list_live(GAMES[1], state)
        said_by(watching)
        sleeps.append(watching.sleep_s)
    assert sleeps == [3600, 1200, 30, 30, 3600, 3600]
    assert mlb.feeds_asked() == [1]
    assert not home.root.exists()


def test_a_post_waits_for_its_delay_and_is_kept_as_it_was(watcher, mlb, service, set_clock, home):
    watching = watcher(delay=20)
    said_by(watching)
    mlb.list_live(GAMES[1], "F")
    said_by(watching)
    assert (service.posts, watching.sleep_s) == ([], 1200)
    mlb.feeds[1]["liveData"]["boxscore"]["officials"][0]["official"]["fullName"] = "Someone Else"
    set_clock("2026-06-13 18:20")
    said_by(watcher())
    assert service.captions == [(home.posts / "1" / "caption.txt").read_text()]
    assert service.captions[0].startswith(f"Umpire {GAMES[1].umpire.name}")


@pytest.mark.parametrize(
    ("fault", "arrivals", "said"), [(429, 1, "tried again"), (504, 0, "may or may not"), ("drop", 1, "may or may not")]
)
def test_only_a_post_that_surely_failed_is_repeated(watcher, mlb, service, set_clock, home, fault, arrivals, said):
    said_by(watching := watcher())
    mlb.list_live(GAMES[1], "F")
    service.faults = [fault]
    assert said in said_by(watching)
    assert said_by(watching) == ""
    set_clock("2026-06-13 18:01")
    said_by(watching)
    assert len(service.posts) == arrivals
    home.create()
    assert ("may or may not" in umpire(home, "status").stdout) == (said == "may or may not")


def test_each_place_has_its_own_record_and_one_that_is_down_for_a_day_is_given_up(
    watcher, mlb, service, set_clock, monkeypatch
):
    with socket.socket() as unused, PostServer() as late:
        unused.bind(("127.0.0.1", 0))
        urls = f"{service.mastodon_url}, json://127.0.0.1:{unused.getsockname()[1]}"
        monkeypatch.setenv("UMPIRE_POST_URLS", urls)
        said_by(watching := watcher())
        mlb.list_live(GAMES[1], "F")
        assert "is down or busy. It will be tried again" in said_by(watching)
        monkeypatch.setenv("UMPIRE_POST_URLS", f"{urls} {late.url}")
        set_clock("2026-06-14 18:01")
        assert "over a day ago, and is not posted" in said_by(watcher())
        assert late.posts == []
    assert len(service.posts) == 1
    assert service.alt_texts == [next(watching.folder.glob("*-1.txt")).read_text().strip()]


def test_a_post_that_mastodon_rejects_after_its_upload_is_repeated_and_holds_up_no_other(
    watcher, mlb, service, monkeypatch
):
    monkeypatch.setenv("UMPIRE_POST_URLS", service.mastodon_url)
    said_by(watching := watcher())
    for pk in (1, 2):
        mlb.list_live(GAMES[pk], "F")
    service.faults = [422]
    assert "refuses this post" in said_by(watching)
    assert len(service.posts) == 1
    said_by(watcher())
    assert len(set(service.captions)) == len(service.posts) == 2


def test_a_picture_from_during_the_game_is_replaced_and_a_thinly_tracked_game_waits(
    watcher, mlb, service, set_clock, home
):
    mlb.list_live(GAMES[1], "I")
    said_by(watching := watcher())
    umpire(home, "card", "--date", "2026-06-13", "-o", watching.folder, **mlb.environment).check_returncode()
    mlb.list_live(GAMES[1], "F")
    for turn in mlb.feeds[1]["liveData"]["plays"]["allPlays"][9:]:
        for event in turn["playEvents"]:
            event.pop("pitchData", None)
    assert "too few of its calls were tracked" in said_by(watching)
    assert service.posts == []
    mlb.list_live(GAMES[1], "F")
    set_clock("2026-06-13 18:01")
    said_by(watching)
    assert len(service.posts) == 1
    assert "in progress" not in next(watching.folder.glob("*-1.txt")).read_text()


def test_a_wrong_url_is_refused_without_being_shown(home, monkeypatch, caplog):
    monkeypatch.setenv("UMPIRE_POST_URLS", f"json://127.0.0.1 nothing://{SECRET}")
    caplog.set_level("DEBUG")
    with pytest.raises(UmpireError, match="URL 2 of UMPIRE_POST_URLS") as refused:
        Outbox.from_environment(home)
    assert SECRET not in str(refused.value) + caplog.text


def sense_and_run(home):
    """One tick of the sensor, and its run as the daemon would launch it."""
    definitions = build_definitions(home)
    resources = {name: definitions.resources[name] for name in ("home", "mlb")}
    with (
        history.open_instance(home) as instance,
        dg.build_sensor_context(instance, definitions=definitions, resources=resources) as context,
    ):
        requests = live.finished_games.evaluate_tick(context).run_requests
    return [
        launch(
            home,
            each.partition_key,
            each.asset_selection and "key:posts",
            "grade_finished_games",
            {step: entry["config"] for step, entry in each.run_config.get("ops", {}).items()},
        ).success
        for each in requests
    ]


@pytest.mark.slow
def test_the_sensor_stores_builds_and_posts_and_the_night_then_takes_over(home, mlb, service, set_clock, watcher):
    home.create()
    games = [replace(GAMES[pk]) for pk in (1, 2)]
    mlb.list_live(games[0], "F")
    mlb.list_live(games[1], "I")
    assert sense_and_run(home) == [True]
    assert sense_and_run(home) == []
    mlb.list_live(games[1], "F")
    # At first the totals lag behind the plays.
    mlb.feeds[2]["gameData"]["absChallenges"]["home"]["usedFailed"] += 1
    assert sense_and_run(home) == [True]
    mlb.list_live(games[1], "F")
    service.faults = [401]
    assert sense_and_run(home) == [False]
    assert "refuses the URL's password" in umpire(home, "status").stdout
    assert (
        query(home, "select pitch_source, is_complete from game_scorecards").to_numpy().tolist() == [["feed", True]] * 2
    )
    assert "game feed" in (home.site / "2026" / "games" / "2.html").read_text()
    set_clock("2026-06-13 18:01")
    assert sense_and_run(home) == [True]
    assert sense_and_run(home) == []
    said_by(watcher())
    assert [caption.split(":")[0] for caption in service.captions] == [f"Umpire {games[1].umpire.name}"]
    assert mlb.feeds_asked() == [1, 2, 2]

    mlb.pitches = {game.game_pk: pitches_of(game) for game in games}
    mlb.people = [{"id": 1, "fullName": "Some One"}]
    for day in ("14", "15"):
        set_clock(f"2026-06-{day} 06:30")
        runner.update(home, [2026])
    assert len(RawStore(home).pitch_files(2026)) == 1
    assert value(home, "select count(accuracy) from game_scorecards where pitch_source = 'savant'") == 2
    calls = query(home, "from called_pitches").to_dict("records")
    assert [call["play_id"] for call in calls] == list(map(play_id, calls))
    assert_no_secret_in(home.root)
