import os
import shutil
import threading
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from umpire_pipeline.baseball import calendar
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.desk import fill as fill_desk
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.post_server import PostServer
from umpire_pipeline_tests.support import Checkout, import_games, play, umpire

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _never_the_real_services(monkeypatch):
    monkeypatch.setenv("UMPIRE_OFFLINE", "1")
    for name in ("UMPIRE_POST_URLS", "UMPIRE_POST_DELAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def home(tmp_path):
    # Spaces, accents, quotes and brackets all occur in people's folders.
    return Home(tmp_path / "Peña's [home] season=1")


@pytest.fixture
def other_home(tmp_path):
    return Home(tmp_path / "other")


@pytest.fixture
def mlb(monkeypatch):
    with MlbServer() as server:
        for name, setting in server.environment.items():
            monkeypatch.setenv(name, setting)
        yield server


@pytest.fixture
def service(monkeypatch):
    with PostServer() as server:
        monkeypatch.setenv("UMPIRE_POST_URLS", server.url)
        yield server


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(calendar, "now", lambda: datetime.fromisoformat(moment).replace(tzinfo=calendar.EASTERN))

    return set_to


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory, worker_id):
    """Makes a home once, for all of pytest's workers. Tests that change one work on a copy."""
    folder = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def once(name, fill):
        home, done = Home(folder / f"shared-{name}" / "home"), folder / f"{name}.done"
        with FileLock(folder / f"{name}.lock"):
            if not done.exists():
                home.root.parent.mkdir(exist_ok=True)
                fill(home)
                done.touch()
        return home

    return once


@pytest.fixture(scope="session")
def demo(shared_home):
    """The home that `umpire demo` makes."""

    def fill(home):
        done = umpire(home, "demo")
        assert done.returncode == 0, done.stderr
        assert "SIMULATED" in done.stdout
        assert str(home.site / "index.html") in done.stdout

    return shared_home("demo", fill)


@pytest.fixture(scope="session")
def small(shared_home):
    """Games 1 and 2 of 2024, and game 3 of 2026."""
    games = [play(1, "2024-06-13"), play(2, "2024-06-14"), play(3, "2026-06-13")]
    return shared_home("small", lambda home: import_games(home, games))


@pytest.fixture
def small_copy(small, home):
    shutil.copytree(small.root, home.root)
    return home


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


@pytest.fixture
def demo_copy(demo, home):
    shutil.copytree(demo.root, home.root)
    return home


@pytest.fixture(scope="session")
def reference():
    if not (folder := os.environ.get("UMPIRE_REFERENCE_DATA")):
        pytest.skip("UMPIRE_REFERENCE_DATA does not name a folder of real data")
    return Path(folder)


@pytest.fixture(scope="session")
def real(reference, shared_home):
    if already_built := os.environ.get("UMPIRE_REFERENCE_HOME"):
        return Home(Path(already_built))
    files = ("--umpires", reference / "umpires.csv", "--challenges", reference / "challenges.csv")
    return shared_home("real", lambda home: umpire(home, "import", reference / "pitches", *files).check_returncode())


@pytest.fixture(scope="session")
def desk(shared_home):
    return shared_home("desk", fill_desk)


@pytest.fixture(params=["from disk", "served"])
def site(request, desk):
    if request.param == "from disk":
        yield desk.site.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=desk.site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("UMPIRE_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in UMPIRE_BROWSER")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def page(browser):
    """Any error of a script, and any request to another host, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, complaints, local = context.new_page(), [], ("file:", "blob:", "data:", "http://127.0.0.1:")
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    # Leaving a page cuts its requests short.
    page.on("requestfailed", lambda request: "ABORTED" in request.failure or complaints.append(request.url))
    page.on("request", lambda request: request.url.startswith(local) or complaints.append(request.url))
    yield page
    context.close()
    assert complaints == []
