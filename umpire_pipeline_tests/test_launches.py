"""Runs started the ways that Dagster's UI starts them, and what the sensors do."""

import dagster as dg
import pytest

from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import history, metadata, runner
from umpire_pipeline_tests.support import (
    catch_up,
    contents,
    job_of,
    launch,
    play,
    query,
    sense,
    status_of,
    store_games,
    umpire,
)


def games_in(home):
    return query(home, "select game_pk from game_scorecards order by 1")["game_pk"].tolist()


def checks_of(result):
    return {check.check_name: check.passed for check in result.get_asset_check_evaluations()}


def statuses(home, year):
    """What the UI shows of each asset's partition."""
    graph = job_of(home.root).asset_layer.asset_graph
    with history.open_instance(home) as instance:
        found = {
            node.key.to_user_string(): instance.get_status_by_partition(node.key, [str(year)], node.partitions_def)
            for node in graph.asset_nodes
        }
    return {name: status[str(year)] and status[str(year)].name for name, status in found.items()}


@pytest.fixture
def one_day_fails(mlb):
    mlb.add(*(play(day, f"2024-04-0{day}") for day in (1, 2, 3)))
    mlb.faults["2024-04-02"] = ["504"] * 4


@pytest.mark.slow
def test_a_missing_day_stays_red_until_the_retry_fetches_it(home, mlb, one_day_fails):
    failed = launch(home, 2024)
    assert not failed.success
    assert checks_of(failed)["downloads_succeeded"] is False
    assert games_in(home) == [1, 3]
    assert {name for name, status in statuses(home, 2024).items() if status != "MATERIALIZED"} == {"raw_fetches"}

    assert launch(home, 2024, "key:published_database+").success
    assert statuses(home, 2024)["raw_fetches"] == "FAILED"
    assert "pitches of 2024-04-02: the server answered 504" in status_of(home).problems[0]

    mlb.days_asked()
    retried = launch(home, 2024, retrying=failed)
    assert retried.success
    assert checks_of(retried)["downloads_succeeded"] is True
    assert mlb.days_asked() == ["2024-04-02"]
    with history.open_instance(home) as instance:
        shown = instance.get_latest_materialization_events([dg.AssetKey("raw_pitches"), dg.AssetKey("clean_pitches")])
    counts = [event.asset_materialization.metadata["dagster/row_count"].value for event in shown.values()]
    assert counts == 2 * [len(query(home, "from clean_pitches"))]
    assert games_in(home) == [1, 2, 3]
    assert set(statuses(home, 2024).values()) == {"MATERIALIZED"}
    assert status_of(home).problems == []


@pytest.mark.parametrize(("asked_for", "said"), [("2026-04-01", "pitches of 2026-04-01"), (1, "challenges of game 1")])
def test_asking_again_for_what_is_stored_fails_like_any_download_until_it_is_made_good(home, mlb, asked_for, said):
    mlb.add(play(1, "2026-04-01"))
    assert launch(home, 2026, "group:downloads").success
    mlb.faults[asked_for] = ["524 page"] * 4
    assert not launch(home, 2026, "group:downloads", ops={"download": {"again": True}}).success
    assert [problem for problem in status_of(home).problems if f"{said}: the server answered 524" in problem]
    assert launch(home, 2026, "group:downloads").success
    assert not [problem for problem in status_of(home).problems if "524" in problem]


def test_a_download_reads_nothing_that_was_built(small_copy, mlb):
    mlb.add(play(1, "2024-06-13"), play(2, "2024-06-14"))
    small_copy.built.rename(small_copy.root / "elsewhere")
    small_copy.built.write_text("Any read of it would fail.")
    small_copy.database.unlink()
    assert launch(small_copy, 2024, "group:downloads").success
    assert mlb.days_asked() == []


def test_any_download_asks_again_for_what_is_missing(home, mlb, one_day_fails):
    assert not launch(home, 2024, "group:downloads").success
    assert launch(home, 2024, "key:raw_schedule").success
    assert RawStore(home).game_pks(2024) == {1, 2, 3}


@pytest.mark.slow
def test_a_missing_day_stays_red_offline_and_outside_the_window_until_it_is_imported(home, one_day_fails, monkeypatch):
    assert not launch(home, 2024, "group:downloads").success
    assert not launch(home, 2024, "group:downloads", ops={"download": {"since": "2024-04-03"}}).success
    monkeypatch.setenv("UMPIRE_OFFLINE", "1")
    assert checks_of(launch(home, 2024, "group:downloads"))["downloads_succeeded"] is False
    store_games(home, [play(2, "2024-04-02")])
    assert checks_of(launch(home, 2024, "group:downloads"))["downloads_succeeded"] is True


@pytest.mark.slow
def test_a_quiet_update_after_a_failed_one_turns_everything_green_and_warns_of_nothing(home, mlb):
    mlb.add(play(1, "2024-04-01"))
    runner.update(home, [2024])
    mlb.faults["schedule"] = ["504"] * 4
    assert umpire(home, "update", 2024, **mlb.environment).returncode == 1
    assert umpire(home, "status", "--check").returncode == 1
    quiet = umpire(home, "update", 2024, **mlb.environment)
    assert quiet.returncode == 0
    assert all(line.startswith("2024: downloading") for line in quiet.stderr.splitlines())
    assert set(statuses(home, 2024).values()) == {"MATERIALIZED"}
    assert umpire(home, "status", "--check").returncode == 0


def test_checks_alone_give_each_season_its_own_result_and_build_nothing(small, small_copy):
    job = job_of(small_copy.root)
    keys = job.asset_layer.asset_graph.asset_check_keys
    store_games(small_copy, [play(4, "2026-06-15")])
    with history.open_instance(small_copy) as instance:
        result = job.get_subset(asset_selection=set(), asset_check_selection=keys).execute_in_process(instance=instance)
        key = dg.AssetCheckKey(dg.AssetKey("site"), "up_to_date")
        [state] = instance.event_log_storage.get_asset_check_state([(key, metadata.SEASONS)]).values()
    # The UI's list of checks is colored by these.
    shown = {status.name: list(seasons.value.get_partition_keys()) for status, seasons in state.subsets.items()}
    assert (shown["SUCCEEDED"], shown["FAILED"]) == (["2024"], ["2026"])
    assert len(checks_of(result)) == len(keys) == 17
    assert {name for name, passed in checks_of(result).items() if not passed} - {"calibrated"} == {"up_to_date"}
    by_season = {
        each.partition: each.passed for each in result.get_asset_check_evaluations() if each.check_name == "up_to_date"
    }
    assert by_season == {"2024": True, "2026": False, None: False}
    assert result.get_asset_materialization_events() == []
    assert contents(small_copy) == contents(small)


@pytest.mark.slow
def test_the_sensor_builds_a_stale_season_and_those_fitted_on_it(small_copy):
    assert sense(small_copy).skip_message == "Every season is current."
    store_games(small_copy, [play(4, "2024-06-15")])
    requests = sense(small_copy).run_requests
    assert [request.partition_key for request in requests] == ["2024", "2026"]
    assert "raw_pitches of 2024 has changed" in requests[1].tags["umpire/because"]
    assert [checks_of(run)["up_to_date"] for run in catch_up(small_copy)] == [True, True]
    assert games_in(small_copy) == [1, 2, 3, 4]
    assert sense(small_copy).skip_message == "Every season is current."


@pytest.mark.slow
def test_the_sensor_does_not_try_a_failed_build_again_until_something_changes(small_copy):
    store_games(small_copy, [game := play(4, "2026-06-15")])
    RawStore(small_copy).pitch_files(2026)[-1].write_bytes(b"damaged")
    assert [run.success for run in catch_up(small_copy)] == [False]
    assert "2026 is not tried again" in sense(small_copy).skip_message
    assert games_in(small_copy) == [1, 2, 3]

    store_games(small_copy, [game])
    assert [run.success for run in catch_up(small_copy)] == [True]
    assert games_in(small_copy) == [1, 2, 3, 4]


def test_old_runs_are_dropped_but_for_those_that_the_assets_show(small_copy, monkeypatch):
    monkeypatch.setattr(history, "RUNS_KEPT_A_SEASON", 2)
    kept = []
    for _ in range(6):
        runner.update(small_copy, [2026])
        with history.open_instance(small_copy) as instance:
            kept.append({run.run_id for run in history.runs_of(instance, 2026)})
    assert list(map(len, kept)) == [2, 3, 4, 3, 4, 3]
    assert set(statuses(small_copy, 2026).values()) == {"MATERIALIZED"}
    left = " ".join(file.name for file in small_copy.dagster.rglob("*"))
    assert {run_id for run_id in set.union(*kept) if run_id in left} == kept[-1]
