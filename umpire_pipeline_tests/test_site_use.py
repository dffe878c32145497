"""The site as a sports desk uses it: finding, sharing, sorting and inspecting, from disk and from a server."""

import math
import os
import re
import struct
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from umpire_pipeline.ingest.simulated import league
from umpire_pipeline.orchestration import runner
from umpire_pipeline.report.drawing.zone_plot import ZonePlot
from umpire_pipeline_tests.browsing import column, download
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import play, query, store_games, umpire, value

pytestmark = pytest.mark.slow

AXE = Path(sys.prefix) / "node_modules" / "axe-core" / "axe.min.js"
NAMES = ("D.J. Reyburn", "Brian O'Nora", "Alfonso Márquez")
TRADED, THIN, BAD_TRACK = 555555, 30, 29
PAGES = [
    "index.html",
    "umpires/1.html",
    *(f"2024/{name}.html" for name in ("umpires", "games", "teams", "players", "calls", "challenges", "model")),
    *("2024/umpires/1.html", "2024/teams/NYY.html", "2024/games/1.html", f"2024/games/{THIN}.html"),
    *("2026/challenges.html", "2026/umpires.html", "2026/teams/NYY.html", "2026/games/101.html", "2026/games.html"),
]


def game_of(number, day, home, away):
    umpire = replace(league.UMPIRES[3], id=(1, 1, 2, 1, 3)[number % 5], name=NAMES[(0, 0, 1, 0, 2)[number % 5]])
    game = play(number, day, umpire=umpire)
    for pitch in game.pitches:
        pitch |= {"home_team": home, "away_team": away}
        if pitch["at_bat_number"] == 1:
            pitch |= {"batter": TRADED, "des": pitch["des"] and "Wandering Núñez grounds out."}
    return game


@pytest.fixture(scope="module")
def desk(shared_home):
    """Thirty games of June 2024, and two of 2026. Games 1 and 2 are a doubleheader, as are 3 and 4."""

    def fill(home):
        meetings = [("NYY", "BOS"), ("SEA", "NYY"), ("BOS", "SEA")]
        games = [game_of(n, f"2024-06-{n - (n in (2, 4)):02}", *meetings[(n - 1) // 2 % 3]) for n in range(1, 31)]
        for pitch in games[THIN - 1].pitches[:150]:
            pitch["plate_x"] = None
        next(pitch for pitch in games[BAD_TRACK - 1].pitches if pitch["description"] == "called_strike").update(
            plate_x=1.67, plate_z=2.5
        )
        store_games(home, [*games, *(game_of(100 + n, f"2026-05-0{n}", *meetings[n - 1]) for n in (1, 2))])
        with MlbServer() as mlb:
            mlb.add(*games[:2])
            for listing, number in zip(mlb.listings, (2, 1), strict=True):
                listing.more = {"doubleHeader": "S", "gameNumber": number}
            umpire(home, "update", 2024, "--stored", **mlb.environment).check_returncode()
        runner.build(home, [])

    return shared_home("desk", fill)


@pytest.fixture(params=["from disk", "served"])
def site(request, desk):
    if request.param == "from disk":
        yield desk.site.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=desk.site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_one_search_finds_umpires_teams_players_and_dates(site, page):
    for typed, heading in {
        "Yankees": "NYY Yankees, 2024",
        "new york y": "NYY Yankees, 2024",
        "DJ Reyburn": "D.J. Reyburn, 2024",
        "o\u2019nora": "Brian O'Nora, 2024",
        "marquez": "Alfonso Márquez, 2024",
        "nunez": "Players, 2024",
    }.items():
        page.goto(f"{site}/2024/games/5.html")
        page.fill("#search input", typed)
        page.press("#search input", "Enter")
        expect(page.locator("h1")).to_have_text(heading)
    expect(page.locator("#batters tbody tr")).to_have_count(1)
    expect(page.locator("#batters tbody tr")).to_be_in_viewport()
    assert column(page, "batters", "player_name") == ["Wandering Núñez"]

    for typed in ("June 3", "3 jun 2024", "6/3/24", "2024-06-03"):
        page.goto(f"{site}/index.html")
        page.fill("#search input", typed)
        expect(page.locator("#search a").first).to_contain_text("June 3, 2024")
        page.press("#search input", "ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator("#games tbody tr")).to_have_count(2)
    page.fill("#search input", "nobody at all")
    expect(page.locator("#search ul")).to_contain_text("No stored umpire")


def test_a_card_is_saved_and_its_alt_text_copied(site, desk, page, tmp_path):
    page.goto(f"{site}/2024/games/5.html")
    with page.expect_download() as started:
        page.get_by_text("Save as PNG").click()
    assert (
        umpire(desk, "card", "--date", "2024-06-05", "--team", "mariners", "-o", tmp_path / "sea.png").returncode == 0
    )
    assert started.value.suggested_filename == "2024-06-05-SEA-at-BOS-5.png"
    saved, written = (file.read_bytes() for file in (started.value.path(), tmp_path / "sea.png"))
    assert struct.unpack(">II", saved[16:24]) == struct.unpack(">II", written[16:24])
    assert len(saved) > 100_000
    page.get_by_text("Copy alt text").click()
    expect(page.locator("#sharing output")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == (tmp_path / "sea.txt").read_text().strip()


def test_back_reload_and_links_keep_the_filters_the_sort_and_the_season(site, desk, page):
    page.goto(f"{site}/2024/games.html")
    page.select_option("[name=team]", "NYY")
    page.get_by_role("button", name="Missed").click()
    before = column(page, "games", "away_team")
    assert len(before) == value(
        desk, "select count(*) from games where season = 2024 and 'NYY' in (home_team, away_team)"
    )
    page.locator("#games tbody a").first.click()
    page.wait_for_selector("svg.card")
    for come_back in (page.go_back, page.reload):
        come_back()
        assert (column(page, "games", "away_team"), page.input_value("[name=team]")) == (before, "NYY")
    page.select_option("#season", "2026")
    page.wait_for_url("**/2026/games.html")
    page.go_back()
    expect(page.locator("#season")).to_have_value("2024")


def test_favor_sorts_and_downloads_as_it_reads(site, desk, page):
    games = query(desk, "from game_scorecards where season = 2024").set_index("game_pk")
    page.goto(f"{site}/2024/games.html")
    page.get_by_role("button", name="Favor").click()
    sizes = games["home_favor"].abs().drop(THIN).sort_values(ascending=False)
    rows = download(page, "games", named="2024-games.csv")
    assert [int(row["game_pk"]) for row in rows] == [*sizes.index, THIN]
    assert (
        column(page, "games", "home_favor_after_challenges")[0]
        == f"+{sizes.iloc[0]:.2f} runs for {rows[0]['favor_runs_for']}"
    )

    page.select_option("[name=team]", "NYY")
    rows = download(page, "games", named="2024-nyy-games.csv")
    net = query(desk, "select net_runs, net_wins from team_seasons where season = 2024 and team = 'NYY'").iloc[0]
    assert [sum(float(row[name]) for row in rows) for name in ("favor_runs", "favor_wins")] == pytest.approx(
        net.tolist(), abs=1e-4
    )
    shown = [
        float(text.split()[0].replace("\N{MINUS SIGN}", "-").replace("Even", "0"))
        for text in column(page, "games", "home_favor_after_challenges")
    ]
    assert shown == sorted(shown, reverse=True) == pytest.approx([float(row["favor_runs"]) for row in rows], abs=0.0051)
    assert shown[-1] < 0
    for row in rows:
        game = games.loc[int(row["game_pk"])]
        assert (row["away_team"], int(row["home_final_score"])) == (game["away_team"], game["home_final_score"])
        assert float(row["favor_runs_low"]) < float(row["favor_runs"]) < float(row["favor_runs_high"])

    page.goto(f"{site}/2024/teams/NYY.html")
    assert sum(float(row["favor_runs"]) for row in download(page, "games")) == pytest.approx(net["net_runs"], abs=1e-4)


def test_any_call_can_be_chosen_by_keyboard_mouse_or_touch_and_stays_chosen(site, desk, page):
    calls = query(desk, "from called_pitches where game_pk = 5 order by call_number")
    misses = calls[calls["is_incorrect"]]
    page.goto(f"{site}/2024/games/5.html")
    page.locator("[data-calls]").first.focus()
    for call in calls.itertuples():
        page.keyboard.press("ArrowRight")
        said, distance = (
            page.text_content("#call-details"),
            f"{abs(call.edge_distance_in):.1f}".replace("0.0", "under 0.1", abs(call.edge_distance_in) < 1),
        )
        assert f"{distance}\N{DOUBLE PRIME} {'outside' if call.edge_distance_in > 0 else 'inside'} the zone" in said
        assert f"{call.call_value:.2f} runs and {call.call_value_wins:.3f} wins" in said
        assert ("either call counts as right" in said) == (call.correct_call == "either")
        assert not re.search(r"\b(FF|SI|SL|CH|CU)\b", said)

    def chosen():
        lit = page.locator(".chosen").evaluate_all(
            "all => all.map((each) => [each.tagName, Number(each.dataset.call)])"
        )
        return {number for _, number in lit}, {tag for tag, _ in lit}

    page.get_by_role("button", name="Next miss").press("Enter")
    assert chosen() == ({misses["call_number"].iloc[0]}, {"g", "TR"})
    page.locator("#misses tbody a").last.press("Enter")
    page.locator("[data-calls] .right").first.hover(force=True)
    page.reload()
    assert chosen() == ({misses["call_number"].iloc[-1]}, {"g", "TR"})
    expect(page.locator("#call-details")).to_be_in_viewport()
    page.keyboard.press("Escape")
    assert chosen() == (set(), set())
    for number, gesture in zip(misses["call_number"], ("tap", "click"), strict=False):
        getattr(page.locator(f"[data-calls] [data-call='{number}']"), gesture)(force=True)
        assert chosen()[0] == {number}


def test_a_traded_player_counts_for_each_club_only_his_part(desk, page):
    parts = query(
        desk,
        f"""select away_team, count(is_incorrect) from called_pitches join games using (season, game_pk)
        where season = 2024 and batter = {TRADED} group by 1""",
    )
    page.goto(f"{desk.site.as_uri()}/2024/players.html?batters.search={TRADED}")
    assert column(page, "batters", "team") == ["BOS/NYY/SEA"]
    for team, calls in parts.to_numpy():
        page.select_option("#batters [name=team]", team)
        assert (column(page, "batters", "team"), column(page, "batters", "called_pitches")) == ([team], [str(calls)])
    for whole, figures in (("seasons", "^(net_runs|framing_runs|games)$"), ("challenges", "challenges|wins")):
        by_player = f"select season, role, player_id, sum(columns('{figures}')) from {{}} group by all order by 1, 2, 3"
        totals, stints = (query(desk, by_player.format(f"player{by}_{whole}")).iloc[:, 3:] for by in ("", "_team"))
        assert stints.to_numpy(float) == pytest.approx(totals.to_numpy(float), abs=1e-6, nan_ok=True)


def test_the_worst_calls_are_filtered_among_all_misses_of_well_tracked_games(site, desk, page):
    misses = query(
        desk, f"from missed_calls join games using (season, game_pk) where season = 2024 and game_pk <> {THIN}"
    )
    page.goto(f"{site}/2024/calls.html")
    assert page.locator("#calls tbody tr").count() == 100 < len(misses)
    page.fill("#calls [name=search]", "marquez")
    his = misses[misses["umpire_id"] == 3]
    expect(page.locator("#calls output")).to_have_text(f"{len(his)} of {len(misses)}")
    assert [float(row["wins_that_stood"]) for row in download(page, "calls")] == pytest.approx(
        sorted(his["call_value_wins"], reverse=True), abs=1e-6
    )
    calls = query(
        desk,
        f"""from called_pitches join games using (season, game_pk)
        where season = 2024 and is_incorrect and game_pk <> {THIN}""",
    )
    for typed, wanted in {
        "3-2 count": "balls == 3 and strikes == 2",
        "sea": "home_team == 'SEA' or away_team == 'SEA'",
        "Top 9, D.J. Rey": "inning == 9 and inning_topbot == 'Top' and umpire_id == 1",
        "2024-06-05": "game_pk in (5,)",
    }.items():
        page.fill("#calls [name=search]", typed)
        expect(page.locator("#calls output")).to_have_text(f"{len(calls.query(wanted))} of {len(misses)}")
    page.fill("#calls [name=search]", "")
    page.get_by_role("link", name="The largest").click()
    expect(page.locator("#calls tbody tr")).to_have_count(200)
    assert column(page, "calls", "missed_call")[0] == "ball called a strike, 10.1\N{DOUBLE PRIME} out; may be bad data"
    page.locator("#calls tbody tr").first.locator("a[href*='call=']").click()
    expect(page.locator("#call-details")).to_contain_text("10.1\N{DOUBLE PRIME} outside")


def test_pages_say_what_they_cover(desk, page):
    page.goto(f"{desk.site.as_uri()}/2024/games.html?games.sort=game_date")
    assert "the 30 stored games from June 1 to June 30, 2024" in page.inner_text("main")
    first_four = " ".join(page.locator("#games tbody td:first-child").all_inner_texts()[:4])
    assert re.findall(r"doubleheader,? game (?:id )?\d", first_four) == [
        *("doubleheader game 2", "doubleheader game 1", "doubleheader, game id 4", "doubleheader, game id 3")
    ]
    assert "Red Sox at Yankees" in first_four
    untracked, calls = query(
        desk, f"select count(ungraded_reason), count(*) from called_pitches where game_pk = {THIN}"
    ).iloc[0]
    assert (column(page, "games", "note")[-1], column(page, "games", "all_calls")[-1]) == (
        f"{untracked} calls untracked",
        str(calls),
    )
    for game_pk in (5, THIN):
        page.goto(f"{desk.site.as_uri()}/2024/games/{game_pk}.html")
        assert ("percentile" in page.text_content("svg.card")) == (game_pk != THIN)
        assert ("Too few calls were tracked" in page.inner_text("#in-words")) == (game_pk == THIN)
        line = page.locator("svg.chart polyline").nth(1).get_attribute("points")
        assert len(line.split()) == 1 + value(desk, f"select count(*) from called_pitches where game_pk = {game_pk}")
        assert not re.search("shipped|prices alone", page.text_content("main"))

    page.goto(f"{desk.site.as_uri()}/2024/umpires.html")
    umpires = query(desk, "from umpire_seasons where season = 2024 order by skill desc")
    assert column(page, "umpires", "umpire_name") == umpires["umpire_name"].tolist()
    assert sorted(column(page, "umpires", "skill_rank")) == ["1", "unranked", "unranked"]


def test_a_days_games_share_a_pictures_name(desk, tmp_path):
    assert umpire(desk, "card", "--date", "2024-06-01", "--team", "Red Sox", "-o", tmp_path / "bos.svg").returncode == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bos-1.svg", "bos-1.txt", "bos-2.svg", "bos-2.txt"]
    assert "doubleheader game 2" in (tmp_path / "bos-1.txt").read_text()


# For each mark, the inches between the ball and the zone as they are drawn.
DRAWN_GAPS = """(svg) => {
    const zone = svg.querySelector(".edge").getBBox(), perInch = zone.width / 17;
    return [...svg.querySelectorAll("[data-call]")].map((mark) => {
        const ball = mark.firstElementChild.getBBox(), [x, y] = [ball.x + ball.width / 2, ball.y + ball.height / 2];
        const across = Math.max(zone.x - x, x - zone.x - zone.width);
        const along = Math.max(zone.y - y, y - zone.y - zone.height);
        const centre = Math.hypot(Math.max(across, 0), Math.max(along, 0)) + Math.min(Math.max(across, along), 0);
        return [Number(mark.dataset.call), (centre - ball.width / 2) / perInch];
    });
}"""


def test_every_mark_lies_on_the_side_of_the_edge_that_its_distance_says(desk, page):
    calls = query(desk, "from called_pitches where is_incorrect is not null").set_index(["game_pk", "call_number"])
    drawn = 0
    for season, game_pk in query(desk, "select season, game_pk from games").to_numpy():
        page.goto(f"{desk.site.as_uri()}/{season}/games/{game_pk}.html")
        for picture in page.locator("[data-calls] svg, svg.card").all():
            for number, gap in picture.evaluate(DRAWN_GAPS):
                distance, drawn = calls["edge_distance_in"][game_pk, number], drawn + 1
                assert gap == pytest.approx(distance, abs=0.02) if abs(distance) < 5 else gap * distance > 0
    assert drawn == len(calls) + calls["is_incorrect"].sum()


@given(st.lists(st.tuples(st.floats(0.6, 1.0), st.floats(3.3, 3.8)), min_size=3, max_size=3))
def test_no_number_on_a_card_is_hidden(places):
    calls = [{"plate_x": x, "plate_z": z, "sz_top": 3.5, "sz_bot": 1.5} for x, z in places]
    plot = ZonePlot.around(calls, 372, 420)
    numbered = plot.numbered(calls)
    for number, (_, label) in enumerate(numbered):
        above = [mark for mark, _ in numbered[:number]] + [other for _, other in numbered[:number]]
        assert all(math.dist(label, other) > 1.3 * plot.ball_radius for other in above)


# Cells that show only in part, beside the first column or at the table's edge, or whose text overflows them.
CUT_CELLS = """async () => {
    const cut = [];
    for (const frame of document.querySelectorAll(".scroll:has(table)")) {
        for (const left of [0, 75, 260, 9999]) {
            frame.scrollTo(left, 9999);
            await new Promise(requestAnimationFrame);
            const box = frame.getBoundingClientRect(), rows = [...frame.querySelectorAll("tr")];
            const edges = [rows[0].cells[0].getBoundingClientRect().right, box.left + frame.clientWidth];
            const isStacked = getComputedStyle(rows[0]).display === "flex";
            if (isStacked && frame.scrollWidth > frame.clientWidth) cut.push("a list of calls scrolls");
            if (isStacked) continue;
            const corner = rows[0].cells[0].getBoundingClientRect();
            if (Math.abs(corner.left - box.left) + Math.abs(corner.top - box.top) > 2) cut.push("the headings leave");
            for (const cell of rows.slice(0, 30).flatMap((row) => [...row.cells].slice(1))) {
                const { left, right } = cell.getBoundingClientRect();
                const isSplit = edges.some((edge) => left < edge - 2 && edge + 2 < right);
                if (isSplit || cell.scrollWidth > cell.clientWidth + 1) cut.push(cell.textContent);
            }
        }
    }
    return [...new Set(cut)];
}"""


@pytest.mark.parametrize("width", [1280, 820, 390])
def test_no_number_is_cut_and_names_and_headings_stay_in_view(desk, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    for name in PAGES:
        page.goto(f"{desk.site.as_uri()}/{name}")
        page.evaluate("document.fonts.ready")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.evaluate(CUT_CELLS) == [], name


@pytest.mark.parametrize("width", [1280, 390])
def test_axe_finds_no_serious_fault_on_any_kind_of_page(desk, page, width):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"run `npm install --prefix {sys.prefix} axe-core`")
    page.set_viewport_size({"width": width, "height": 900})
    faults = {}
    for name in PAGES:
        page.goto(f"{desk.site.as_uri()}/{name}?call=3")
        page.add_script_tag(path=AXE)
        for found in page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults[name, found["id"]] = found["nodes"][0]["html"][:200]
    assert faults == {}
