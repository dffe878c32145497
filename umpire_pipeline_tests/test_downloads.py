"""Updates against the loopback server."""

import socket
from dataclasses import replace
from datetime import date, datetime

import dagster as dg
import pandas as pd
import pytest

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import database, holdings, status
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.mlb import failures, http, stats_api
from umpire_pipeline.ingest.mlb.downloading import Downloader
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_PITCHES
from umpire_pipeline.orchestration import automation, history, runner
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.report import queries
from umpire_pipeline.store import engine
from umpire_pipeline_tests import damage
from umpire_pipeline_tests.made_feeds import feed_of
from umpire_pipeline_tests.mlb_server import Listing
from umpire_pipeline_tests.support import (
    catch_up,
    contents,
    import_games,
    launch,
    pitches_of,
    play,
    query,
    store,
    table_of,
    umpire,
    value,
)


def download(home, mlb, year=2024, **options):
    """The downloads alone, without a build. Returns the failures."""
    home.create()
    will_be_silent = any("silence" in faults for faults in mlb.faults.values())
    service = http.Service(mlb.url, pause_s=0, read_timeout_s=1 if will_be_silent else 60)
    raw, now = RawStore(home), calendar.now()
    Downloader(raw, year, service, service, now, holdings.stored_games(home, year), **options).fetch(
        [failures.Subject.PITCHES, failures.Subject.CHALLENGES]
    )
    return [str(each) for each in failures.outstanding(raw, holdings.unpublished(home, year), now.date())]


def stored_pitches(home):
    with engine.connect() as connection:
        return connection.sql(f"from {RawSeason(RawStore(home), 2024).read(RAW_PITCHES).source}").df()


def tick(home, moment):
    definitions = build_definitions(home)
    with dg.build_schedule_context(
        scheduled_execution_time=datetime.fromisoformat(moment).replace(tzinfo=calendar.EASTERN),
        repository_def=definitions.get_repository_def(),
        resources={name: definitions.resources[name] for name in ("home", "mlb")},
    ) as context:
        return automation.nightly.evaluate_tick(context)


def run_the_night(home, day, set_clock):
    """Whether each run succeeded: the schedule's, then the sensor's."""
    set_clock(f"{day} 06:30")
    [request] = tick(home, f"{day} 06:30").run_requests
    selection = " or ".join(f"key:{key.to_user_string()}" for key in request.asset_selection)
    downloaded = launch(home, request.partition_key, selection, job="update_season")
    return [run.success for run in (downloaded, *catch_up(home))]


@pytest.mark.slow
def test_a_week_of_nights_ends_as_one_clean_import_does(home, other_home, mlb, set_clock):
    suspended, revised, late = play(1, "2026-04-04"), play(2, "2026-06-01"), play(3, "2026-06-02")
    made_up, second, last = play(4, "2026-06-04"), play(5, "2026-06-04"), play(6, "2026-06-06")
    crew = (suspended.umpire.id, suspended.umpire.name)
    mlb.add(suspended, revised)
    mlb.listings[0].state = "U"
    mlb.pitches[1] = mlb.pitches[1].query("inning <= 6")
    mlb.listings.append(resumption := Listing(1, date(2026, 6, 3), suspended.day, "S", crew))
    mlb.add(april := play(7, "2026-04-04"))
    mlb.listings.append(Listing(4, date(2026, 6, 1), made_up.day, "D"))
    # The first version has a wrong location and a pitch too many.
    first_version = pitches_of(revised)
    mlb.pitches[2] = pd.concat(
        [first_version[:1].assign(pitch_number=30), first_version.assign(plate_z=first_version["plate_z"] + 0.2)]
    )

    assert run_the_night(home, "2026-06-02", set_clock) == [True, True]
    assert mlb.days_asked() == ["2026-04-04", "2026-06-01"]
    assert value(home, "select incomplete_reason from games where game_pk = 1") == "the game has not ended"

    mlb.add(late, posted=False)
    assert run_the_night(home, "2026-06-03", set_clock) == [False, True]
    assert "pitches of 2026-06-02" in status.read(home, calendar.now()).problems[0]
    assert mlb.days_asked() == ["2026-06-01", "2026-06-02"]

    mlb.pitches |= {1: pitches_of(suspended), 2: pitches_of(revised), 3: pitches_of(late)}
    mlb.listings[0] = Listing(1, suspended.day, suspended.day, "F", crew, {"resumeDate": "2026-06-03T17:00:00Z"})
    resumption.state, resumption.more = "F", {"resumedFrom": "2026-04-04T23:00:00Z"}
    assert run_the_night(home, "2026-06-04", set_clock) == [True, True]
    assert mlb.days_asked() == ["2026-04-04", "2026-06-01", "2026-06-02"]

    mlb.add(made_up, second)
    mlb.has_new_column = True
    assert run_the_night(home, "2026-06-05", set_clock) == [True, True]

    published_at = home.database.stat().st_mtime_ns
    quiet_night = run_the_night(home, "2026-06-06", set_clock)
    assert quiet_night == [True]
    assert home.database.stat().st_mtime_ns == published_at

    # The machine is off for a week.
    mlb.add(last)
    assert run_the_night(home, "2026-06-14", set_clock) == [True, True]
    import_games(other_home, [suspended, revised, late, made_up, second, last, april])
    # Only a feed names videos, and can tell that the plate did not change hands.
    of_the_source = "plate_changed_hands play_id pitch_source"
    assert contents(home, but=of_the_source) == contents(other_home, but=of_the_source)
    assert value(home, "select count(accuracy + umpire_id) from game_scorecards where is_complete") == 7
    assert status.read(home, calendar.now()).problems == []
    # One file a day, and a second of 4 April for the resumed game alone.
    assert len(RawStore(home).pitch_files(2026)) == 6


@pytest.mark.slow
def test_a_second_update_of_a_settled_season_asks_savant_for_nothing(home, mlb):
    mlb.add(*(games := [play(1, "2024-04-01"), play(2, "2024-04-01"), play(3, "2024-04-03")]))
    mlb.pitches[3]["plate_x"] = None
    mlb.listings[1].umpire = None
    mlb.people = [{"id": games[0].home.catcher.id, "fullName": "Named Catcher"}]
    first = umpire(home, "update", 2024, **mlb.environment)
    assert first.returncode == 0, first.stderr
    assert "1 game without an umpire" in first.stdout
    assert mlb.days_asked() == ["2024-04-01", "2024-04-03"]
    assert (
        value(home, "select count(*) from player_seasons where role = 'catcher' and player_name = 'Named Catcher'") == 1
    )
    assert umpire(home, "update", 2024, **mlb.environment).returncode == 0
    assert mlb.days_asked() == []


@pytest.mark.slow
def test_one_failing_day_costs_no_other_and_fails_the_run_by_name(home, mlb):
    mlb.add(*(play(day, f"2024-04-0{day}") for day in (1, 2, 3)))
    mlb.faults["2024-04-02"] = ["504"] * 4
    done = umpire(home, "update", 2024, **mlb.environment)
    assert done.returncode == 1
    assert "pitches of 2024-04-02: the server answered 504" in done.stderr
    assert "Traceback" not in done.stderr
    assert query(home, "select game_pk from game_scorecards order by 1")["game_pk"].tolist() == [1, 3]
    with history.open_instance(home) as instance:
        assert [run.is_success for run in instance.get_runs(ascending=True)] == [False, True]
    checked = umpire(home, "status", "--check")
    assert checked.returncode == 1
    assert "games of 2024-04-02 are overdue" in checked.stdout

    mlb.days_asked()
    runner.update(home, [2024])
    assert mlb.days_asked() == ["2024-04-02"]
    assert umpire(home, "status", "--check").returncode == 0


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        (["524 page"] * 4, "answered 524"),
        (["silence"] * 4, "never came"),
        (["page with status 200"] * 4, 'it begins "<!doctype html>'),
        (["error column"] * 4, "Something went wrong"),
        (["timeout text"] * 4, "Query Timeout"),
        (["cut short"] * 4, "cut short"),
        (["cut within a row"] * 4, "truncated"),
        (["header only"], "none of the 1 games"),
        (["no body"] * 4, "not a whole table"),
        (["row cap"], "cap of 25,000 rows"),
        (["too large"], "over the limit"),
    ],
)
def test_a_bad_reply_is_not_stored_and_is_asked_for_again(home, mlb, faults, cause):
    mlb.add(game := play(1, "2024-04-01"))
    mlb.faults["2024-04-01"] = list(faults)
    [failure] = download(home, mlb)
    assert failure.startswith("pitches of 2024-04-01")
    assert cause in failure
    assert len(mlb.days_asked()) == len(faults)
    assert stored_pitches(home).empty
    assert download(home, mlb) == []
    assert len(stored_pitches(home)) == len(game.pitches)


def test_every_retry_waits_and_honours_retry_after(mlb, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    mlb.faults["players"] = ["504", "cut short", "retry after"]
    assert stats_api.players(http.Service(mlb.url, pause_s=0.1), 2024) == []
    assert [wait for wait in waits if wait > 0.1] == [0.2, 0.4, 1]


@pytest.mark.parametrize("fault", ["cut short", "cut within a row", "error column"])
def test_a_reply_that_is_bad_once_costs_nothing(home, mlb, fault):
    mlb.add(game := play(1, "2024-04-01"))
    mlb.faults["2024-04-01"] = [fault]
    assert download(home, mlb) == []
    assert len(stored_pitches(home)) == len(game.pitches)


def test_a_missing_game_is_fetched_without_replacing_a_whole_import_of_its_day_unless_asked(home, mlb):
    mlb.add(first := play(1, "2024-04-01"), play(2, "2024-04-01"))
    store(home, pitches_of(first).assign(release_speed=77))
    download(home, mlb)
    assert stored_pitches(home).query("pitch_source == 'savant'")["game_pk"].unique().tolist() == [2]
    download(home, mlb)
    assert mlb.days_asked() == ["2024-04-01"]
    download(home, mlb, again=True)
    assert set(stored_pitches(home).query("pitch_source == 'savant'")["game_pk"]) == {1, 2}


def test_a_short_game_is_whole_once_savant_and_the_schedule_agree_that_it_ended_there(home, mlb):
    mlb.add(rained_out := play(1, "2024-04-01"), played_out := play(2, "2024-04-01"))
    starts = [pitches_of(game).query("inning <= 6") for game in (rained_out, played_out)]
    mlb.pitches[1] = starts[0]
    for listing, start in zip(mlb.listings, starts, strict=True):
        last = start.iloc[0]
        listing.more = {
            "teams": {"home": {"score": int(last["post_bat_score"])}, "away": {"score": int(last["fld_score"])}}
        }
    store(home, *starts)
    download(home, mlb, until=date(2024, 3, 1))
    assert [game["is_complete"] for game in holdings.stored_games(home, 2024)] == [False, False]
    download(home, mlb)
    assert [game["is_complete"] for game in holdings.stored_games(home, 2024)] == [True, True]


LESSER = {
    "tracking vanished": lambda game: game.assign(plate_x=game["plate_x"].where(game["inning"] > 1)),
    "innings missing": lambda game: game.query("inning > 2"),
    "cut between rows": lambda game: game[:-5],
    "runners vanished": lambda game: game.assign(on_1b=None, on_2b=None, on_3b=None),
    "one base vanished": lambda game: game.assign(on_1b=None),
    "an inning's outs vanished": lambda game: game.assign(outs_when_up=game["outs_when_up"].where(game["inning"] > 1)),
    "catchers vanished": lambda game: game.assign(fielder_2=None),
    "a new word": lambda game: game.assign(description=game["description"].replace("called_strike", "taken_strike")),
    "fewer words": lambda game: damage.all_strikes_swinging(game, None),
    "provisional zones": lambda game: damage.provisional_zones(game, None),
    "meters": lambda game: game.assign(plate_x=game["plate_x"] * 0.3048),
}


@pytest.mark.parametrize("was_imported", [False, True])
def test_a_download_that_is_worse_in_any_way_does_not_win_and_deletes_nothing(home, mlb, was_imported):
    games = [play(pk, "2024-04-01") for pk in range(len(LESSER) + 1)]
    mlb.add(*games)
    store(home, pitches_of(*games)) if was_imported else download(home, mlb)
    before = table_of(home, "clean_pitches")
    for pk, lesser in enumerate(LESSER.values(), start=1):
        mlb.pitches[pk] = lesser(mlb.pitches[pk])
    mlb.pitches[0] = mlb.pitches[0].assign(release_speed=77)
    assert download(home, mlb, again=True) == []
    revised = before.assign(release_speed=before["release_speed"].mask(before["game_pk"] == 0, 77))
    pd.testing.assert_frame_equal(table_of(home, "clean_pitches"), revised)

    mlb.pitches |= {game.game_pk: pitches_of(game) for game in games}
    download(home, mlb, again=True)
    assert len(RawStore(home).pitch_files(2024)) == 1 + was_imported
    pd.testing.assert_frame_equal(table_of(home, "clean_pitches"), before)


def test_a_reply_cut_between_rows_is_asked_for_again(home, mlb):
    mlb.add(game := play(1, "2024-04-01"))
    mlb.pitches[1] = mlb.pitches[1][:-9]
    download(home, mlb)
    assert not holdings.stored_games(home, 2024)[0]["is_complete"]
    mlb.pitches[1] = pitches_of(game)
    download(home, mlb)
    assert holdings.stored_games(home, 2024)[0]["pitches"] == len(game.pitches)


@pytest.mark.slow
def test_a_provisional_game_is_marked_kept_off_the_lists_and_downloaded_again(home, mlb):
    mlb.add(early := play(1, "2024-04-01"), measured := play(2, "2024-04-02"))
    runner.build(home, store(home, damage.provisional_zones(pitches_of(early), None), pitches_of(measured)))

    def listed():
        with database.connect(home) as connection:
            return {call["game_pk"] for call in queries.rows(connection, "worst_misses", season=2024, most=1000)}

    assert listed() == {2}
    assert "Provisional" in umpire(home, "card", 1).stdout
    assert "1 game with provisional zones" in umpire(home, "status").stdout
    runner.update(home, [2024], stored=True)
    assert mlb.days_asked() == ["2024-04-01"]
    assert listed() == {1, 2}


def test_a_feed_that_has_lost_its_challenges_replaces_none(home, mlb):
    mlb.add(game := play(1, "2026-04-01"))
    download(home, mlb, 2026)
    mlb.feeds[1] = feed_of(replace(game, challenges=[]))
    del mlb.feeds[1]["gameData"]["absChallenges"]
    download(home, mlb, 2026, again=True)
    assert table_of(home, "judged_calls")["challenger"].count() == len(game.challenges) > 0


def test_a_lost_review_of_a_swing_costs_a_challenge_but_is_no_call(home, mlb):
    mlb.add(replace(play(1, "2026-04-01"), challenges=[]))
    feed = mlb.feeds[1]
    review = {"reviewType": "MZ", "isOverturned": False, "challengeTeamId": feed["gameData"]["teams"]["away"]["id"]}
    feed["liveData"]["plays"]["allPlays"][0]["reviewDetails"] = review
    feed["gameData"]["absChallenges"]["away"]["usedFailed"] = 1
    assert download(home, mlb, 2026) == []
    calls = table_of(home, "judged_calls").query("at_bat_number > 1")
    assert calls["challenger"].count() == 0
    went_against_home = calls["is_called_strike"] == (calls["inning_topbot"] == "Bot")
    assert calls["challenges_left"].tolist() == (1 + went_against_home).tolist()


def test_a_day_is_asked_for_until_it_is_fetched_14_days_on(home, mlb, set_clock):
    mlb.add(play(1, "2024-04-01"))
    asked = []
    for day in ("04-01", "04-02", "04-14", "04-15", "04-16"):
        set_clock(f"2024-{day} 07:00")
        download(home, mlb)
        asked.append(len(mlb.days_asked()))
    assert asked == [0, 1, 1, 1, 0]


def test_yesterday_may_be_missing_before_savant_posts_it(home, mlb, set_clock):
    mlb.add(play(1, "2024-04-01"), posted=False)
    failures = []
    for time in ("02:00", "06:30"):
        set_clock(f"2024-04-02 {time}")
        failures.append(len(download(home, mlb)))
    assert failures == [0, 1]


def test_a_game_that_savant_lacks_for_good_is_let_go_after_three_days(home, mlb, set_clock):
    mlb.add(play(1, "2024-04-01"))
    mlb.add(play(2, "2024-04-01"), posted=False)
    for day in (1, 1, 2, 3, 4, 5):
        set_clock(f"2024-06-0{day} 07:00")
        download(home, mlb)
    assert len(mlb.days_asked()) == 4


def test_since_and_until_bound_the_days(home, mlb):
    mlb.add(*(play(day, f"2026-04-0{day}") for day in (1, 2, 3, 4)))
    download(home, mlb, 2026, since=date(2026, 4, 2), until=date(2026, 4, 3))
    assert mlb.requests == [
        ("api", "schedule"),
        ("savant", "2026-04-02"),
        ("savant", "2026-04-03"),
        ("api", 2),
        ("api", 3),
    ]


@pytest.mark.slow
def test_stored_completes_the_games_that_are_here_and_no_others(home, mlb):
    games = [play(1, "2026-04-01"), play(2, "2026-04-02"), play(3, "2026-04-02"), play(4, "2026-04-03")]
    mlb.add(*games)
    store(home, pitches_of(games[0]), pitches_of(games[1]).query("inning_topbot == 'Top'"))
    runner.build(home, [2026])
    runner.update(home, [2026], stored=True)
    assert mlb.days_asked() == ["2026-04-02"]
    cards = query(home, "from game_scorecards order by game_pk")
    assert cards["umpire_name"].tolist() == [game.umpire.name for game in games[:2]]
    assert cards["in_umpire_totals"].tolist() == [True, True]


@pytest.mark.slow
def test_stored_names_the_pitchers_of_a_file_that_names_only_batters(home, mlb):
    mlb.add(game := play(1, "2024-04-01"))
    pitches = pitches_of(game)
    runner.build(home, store(home, pitches.assign(player_name="Batter, No" + pitches["batter"].astype(str))))
    assert (
        f"{pitches['pitcher'].nunique()} players without a name (`umpire update --stored`"
        in umpire(home, "status").stdout
    )
    mlb.people = [{"id": player.id, "fullName": player.name} for player in game.home.pitchers + game.away.pitchers]
    runner.update(home, [2024], stored=True)
    named = query(home, "select player_id as id, player_name as fullName from player_seasons where role = 'pitcher'")
    assert len(named) == pitches["pitcher"].nunique()
    assert all(row in mlb.people for row in named.to_dict("records"))
    assert mlb.days_asked() == []
    assert "without a name" not in umpire(home, "status").stdout


@pytest.mark.slow
def test_feeds_mark_a_game_without_abs_and_a_plate_that_changed_hands(home, mlb, tmp_path):
    games = [play(pk, "2026-04-01") for pk in (1, 2, 3)]
    games[0].challenges = []
    mlb.add(*games)
    del mlb.feeds[1]["gameData"]["absChallenges"]
    change = {
        "type": "action",
        "details": {"eventType": "umpire_substitution", "description": "Umpire A moving to HP."},
    }
    mlb.feeds[2]["liveData"]["plays"]["allPlays"][9]["playEvents"].insert(0, change)
    mlb.faults[3] = ["api error"] * 4
    with pytest.raises(UmpireError, match="challenges of game 3: the reply is not the expected JSON"):
        runner.update(home, [2026])
    cards = query(home, "from game_scorecards order by game_pk")
    assert cards["zone_rule"].tolist() == ["tolerance", "abs", "abs"]
    assert cards["accuracy"].notna().tolist() == [True, True, False]
    assert cards["plate_changed_hands"].isna().tolist() == [False, False, True]
    assert value(home, "select sum(games) from umpire_seasons") == 1

    importing.import_files(home, [], challenges=season.write_files(games, tmp_path).challenges)
    rows = RawSeason(RawStore(home), 2026).read(RAW_CHALLENGES).to_dicts()
    kept = {(row["game_pk"], row["has_abs"], row["plate_changed_hands"]) for row in rows}
    assert kept == {(1, False, False), (2, True, True), (3, None, None)}


def test_without_a_network_the_message_points_to_import(home, mlb):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{unused.getsockname()[1]}"
        done = umpire(
            home, "update", 2024, **mlb.environment | {"UMPIRE_STATSAPI_URL": closed, "UMPIRE_REQUEST_PAUSE": "600"}
        )
    assert done.returncode == 1
    assert "cannot be reached" in done.stderr
    assert "umpire import" in done.stderr


@pytest.mark.slow
def test_offline_and_demo_homes_make_no_request(home, other_home, mlb):
    home.create(simulated=True)
    runner.update(home, [2024])
    assert umpire(other_home, "update", 2024, **mlb.environment | {"UMPIRE_OFFLINE": "1"}).returncode == 0
    assert mlb.requests == []
    assert "offline" in tick(home, "2024-06-01 06:30").skip_message


def test_the_schedule_skips_the_off_season_and_crosses_new_year(home, mlb):
    ticks = {day: tick(home, f"{day} 06:30") for day in ("2024-10-01", "2024-12-31", "2025-01-01", "2025-03-20")}
    assert [[request.partition_key for request in each.run_requests] for each in ticks.values()] == [
        ["2024"],
        [],
        [],
        ["2025"],
    ]
    assert "off-season" in ticks["2025-01-01"].skip_message


def test_a_machine_that_was_off_until_winter_settles_the_last_season_once(home, mlb, set_clock):
    mlb.add(play(1, "2024-10-28"))
    set_clock("2024-10-29 06:30")
    download(home, mlb)
    assert [request.partition_key for request in tick(home, "2025-01-10 06:30").run_requests] == ["2024"]
    set_clock("2025-01-10 06:30")
    mlb.add(play(2, "2024-10-30"))
    mlb.faults["2024-10-30"] = ["error column"] * 4
    download(home, mlb)
    assert [request.partition_key for request in tick(home, "2025-01-11 06:30").run_requests] == ["2024"]
    download(home, mlb)
    assert not tick(home, "2025-01-11 06:30").run_requests
