"""`umpire ui` with its real daemon, in a real browser."""

import re
import socket
import time
from contextlib import contextmanager

import dagster as dg
import duckdb
import psutil
import pytest
import requests

from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.orchestration import history
from umpire_pipeline_tests.support import (
    UMPIRE,
    contents,
    environment,
    import_games,
    parameter,
    play,
    status_of,
    store_games,
    umpire,
    value,
)

pytestmark = pytest.mark.slow


def wait_for(condition, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Ui:
    def __init__(self, url, instance, page):
        self.url, self.instance, self.page = url, instance, page
        page.route(lambda asked: not asked.startswith(url), lambda route: route.abort())

    def graphql(self, query):
        return requests.post(f"{self.url}/graphql", json={"query": query}, timeout=60).json()["data"]

    def press(self, name):
        """Press something that launches."""
        with self.page.expect_response(re.compile("Launch")):
            self.page.get_by_role("button", name=name).first.click()
        self.page.goto("about:blank")

    def materialize_all(self, seasons, button):
        self.page.goto(f"{self.url}/asset-groups")
        self.page.get_by_role("button", name="Materialize all").click()
        self.page.get_by_placeholder("ex: ").fill(seasons)
        self.page.keyboard.press("Enter")
        self.press(button)

    def finished_run(self, after):
        """The first run after that many, once it has ended."""
        wait_for(
            lambda: len(runs := self.instance.get_runs(ascending=True)) > after and runs[after].is_finished, "a run"
        )
        return self.instance.get_runs(ascending=True)[after]

    def backfill_has_ended(self):
        return self.instance.get_backfills()[0].status.value.startswith(("COMPLETED", "FAILED"))


@pytest.fixture
def open_ui(home, browser):
    @contextmanager
    def opened(*options, **variables):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = psutil.Popen([*UMPIRE, "ui", *options, "--port", str(port)], env=environment(home, **variables))
        try:
            wait_for(lambda: is_listening(port), "the web server")
            with history.open_instance(home) as instance:
                yield Ui(
                    f"http://127.0.0.1:{port}", instance, browser.new_page(viewport={"width": 1600, "height": 1000})
                )
        finally:
            started = server.children(recursive=True)
            server.terminate()
            assert server.wait(90) == 0
        assert psutil.wait_procs(started, 60)[1] == []

    return opened


def test_launches_take_the_homes_parameters_and_nothing_stays_stale(open_ui, home, other_home, tmp_path):
    games = [play(1, "2025-06-01"), play(2, "2026-06-01"), play(3, "2025-06-02"), play(4, "2025-06-03")]
    for each in (home, other_home):
        each.create()
        each.run_config.write_text("ops: {judged_calls: {config: {sigma_in: 0.5}}}")
    import_games(home, games[:2])
    with open_ui("--nightly") as ui:
        schedules = "nodes { schedules { scheduleState { status } } }"
        states = ui.graphql("{ repositoriesOrError { ... on RepositoryConnection { " + schedules + " } } }")
        assert states["repositoriesOrError"]["nodes"][0]["schedules"] == [{"scheduleState": {"status": "RUNNING"}}]
        assert "already running" in umpire(home, "ui", "--port", 1).stderr

        ui.materialize_all("2025", "Launch 1 run")
        assert ui.finished_run(after=2).is_success
        assert parameter(home, 2025, "sigma_in") == "0.5"

        ui.page.goto(f"{ui.url}/assets/game_scorecards?view=checks")
        ui.press("Execute all")
        assert ui.finished_run(after=3).is_success

        # Nobody asks for this game to be built, nor for 2026, which is fitted on it.
        store_games(home, games[2:3])
        assert [ui.finished_run(after).tags["dagster/partition"] for after in (4, 5)] == ["2025", "2026"]
        assert value(home, "select count(*) from game_scorecards") == 3

        with duckdb.connect(home.database, read_only=True):
            ui.materialize_all("[2025...2026]", "Launch backfill")
            wait_for(lambda: len(ui.instance.get_runs()) > 6, "the backfill to start")
            files = season.write_files(games[3:], tmp_path)
            assert umpire(home, "import", files.pitches, "--umpires", files.umpires).returncode == 0
            wait_for(ui.backfill_has_ended, "the backfill", 900)
        assert {run.status for run in ui.instance.get_runs() if run.is_finished} == {dg.DagsterRunStatus.SUCCESS}
    import_games(other_home, games)
    assert contents(home) == contents(other_home)


def test_a_day_that_fails_in_a_backfill_stays_red_until_its_run_is_retried(open_ui, home, mlb):
    mlb.add(play(1, "2025-04-01"), play(2, "2026-04-01"), play(3, "2026-04-02"))
    mlb.faults["2026-04-02"] = ["504"] * 8
    home.create()

    def published():
        return value(home, "select count(*) from game_scorecards") if home.database.exists() else 0

    with open_ui(**mlb.environment) as ui:
        ui.materialize_all("[2025...2026]", "Launch backfill")
        wait_for(ui.backfill_has_ended, "the backfill", 900)
        assert ui.instance.get_backfills()[0].status.value == "COMPLETED_FAILED"
        wait_for(lambda: published() == 2, "the other games")
        assert any("pitches of 2026-04-02" in problem for problem in status_of(home).problems)

        [failed] = ui.instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.FAILURE]))
        ui.page.goto(f"{ui.url}/runs/{failed.run_id}")
        ui.page.get_by_role("button", name="Re-execute").first.click()
        ui.press("Confirm")
        wait_for(lambda: not mlb.faults["2026-04-02"] and not history.has_unfinished_runs(ui.instance), "the retry")
        assert len(ui.instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.FAILURE]))) == 2

        retry = f'parentRunId: "{failed.run_id}", strategy: FROM_ASSET_FAILURE'
        ui.graphql("mutation { launchRunReexecution(reexecutionParams: {" + retry + "}) { __typename } }")
        wait_for(lambda: published() == 3 and not history.has_unfinished_runs(ui.instance), "the missing game")
        assert status_of(home).problems == []
        latest = ui.instance.get_latest_asset_check_evaluation_record(
            dg.AssetCheckKey(dg.AssetKey("raw_pitches"), "downloads_succeeded")
        )
        assert latest.evaluation.passed
