"""`umpire ui` with its real daemon, in a real browser."""

import re
import socket
import subprocess
import time

import dagster as dg
import duckdb
import pytest
import requests

from umpire_pipeline.orchestration import instance
from umpire_pipeline.sources.simulated import season
from umpire_pipeline_tests.support import UMPIRE, contents, environment, import_games, play, store_games, umpire, value


def wait_for(condition, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def ui(home):
    import_games(home, [play(1, "2021-06-01")])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([*UMPIRE, "ui", "--nightly", "--port", str(port)], env=environment(home))
    try:
        wait_for(lambda: is_listening(port), "the web server")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        assert server.wait(90) == 0
    assert not is_listening(port)


def graphql(ui, query):
    return requests.post(f"{ui}/graphql", json={"query": query}, timeout=60).json()["data"]


def test_materializing_and_backfilling_beside_an_open_database_and_an_import(ui, home, other_home, browser, tmp_path):
    games = [play(1, "2021-06-01"), play(2, "2025-06-01"), play(3, "2026-06-01"), play(4, "2025-06-02")]
    store_games(home, games[1:3])
    history = instance.open_instance(home)
    schedules = graphql(
        ui,
        "{ repositoriesOrError { ... on RepositoryConnection { nodes { schedules { scheduleState { status } } } } } }",
    )
    assert schedules["repositoriesOrError"]["nodes"][0]["schedules"] == [{"scheduleState": {"status": "RUNNING"}}]
    assert "already running" in umpire(home, "ui", "--port", 1).stderr

    page = browser.new_page(viewport={"width": 1600, "height": 1000})
    page.route(lambda url: not url.startswith(ui), lambda route: route.abort())

    def launch(seasons, button):
        page.goto(f"{ui}/asset-groups")
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_placeholder("ex: ").fill(seasons)
        page.keyboard.press("Enter")
        with page.expect_response(re.compile("LaunchPipelineExecution|LaunchPartitionBackfill")):
            page.get_by_role("button", name=button).click()
        page.goto("about:blank")

    launch("2026", "Launch 1 run")
    wait_for(lambda: len(runs := history.get_runs()) == 2 and runs[0].is_finished, "the run")
    assert value(home, "select count(*) from game_scorecards where season = 2026") == 1

    # Dagster adds the posteriors of 2022 and 2023, which have no data, to this backfill.
    with duckdb.connect(home.database, read_only=True):
        launch("2021, [2025...2026]", "Launch backfill")
        wait_for(lambda: len(history.get_runs()) > 2, "the backfill to start")
        files = season.write_files(games[3:], tmp_path)
        assert umpire(home, "import", files.pitches, "--umpires", files.umpires).returncode == 0
        wait_for(lambda: history.get_backfills()[0].status.value.startswith("COMPLETED"), "the backfill", 900)
    assert {run.status for run in history.get_runs()} == {dg.DagsterRunStatus.SUCCESS}
    import_games(other_home, games)
    assert contents(home) == contents(other_home)
