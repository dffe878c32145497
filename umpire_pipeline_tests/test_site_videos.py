"""Links to the calls' videos, and the marks of games from a feed. No test follows a link off the site."""

import json
import os
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import duckdb
import pandas as pd
import pytest
from playwright.sync_api import expect

from umpire_pipeline.baseball.rules import NOT_ENDED
from umpire_pipeline.ingest.raw import storing
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_PLAY_IDS
from umpire_pipeline.orchestration import runner
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import call_lists, season_pages
from umpire_pipeline_tests.browsing import column, download
from umpire_pipeline_tests.support import import_games, play, query, value
from umpire_pipeline_tests.test_site_use import AXE

pytestmark = pytest.mark.slow

SAVANT = "https://baseballsavant.mlb.com/sporty-videos?playId="
AWKWARD = "\"'></script><b id=loose>&playId=é #%41"
LINKS = "(rows) => rows.map((row) => [row.querySelector('[href*=\"?call=\"]').href, row.querySelector('.video')?.href])"
PHONE = {"width": 390, "height": 844}


def ids_of(game):
    """Every fifth plate appearance has none, and the next has awkward ones."""
    return [
        {name: pitch[name] for name in ("game_pk", "at_bat_number", "pitch_number", "release_speed")}
        | {"play_id": f"{game.game_pk}-{at_bat}-{pitch['pitch_number']}{AWKWARD * (at_bat % 5 == 1)}"}
        for pitch in game.pitches
        if (at_bat := pitch["at_bat_number"]) % 5
    ]


@pytest.fixture(scope="module")
def filmed(shared_home):
    """Games 1 and 2, of May 2026, get their ids after a first build. Game 3, of June, and 4, of 2024, have none."""

    def fill(home):
        games = [play(n, day) for n, day in enumerate(("2026-05-01", "2026-05-02", "2026-06-01", "2024-06-01"), 1)]
        called = (pitch for pitch in games[0].pitches if pitch["description"] == "ball" and pitch["at_bat_number"] % 5)
        next(called)["plate_x"] = None
        import_games(home, games)
        storing.update_season(RawStore(home), RAW_PLAY_IDS, 2026, ids_of(games[0]) + ids_of(games[1]))
        runner.build(home, [2026])

    return shared_home("filmed", fill)


@pytest.fixture(scope="module")
def ids(filmed):
    calls = query(filmed, "select game_pk, call_number, play_id from called_pitches")
    return {(game, call): None if pd.isna(its) else its for game, call, its in calls.itertuples(index=False)}


def id_in(link):
    if not link:
        return None
    assert link.startswith(SAVANT)
    [[play_id]] = parse_qs(urlsplit(link).query).values()
    return play_id


def linked(page, grid):
    """The id that each row links to, by game and call."""
    return {
        tuple(map(int, re.search(r"(\d+)\.html\?call=(\d+)", call).groups())): id_in(video)
        for call, video in page.locator(f"#{grid} tbody tr").evaluate_all(LINKS)
    }


def changed(home, folder, *statements):
    """The 2026 folder of a site of its own, on a changed copy of the published tables."""
    (folder / "site").mkdir()
    database = shutil.copyfile(home.database, folder / "changed.duckdb")
    with duckdb.connect(database) as connection:
        connection.execute("; ".join(statements))
    shutil.copytree(home.site / "static", folder / "site" / "static")
    return SeasonFolder(database, folder / "site", 2026, False, {5: [1, 2], 6: [3]})


def test_the_panel_links_to_the_video_of_any_call(filmed, ids, page):
    page.goto((filmed.site / "2026/games/1.html").as_uri())
    assert page.locator("#inspector .video").count() == 0
    expected = {call: its for (game, call), its in ids.items() if game == 1}
    seen = page.evaluate(
        """(count) => Array.from({ length: count }, () => {
            document.querySelector("#inspector [data-step='1']").click();
            return [address.get("call"), [...document.querySelectorAll("#inspector a")].map((link) => link.href)];
        })""",
        len(expected),
    )
    assert {int(call): list(map(id_in, links)) for call, links in seen} == {
        call: [its] if its else [] for call, its in expected.items()
    }
    assert None in expected.values()
    assert any(AWKWARD in its for its in expected.values() if its)
    assert page.locator("#loose").count() == 0

    [call] = query(filmed, "from called_pitches where game_pk = 1 and is_incorrect is null").itertuples()
    page.goto((filmed.site / "2026/games/1.html").as_uri() + f"?call={call.call_number}")
    expect(page.locator("#call-details")).to_contain_text("This call was not graded.")
    name = f"Video: {call.inning_topbot} {call.inning}, {call.balls}-{call.strikes} count"
    assert id_in(page.locator("#inspector").get_by_role("link", name=name).get_attribute("href")) == call.play_id
    page.keyboard.press("Escape")
    assert page.locator("#inspector .video").count() == 0


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_games_tables_link_to_videos(filmed, ids, browser, has_scripts):
    with browser.new_context(java_script_enabled=has_scripts) as context:
        page = context.new_page()
        page.goto((filmed.site / "2026/games/1.html").as_uri())
        for grid, kept in (("misses", "is_incorrect"), ("challenges", "challenger is not null")):
            calls = query(filmed, f"from called_pitches where game_pk = 1 and {kept} order by call_number")
            assert linked(page, grid) == {(1, call): ids[1, call] for call in calls["call_number"]}
            first = calls.dropna(subset="play_id").iloc[0]
            expect(page.locator(f"#{grid} .video").first).to_have_accessible_name(
                f"Video: {first['inning_topbot']} {first['inning']}, {first['balls']}-{first['strikes']} count"
            )
        assert page.locator("#loose").count() == 0


@pytest.mark.parametrize("link", ["#misses .video", "#challenges .video", "#inspector .video"])
def test_a_link_opens_by_keyboard_and_by_touch(filmed, page, link):
    page.set_viewport_size(PHONE)
    call = value(filmed, "select min(call_number) from called_pitches where game_pk = 1 and play_id is not null")
    for use in (lambda found: found.tap(), lambda found: found.press("Enter")):
        page.goto((filmed.site / "2026/games/1.html").as_uri() + f"?call={call}")
        found = page.locator(link).first
        found.evaluate("(link) => link.href = '../games.html'")
        box = found.bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert box["x"] + box["width"] <= PHONE["width"] == page.evaluate("document.documentElement.scrollWidth")
        use(found)
        expect(page.locator("h1")).to_have_text("Games, 2026")


def test_the_arrow_keys_go_on_from_the_link_past_calls_without_one(filmed, ids, page):
    first = min(call for (game, call), its in ids.items() if game == 1 and its)
    page.goto((filmed.site / "2026/games/1.html").as_uri() + f"?call={first}")
    page.get_by_role("button", name="Next miss").press("Tab")
    expect(page.locator("#inspector .video")).to_be_focused()
    assert None in [ids[1, call] for call in range(first, first + 30)]
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    assert page.url.endswith(f"?call={first + 30}")


def test_lists_of_calls_and_their_csv_link_to_videos(filmed, ids, page):
    for front in ("index.html", "2026/index.html"):
        page.goto((filmed.site / front).as_uri())
        found = linked(page, "worst")
        assert any(found.values())
        assert found == {call: ids[call] for call in found}

    page.goto((filmed.site / "2026/calls.html").as_uri())
    found = linked(page, "calls")
    assert found == {call: ids[call] for call in found}
    assert {game for game, _ in found} == {1, 2, 3}
    names = "(links) => links.map((link) => [link.ariaLabel, link.textContent])"
    on_the_page = page.locator("#calls .video").evaluate_all(names)

    rows = download(page, "calls")
    assert page.evaluate("MORE_ROWS.length") == 2
    assert linked(page, "calls") == found
    assert page.locator("#calls .video").evaluate_all(names) == on_the_page
    assert {(int(row["game_pk"]), int(row["call_number"])): id_in(row["video_url"]) for row in rows} == found
    assert [row["play_id"] or None for row in rows] == list(found.values())
    assert page.locator("#loose").count() == 0


def test_a_list_has_the_column_if_only_its_later_rows_have_videos(filmed, ids, page, tmp_path, monkeypatch):
    monkeypatch.setattr(call_lists, "ON_THE_PAGE", 1)
    page.goto((filmed.site / "2026/calls.html").as_uri())
    expected = linked(page, "calls")
    game, call = worst = next(iter(expected))
    folder = changed(
        filmed, tmp_path, f"update called_pitches set play_id = null where game_pk = {game} and call_number = {call}"
    )
    call_lists.write(folder)
    for month in folder.months:
        call_lists.write_month(folder, month)
    page.goto((folder.site / "2026/calls.html").as_uri())
    assert linked(page, "calls") == {worst: None}
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#calls tbody tr")).to_have_count(len(expected))
    assert linked(page, "calls") == expected | {worst: None}


def test_without_ids_nothing_speaks_of_videos(filmed, page):
    files = [*(filmed.site / "2024").rglob("*.*"), filmed.site / "2026/games/3.html", filmed.site / "2026/calls/06.js"]
    assert [file for file in files if re.search("(?i)video|play_id", file.read_text(encoding="utf-8"))] == []
    page.goto((filmed.site / "2024/calls.html").as_uri())
    assert not {"play_id", "video_url"} & set(download(page, "calls")[0])
    page.goto((filmed.site / "2024/games/4.html").as_uri() + "?call=3")
    assert page.locator(".video").count() == 0


def test_an_id_is_in_a_games_page_once_besides_its_links(filmed, ids):
    text = (filmed.site / "2026/games/2.html").read_text(encoding="utf-8")
    plain = [its for (game, _), its in ids.items() if game == 2 and its and AWKWARD not in its]
    assert {text.replace(SAVANT, "").replace('href="', "").count(json.dumps(its)) for its in plain} == {1}


def test_lists_of_games_mark_those_from_a_feed(filmed, page, tmp_path):
    folder = changed(
        filmed,
        tmp_path,
        "update game_scorecards set game_date = '2026-06-01' where season = 2026",
        "update game_scorecards set pitch_source = 'feed' where game_pk in (1, 2)",
        f"update game_scorecards set is_complete = false, incomplete_reason = '{NOT_ENDED}' where game_pk in (2, 3)",
    )
    season_pages.write(folder)
    page.goto((folder.site / "2026/games.html").as_uri())
    assert column(page, "games", "note") == ["partial", "in progress, from the live feed", "from the live feed"]
    page.goto((folder.site / "2026/index.html").as_uri())
    marks = [
        re.findall("(?i)partial|in progress|from the live feed", tile)
        for tile in page.locator(".games li").all_inner_texts()
    ]
    assert marks == [["from the live feed"], ["in progress", "from the live feed"], ["partial"]]


@pytest.mark.parametrize("width", [1280, PHONE["width"]])
def test_axe_finds_no_serious_fault_in_the_links(filmed, page, width):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed")
    page.set_viewport_size({"width": width, "height": 900})
    for name in ("2026/calls.html", "2026/games/1.html?call=3"):
        page.goto(f"{filmed.site.as_uri()}/{name}")
        page.add_script_tag(path=AXE)
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
