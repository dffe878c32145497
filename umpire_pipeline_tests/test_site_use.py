"""The site as a sports desk uses it: finding, sharing, sorting and inspecting, from disk and from a server."""

import json
import math
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from umpire_pipeline.baseball import clubs
from umpire_pipeline.report import teams, words
from umpire_pipeline.report.drawing.zone_plot import ZonePlot
from umpire_pipeline.report.site.pages.packing import pack
from umpire_pipeline_tests.browsing import column, download, points, signed
from umpire_pipeline_tests.desk import BAD_TRACK, THIN, TRADED
from umpire_pipeline_tests.support import query, umpire, value

pytestmark = pytest.mark.slow

AXE = Path(sys.prefix) / "node_modules" / "axe-core" / "axe.min.js"
HREFS = "(links) => links.map((link) => link.href)"
PAGES = [
    *("trends.html", "2024/days/2024-06-01.html", "2026/challenges/NYY.html"),
    "index.html",
    "umpires/1.html",
    *(f"2024/{name}.html" for name in ("umpires", "games", "teams", "players", "calls", "challenges", "model")),
    *("2024/umpires/1.html", "2024/teams/NYY.html", "2024/games/1.html", f"2024/games/{THIN}.html"),
    *("2026/challenges.html", "2026/umpires.html", "2026/teams/NYY.html", "2026/games/101.html", "2026/games.html"),
]


def test_one_search_finds_umpires_teams_players_and_dates(site, page):
    for typed, heading in {
        "Yankees": "New York Yankees, 2024",
        "new york y": "New York Yankees, 2024",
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
        expect(page.locator(".games li")).to_have_count(2)
    page.fill("#search input", "nobody at all")
    expect(page.locator("#search ul")).to_contain_text("No umpire")


def test_the_search_finds_games_and_never_takes_a_date_for_an_id(desk, page):
    games = query(desk, "from games").assign(day=lambda rows: rows["game_date"].astype(str))
    page.goto(f"{desk.site.as_uri()}/2024/index.html")
    for typed, wanted in {
        "Seattle June 5": "game_pk == 5",
        "6/5/24 red sox": "game_pk == 5",
        "marquez June 9": "game_pk == 9",
        "NYY at SEA": "away_team == 'NYY' and home_team == 'SEA' and game_pk <= 30",
        "Mariners vs. Yankees 5/2/26": "game_pk == 102",
        "SEA at NYY": "game_pk < 0",
        "55/55/55": "game_pk < 0",
    }.items():
        page.fill("#search input", "")
        expect(page.locator("#search li")).to_have_count(0)
        page.fill("#search input", typed)
        expect(page.locator("#search li").first).to_be_visible()
        found = [int(re.findall(r"(\d+)\.html", link)[0]) for link in page.locator("#search a").evaluate_all(HREFS)]
        assert (
            found
            == sorted(
                games.query(wanted)["game_pk"],
                key=lambda pk: (games.set_index("game_pk")["day"][pk], -pk),
                reverse=True,
            )[:8]
        ), typed


def test_the_season_menu_keeps_the_umpire_or_the_club(desk, page):
    for start, end in {
        "2024/teams/SEA.html": "2026/teams/SEA.html",
        "2024/umpires/1.html": "2026/umpires/1.html",
        "2024/umpires/3.html": "2026/umpires.html",
        "2026/challenges/NYY.html": "2024/teams/NYY.html",
        "umpires/2.html": "2024/umpires/2.html",
        "trends.html": "2024/index.html",
    }.items():
        page.goto(f"{desk.site.as_uri()}/{start}")
        page.select_option("#season", end[:4])
        page.wait_for_url(f"**/{end}")


@pytest.mark.parametrize("script", ["search-index", "fonts", "search"])
def test_a_script_that_fails_to_load_is_told_of_and_asked_for_again(desk, browser, script):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(f"**/{script}.js", lambda route: route.abort(), times=1)
        page.goto(f"{desk.site.as_uri()}/2024/games/5.html")
        assert page.is_visible("#broken") == (script == "search")
        page.fill("#search input", "yank")
        page.get_by_text("Save as PNG").click()
        expect(page.locator("#broken")).to_be_in_viewport()
        if script != "search":
            page.fill("#search input", "yankees")
            expect(page.locator("#search a")).to_contain_text("New York Yankees")
            with page.expect_download():
                page.get_by_text("Save as PNG").click()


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
    page.wait_for_url(re.compile(r"/2026/games\.html\?games\.team=NYY$"))
    page.go_back()
    expect(page.locator("#season")).to_have_value("2024")


def test_favor_sorts_and_downloads_as_it_reads(site, desk, page):
    games = query(desk, "from game_scorecards where season = 2024").set_index("game_pk")
    page.goto(f"{site}/2024/games.html")
    page.get_by_role("button", name="Favor").click()
    sizes = games["home_favor"].abs().drop(THIN).sort_values(ascending=False)
    rows = download(page, "games", named="2024-games.csv")
    assert {row["note"] for row in rows if int(row["game_pk"]) != THIN} == {""}
    assert [int(row["game_pk"]) for row in rows] == [*sizes.index, THIN]
    assert (
        column(page, "games", "home_favor_after_challenges")[0]
        == f"{clubs.nickname(rows[0]['favor_runs_for'], 2024)} +{sizes.iloc[0]:.1f} runs"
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
    exact = [float(row["favor_runs"]) for row in rows]
    assert (
        shown == sorted(shown, reverse=True) == pytest.approx([runs * (abs(runs) >= 0.1) for runs in exact], abs=0.051)
    )
    assert shown[-1] < 0
    for row in rows:
        game = games.loc[int(row["game_pk"])]
        assert (row["away_team"], int(row["home_final_score"])) == (game["away_team"], game["home_final_score"])
        assert float(row["favor_runs_low"]) < float(row["favor_runs"]) < float(row["favor_runs_high"])

    page.goto(f"{site}/2024/teams/NYY.html")
    assert sum(float(row["favor_runs"]) for row in download(page, "games")) == pytest.approx(net["net_runs"], abs=1e-4)


EACH_CALLS_DETAILS = """(count) => Array.from({ length: count }, () => {
    document.querySelector("[data-step='1']").click();
    return document.querySelector("#call-details").textContent;
})"""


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
        assert f" {distance} in. " in said
        assert bool(re.search(r"in\. (high|low|off)", said)) == (call.edge_distance_in > 0)
        assert re.search(
            rf" {points(call.call_value_wins)} points? of win probability, {call.call_value:.2f} runs", said
        )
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


def test_the_browser_reads_packed_numbers_back(desk, page):
    numbers = [None, *range(-1100, 1100), 45_562, -45_563, 10**12, -(10**12), None]
    assert not set(pack(numbers)) & set('<"\\')
    page.goto(f"{desk.site.as_uri()}/index.html")
    assert page.evaluate("(text) => unpack(text)", pack(numbers)) == numbers


# A chart's lines and marks, in pixels, and its axes' labels.
CHART = """(svg) => {
    const all = (selector, read) => [...svg.querySelectorAll(selector)].map(read);
    const points = (selector) => [...(svg.querySelector(selector)?.points ?? [])].map(({ x, y }) => [x, y]);
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    return {
        even: points(".even"), line: points(".course"), band: points("polygon"),
        ticks: all("text[text-anchor=end]", (text) => [text.textContent, text.getAttribute("y") - 4.5]),
        innings: all("text[y='274']", (text) => [text.textContent, Number(text.getAttribute("x"))]),
        marks: all("[data-call]", (mark) => middle(mark.getBBox())),
        strikes: all("[data-call]:has(.strike)", (mark) => Number(mark.dataset.call)),
        ringed: all("[data-call]:has(.ring)", (mark) => Number(mark.dataset.call)),
    };
}"""


def read_off(chart, part, last_call, top):
    """Calls' numbers and values, as the axes give them. `top` is the highest tick's distance from the even line."""
    (left, even), (right, _) = chart["even"]
    pixels = np.array(chart[part]) - (left, even)
    return pixels * ((last_call + 1) / (right - left), top / (chart["ticks"][-1][1] - even))


@pytest.mark.parametrize(("season", "game_pk"), [(2024, 5), (2024, THIN), (2026, 101)])
def test_the_charts_of_a_game_show_its_chances_and_its_favor(desk, page, season, game_pk):
    calls = query(desk, f"from called_pitches where game_pk = {game_pk} order by call_number")
    misses = query(
        desk,
        f"""select call.*, columns('^running_favor_after') from called_pitches as call
        join missed_calls using (game_pk, call_number) where game_pk = {game_pk} order by call_number""",
    )
    card, last = query(desk, f"from game_scorecards where game_pk = {game_pk}").iloc[0], calls["call_number"].max()
    page.goto(f"{desk.site.as_uri()}/{season}/games/{game_pk}.html")
    chances, favor = (page.locator(f"#{name} svg").evaluate(CHART) for name in ("chances", "favor"))

    def assert_drawn(drawn, numbers, values, within):
        assert drawn[:, 0] == pytest.approx(list(numbers), abs=0.05)
        assert drawn[:, 1] == pytest.approx(list(values), abs=within)

    home_won = card["home_final_score"] > card["away_final_score"]
    assert [label for label, _ in chances["ticks"]] == ["100%", "75%", "50%", "75%", "100%"]
    line, marks = (np.add(read_off(chances, part, last, 0.5), (0, 0.5)) for part in ("line", "marks"))
    assert_drawn(line, [*calls["call_number"], last + 1], [*calls["home_win_probability"], int(home_won)], 0.001)
    assert_drawn(marks, misses["call_number"], misses["home_win_probability"], 0.001)

    top, stood = float(favor["ticks"][-1][0]), "running_favor_after_challenges"
    line, marks, band = (read_off(favor, part, last, top) for part in ("line", "marks", "band"))
    assert_drawn(marks, misses["call_number"], misses[stood], 0.003)
    assert_drawn(line[::2], [0, *misses["call_number"]], [0, *misses[stood]], 0.003)
    assert_drawn(line[1::2], [*misses["call_number"], last + 1], [0, *misses[stood]], 0.003)
    for end, edge in (("low", band[: len(line)]), ("high", band[len(line) :][::-1])):
        assert_drawn(edge[2::2], misses["call_number"], misses[f"{stood}_{end}"], 0.003)
        assert_drawn(edge[-1:], [last + 1], [card[f"home_favor_after_challenges_{end}"]], 0.003)
    assert all(13.7 < y < 256.3 for _, y in favor["band"])

    starts = calls.groupby("inning")["call_number"].min()
    assert misses["is_overturned"].any() == (season == 2026)
    for chart in (chances, favor):
        assert {int(inning): round((x - 58) / 402 * (last + 1)) for inning, x in chart["innings"]} == dict(starts)
        assert chart["strikes"] == misses.query("is_called_strike")["call_number"].tolist()
        assert chart["ringed"] == misses[misses["is_overturned"].fillna(False).astype(bool)]["call_number"].tolist()


def test_the_indices_are_drawn_with_their_own_shapes_and_calls(desk, page):
    page.goto(f"{desk.site.as_uri()}/2024/games/5.html")
    indices = query(desk, "select i_r1, i_r10, i_ch, i_ach from game_consistency where game_pk = 5").iloc[0]
    assert page.locator("#indices h3 b").all_inner_texts() == [f"{index:.3f}" for index in indices]

    def drawn(shape, hand, selector, *attributes):
        found = page.locator(f"[data-shape={shape}][data-hand={hand}] {selector}").evaluate_all(
            "(all, names) => all.flatMap((each) => names.flatMap((name) => each.getAttribute(name).split(/[ ,]/)))",
            list(attributes),
        )
        return pytest.approx(list(map(float, found)), abs=0.00051)

    for row in query(desk, "from game_shapes where game_pk = 5").itertuples():
        boxes = [[left, bottom, right - left, top - bottom] for left, bottom, right, top in row.rectangles]
        balls = query(
            desk,
            f"""select plate_x, scaled_z from called_pitches
            where game_pk = 5 and stand = '{row.stand}' and not is_called_strike and not is_lob order by call_number""",
        )
        for rows, found in (
            (boxes, drawn("rectangles", row.stand, "rect", "x", "y", "width", "height")),
            (row.strike_hull, drawn("hull", row.stand, ".shape", "points")),
            (row.ball_hull, drawn("alpha", row.stand, ".territory", "points")),
            (row.empty_discs, drawn("alpha", row.stand, "mask circle", "cx", "cy", "r")),
            (balls.to_numpy(), drawn("hull", row.stand, ".ball", "cx", "cy")),
        ):
            assert [number for each in rows for number in each] == found


def test_a_calls_details_name_its_moment_its_players_and_its_challenge(desk, page):
    calls = query(desk, "from called_pitches where game_pk = 101 and is_incorrect is not null order by call_number")
    names = dict(query(desk, "select player_id, player_name from players where season = 2026").to_numpy())
    page.goto(f"{desk.site.as_uri()}/2026/games/101.html")
    for call, said in zip(calls.itertuples(), page.evaluate(EACH_CALLS_DETAILS, len(calls)), strict=True):
        duel = " to ".join(
            names.get(who) or f"{role} {who}" for role, who in (("pitcher", call.pitcher), ("batter", call.batter))
        )
        row = call._asdict() | {"home_team": "NYY", "away_team": "BOS"}
        assert said.startswith(f"{call.inning_topbot} {call.inning}, {teams.situation_at(row)}. {duel}")
        has_stood = call.is_incorrect and not isinstance(call.challenger, str)
        assert (f"It helped the {teams.gainer_of(row)}" in said) == has_stood
        assert not call.is_incorrect or words.how_far_off(row) in said
        assert f" {math.floor(call.release_speed + 0.5)} mph " in said
        assert (
            f"called a {'strike' if call.is_called_strike else 'ball'}: {'a miss' if call.is_incorrect else 'right'}"
            in said
        )
        ruling = ["overturned" if call.is_overturned else "upheld"] if isinstance(call.challenger, str) else []
        assert re.findall(r"Challenged and (\w+)", said) == ruling
        percent = round(100 * call.correct_call_probability)
        assert f"right {'over 99' if percent > 99 else percent}% of the time" in said


def test_on_a_phone_a_chosen_call_is_never_behind_its_panel_and_its_link_is_copied(desk, page):
    is_clear = """() => {
        const mark = document.querySelector("#every-call .chosen").getBoundingClientRect();
        const panel = document.querySelector("#inspector > div").getBoundingClientRect();
        return mark.top >= 0 && mark.bottom <= panel.top && panel.top < innerHeight;
    }"""
    lowest = value(desk, "select arg_min(call_number, plate_z) from called_pitches where game_pk = 5")
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{desk.site.as_uri()}/2024/games/5.html?call={lowest}")
    page.wait_for_function(is_clear)
    page.keyboard.press("Escape")
    mark = page.locator(f"#every-call [data-call='{lowest}']")
    mark.evaluate("(mark) => mark.scrollIntoView({ block: 'end' })")
    mark.tap(force=True)
    page.wait_for_function(is_clear)
    for _ in range(8):
        page.get_by_role("button", name="Next", exact=True).tap()
        page.wait_for_function(is_clear)
    page.get_by_role("button", name="Copy link").tap()
    expect(page.locator("#inspector output")).to_have_text("Copied.")
    number = page.get_attribute("#every-call .chosen", "data-call")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/games/5.html?call={number}")


def test_a_game_reads_without_scripts_and_its_page_is_small(desk, browser):
    file = desk.site / "2024" / "games" / "5.html"
    card = query(desk, "from game_scorecards where game_pk = 5").iloc[0]
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        assert f"Red Sox {card['home_final_score']}" in page.inner_text("h1")
        assert f"Accuracy: {card['accuracy']:.1%}" in page.get_attribute("svg.card", "aria-label")
        for misses in ("svg.card .miss", "#misses tbody tr"):
            assert page.locator(misses).count() == card["incorrect_calls"]
    assert np.mean([each.stat().st_size for each in file.parent.iterdir()]) < 28_000


@pytest.mark.parametrize("season", [2024, 2026])
def test_misses_from_a_months_script_are_as_those_in_the_page(desk, page, season):
    rows = """(body) => [...body.rows].map((row) => [...row.cells].map((cell) =>
        [cell.innerHTML, cell.className, cell.dataset.label]))"""
    page.goto(f"{desk.site.as_uri()}/{season}/calls.html")
    in_page = page.locator("#calls tbody").evaluate(rows)
    exact = page.locator("#calls script").evaluate("(script) => JSON.parse(script.textContent)")
    assert [label for _, _, label in in_page[0] if label] == ["Inches", "Win probability", "Runs", "Helped"]
    saved = download(page, "calls")[: len(in_page)]
    assert page.evaluate("MORE_ROWS.length") == 1
    assert page.locator("#calls tbody").evaluate(rows)[: len(in_page)] == in_page
    assert list(saved[0]) == [*exact, "missed_call", "helped", "situation", "pitcher_to_batter", "is_simulated"]
    assert [row["pitcher_to_batter"] for row in saved] == column(page, "calls", "pitcher_to_batter")[: len(in_page)]
    for field, values in exact.items():
        for row, wanted in zip(saved, values, strict=True):
            assert (row[field] if isinstance(wanted, str) else json.loads(row[field] or "null")) == wanted


def test_challenge_boards_rank_by_net_wins_and_give_the_raw_rate_its_own_name(demo, page):
    page.goto(f"{demo.site.as_uri()}/2026/challenges.html")
    for grid, rows in (
        ("team-challenges", "team_challenges"),
        ("catchers", "player_challenges where role = 'catcher'"),
        ("pitchers", "player_challenges where role = 'pitcher' and challenges > 0"),
    ):
        best = query(demo, f"from {rows} order by net_wins_above_expected desc limit 5")
        assert column(page, grid, "net_wins_above_expected")[:5] == [
            signed(each, 2) for each in best["net_wins_above_expected"]
        ]
    for name, grid in (("challenges", "team-challenges"), ("umpires", "umpire-challenges")):
        page.goto(f"{demo.site.as_uri()}/2026/{name}.html")
        expect(page.locator(f"#{grid} th[data-column=overturn_rate]")).to_have_text("Overturn rate")
        counts = zip(column(page, grid, "overturned_calls"), column(page, grid, "challenges"), strict=True)
        assert column(page, grid, "overturn_rate") == [f"{int(won) / int(made):.0%}" for won, made in counts]


def test_pages_are_written_without_pandas_or_pyarrow(desk, tmp_path):
    program = """
import sys
from pathlib import Path
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import answer_pages, call_lists, game_pages
from umpire_pipeline.report.site.pages import season_pages, team_pages, umpire_pages
folder = SeasonFolder(Path(sys.argv[1]), Path(sys.argv[2]), 2026, False, {5: [101, 102]})
game_pages.write(folder, [101])
call_lists.write_month(folder, 5)
for pages in (call_lists, season_pages, team_pages, umpire_pages):
    pages.write(folder)
answer_pages.write_scouting_reports(folder, [2026])
answer_pages.write_trends(folder, [2026])
assert not {"pandas", "pyarrow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program, desk.database, tmp_path], check=True)
    for name in ("2026/games/101.html", "2026/calls/05.js", "2026/games.html"):
        assert (tmp_path / name).read_bytes() == (desk.site / name).read_bytes()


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
        "Mariners at Red Sox": "home_team == 'BOS' and away_team == 'SEA'",
        "marquez yankees": "umpire_id == 3 and (home_team == 'NYY' or away_team == 'NYY')",
        "June 5": "game_pk in (5,)",
        "called strike": "is_called_strike",
        "Called balls": "not is_called_strike",
    }.items():
        page.fill("#calls [name=search]", typed)
        expect(page.locator("#calls output")).to_have_text(f"{len(calls.query(wanted))} of {len(misses)}")
    page.fill("#calls [name=search]", "")
    page.get_by_role("link", name="The largest").click()
    expect(page.locator("#calls tbody tr")).to_have_count(200)
    assert (
        column(page, "calls", "missed_call")[0]
        == "ball called a strike, 10.1 in. off the outside edge; may be bad data"
    )
    page.locator("#calls tbody tr").first.locator("a[href*='call=']").click()
    expect(page.locator("#call-details")).to_contain_text(re.compile(r"10\.1 in\. off the .* may be bad data"))
    assert f"/{BAD_TRACK}.html" in page.url


def test_pages_say_what_they_cover(desk, page):
    page.goto(f"{desk.site.as_uri()}/2024/games.html?games.sort=game_date")
    assert "30 games from June 1 to June 30, 2024" in page.inner_text("main")
    first_four = " ".join(page.locator("#games tbody td:first-child").all_inner_texts()[:4])
    assert re.findall(r"doubleheader,? game (?:id )?\d", first_four) == [
        *("doubleheader game 2", "doubleheader game 1", "doubleheader, game id 4", "doubleheader, game id 3")
    ]
    untracked, calls = query(
        desk, f"select count(ungraded_reason), count(*) from called_pitches where game_pk = {THIN}"
    ).iloc[0]
    graded, missed, accuracy, note = (
        column(page, "games", name)[-1] for name in ("called_pitches", "incorrect_calls", "accuracy", "note")
    )
    assert (int(graded), f"{1 - int(missed) / int(graded):.1%}", note) == (
        calls - untracked,
        accuracy,
        "thinly tracked",
    )
    assert f"+{untracked} untracked" in page.locator("#games tbody tr").last.inner_text()
    for game_pk in (5, THIN):
        page.goto(f"{desk.site.as_uri()}/2024/games/{game_pk}.html")
        assert ("percentile" in page.text_content("svg.card")) == (game_pk != THIN)
        assert ("Too few calls were tracked" in page.get_attribute("svg.card", "aria-label")) == (game_pk == THIN)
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
        const center = Math.hypot(Math.max(across, 0), Math.max(along, 0)) + Math.min(Math.max(across, along), 0);
        return [Number(mark.dataset.call), (center - ball.width / 2) / perInch];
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
    plot = ZonePlot.around(calls, 280, 328)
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
