"""The site's tables: typing a team, scrolling, going back and printing."""

import pytest
from playwright.sync_api import expect

from umpire_pipeline_tests.browsing import column, download
from umpire_pipeline_tests.support import value

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("typed", ["SEA", "Mariners", "seattle", "marin"])
def test_a_team_that_is_typed_is_as_one_that_is_chosen(desk, page, typed):
    for name, grid in (("games", "games"), ("players", "batters")):
        page.goto(f"{desk.site.as_uri()}/2024/{name}.html?{grid}.team=SEA")
        shown, saved = page.inner_text(f"#{grid} table"), download(page, grid)
        page.select_option(f"#{grid} [name=team]", "")
        page.fill(f"#{grid} [name=search]", typed)
        expect(page.locator(f"#{grid} table")).to_have_text(shown, use_inner_text=True)
        assert download(page, grid) == saved
        total = sum(float(row["favor_runs" if grid == "games" else "net_runs"]) for row in saved)
        table = "team_seasons where true" if grid == "games" else "player_team_seasons where role = 'batter'"
        assert total == pytest.approx(
            value(desk, f"select sum(net_runs) from {table} and season = 2024 and team = 'SEA'"), abs=1e-4
        )


def test_a_beginning_that_also_finds_others_is_only_text(desk, page):
    page.goto(f"{desk.site.as_uri()}/2024/games.html?games.search=mar")
    wanted = "from games where season = 2024 and (umpire_id = 3 or 'SEA' in (home_team, away_team))"
    assert len(column(page, "games", "game_date")) == value(desk, f"select count(*) {wanted}")


@pytest.mark.parametrize(
    ("name", "grid", "order"),
    [
        ("games", "games", "game_date"),
        ("umpires", "umpires", "skill"),
        ("teams", "teams", "net_runs"),
        ("calls", "calls", "wins_that_stood"),
        ("players", "catchers", "framing_runs"),
    ],
)
def test_a_table_shows_the_order_that_it_opens_in(demo, page, name, grid, order):
    page.goto(f"{demo.site.as_uri()}/2025/{name}.html")
    heading = page.locator(f"#{grid} th[aria-sort]")
    assert heading.get_attribute("data-column") in (order, f"{order}_rank")
    before = heading.get_attribute("aria-sort")
    heading.click()
    expect(heading).to_have_attribute("aria-sort", "ascending" if before == "descending" else "descending")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_table_starts_at_its_top_after_a_choice_and_back_finds_the_place(demo, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{demo.site.as_uri()}/2025/games.html")
    frame, more = page.locator("#games .scroll"), page.locator("#games .more")
    for choose in (page.get_by_role("button", name="Date").click, lambda: page.fill("[name=from]", "2025-04-02")):
        frame.evaluate("(frame) => frame.scrollTo(0, 2000)")
        choose()
        expect(frame).to_have_js_property("scrollTop", 0)
    assert more.evaluate(
        "(button) => [button.scrollWidth - button.clientWidth, button.scrollHeight - button.clientHeight]"
    ) == [0, 0]
    more.click()
    link = page.locator("#games tbody tr").nth(290).locator("a").first
    link.click()
    page.wait_for_selector("svg.card")
    page.go_back()
    expect(link).to_be_in_viewport()


def test_the_focus_never_hides_under_the_headings(demo, page):
    page.goto(f"{demo.site.as_uri()}/2025/games.html")
    page.locator("#games tbody a").nth(120).focus()
    gap = """() => document.activeElement.getBoundingClientRect().top
        - document.querySelector("#games th").getBoundingClientRect().bottom"""
    for _ in range(70):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(gap) >= 0


@pytest.mark.parametrize("name", ["games", "umpires", "players", "challenges", "teams/OWL"])
def test_a_printed_table_has_every_row_and_column(demo, page, name):
    # Letter paper, less margins of half an inch.
    page.set_viewport_size({"width": 720, "height": 960})
    page.goto(f"{demo.site.as_uri()}/2026/{name}.html")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for grid in page.locator(".grid").all():
        assert grid.locator("tbody tr").count() == int(grid.locator("output").text_content().split()[0])
        table, frame = (grid.locator(part).bounding_box() for part in ("table", ".scroll"))
        assert (table["x"] + table["width"] <= 720, table["height"] <= frame["height"]) == (True, True)


def test_an_adjusted_column_that_tells_nobody_apart_is_saved_but_not_shown(desk, page):
    page.goto(f"{desk.site.as_uri()}/2026/challenges.html")
    eye = "pooled_overturn_rate_above_expected"
    assert value(
        desk,
        f"select max({eye}_low) < min({eye}_high) from team_challenges",
    )
    assert "Eye" not in page.locator("#team-challenges th").all_inner_texts()
    assert eye in download(page, "team-challenges")[0]
