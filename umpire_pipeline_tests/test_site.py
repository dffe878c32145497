"""The site and the cards, in a real browser."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import scipy
import shapely

from umpire_pipeline.builds import database
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.simulated import league, season
from umpire_pipeline.orchestration import runner
from umpire_pipeline.report import teams, words
from umpire_pipeline.report.cards import game, pictures
from umpire_pipeline.report.drawing import zone_plot
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.browsing import column, download, points
from umpire_pipeline_tests.support import CHECKOUT, pitches_of, play, query, umpire, value

MARKUP, FORMULA, LONG = (
    "<b>O'Neil & Peña</b>",
    "=1+1",
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh III, Esquire",
)

# Text that is drawn outside its picture, or over other text.
CLASHES = """() => [...document.querySelectorAll("svg.card, svg.chart, svg.heat-map")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text:not(.number text)")].map((text) => {
        const { left, right, top, bottom, height, width } = text.getBoundingClientRect();
        const leading = text.hasAttribute("transform") ? 0 : 0.25 * height;
        return { text: text.textContent, left, right, top: top + leading, bottom: bottom - leading, width };
    }).filter((box) => box.width);
    return boxes.filter((a, i) => a.left < frame.left - 2 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1
        || boxes.some((b, j) => i < j && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
    ).map((box) => box.text);
})"""


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Games with hostile names, with no misses or very many, partial, or without an umpire."""
    folder, ordinary = tmp_path_factory.mktemp("awkward"), league.UMPIRES[0]
    games = [
        play(1, "2026-05-01", umpire=replace(ordinary, id=1, name=MARKUP)),
        play(2, "2026-05-01", umpire=replace(ordinary, id=2, name=FORMULA, noise_in=0, margin_in=0)),
        play(3, "2026-05-02", umpire=replace(ordinary, id=3, name=LONG, noise_in=9)),
        play(4, "2026-10-02", game_type="L"),
        play(5, "2026-05-02"),
    ]
    # Even a perfect umpire is swayed by the catchers.
    unframed = [replace(team, framing_in=0) for team in (games[1].home, games[1].away)]
    games[1] = replace(games[1], home=unframed[0], away=unframed[1], pitches=[], challenges=[]).play()
    files = season.write_files(games, folder)
    pitches = pitches_of(*games).query("game_pk != 4 or inning < 4").astype({"plate_z": "object"})
    pitches["player_name"] = pitches["batter"].map(lambda batter: f"{MARKUP}</script>{LONG * (batter % 2)}{batter}")
    pitches.loc[pitches["game_pk"] == 1, "home_team"] = "<i>&"
    pitches.loc[(pitches["game_pk"] == 4) & (pitches["inning"] == 1), "plate_z"] = None
    pitches.to_csv(files.pitches, index=False)
    pd.read_csv(files.umpires).query("game_pk != 4").to_csv(files.umpires, index=False)
    pd.read_csv(files.challenges).query("game_pk != 5").to_csv(files.challenges, index=False)
    # Only in a simulated home does a game of such a team get a page.
    (home := Home(folder / "home")).create(simulated=True)
    runner.build(home, importing.import_files(home, [files.pitches], files.umpires, files.challenges).seasons)
    return home


def test_from_the_front_page_to_an_umpire_to_a_game(demo, page):
    page.goto((demo.site / "index.html").as_uri())
    assert "324 games from April 1 to July 16, 2026" in page.inner_text("main")
    assert page.locator(".games li").count() == 6

    best = query(demo, "from umpire_seasons where season = 2026 and skill_rank = 1").iloc[0]
    page.locator("#leaders a").first.click()
    page.wait_for_selector("#career tbody tr")
    assert page.inner_text("h1") == f"{best['umpire_name']}, 2026"
    assert f"{100 * best['skill']:+.1f}" in page.inner_text(".figures")
    assert f"{best['zone_size_sqft']:.2f}" in page.inner_text("main")
    assert page.locator("#career tbody td:first-child").all_inner_texts() == ["2026", "2025"]

    page.get_by_role("link", name="The scouting report").click()
    assert column(page, "seasons", "career_skill")[0] == f"{100 * best['career_skill']:+.1f}"
    assert column(page, "seasons", "season") == ["2026", "2025"]
    page.locator("#seasons a").first.click()

    page.locator("#game-log a").first.click()
    page.wait_for_selector("[data-calls] svg")
    game_pk = int(re.findall(r"(\d+)\.html", page.url)[0])
    card = query(demo, f"from game_scorecards join game_consistency using (game_pk) where game_pk = {game_pk}").iloc[0]
    shown = page.text_content("main")
    for figure in (
        f"{card['accuracy']:.1%}",
        f"{card['consistency']:.1%}",
        f"+{abs(card['home_favor_after_challenges']):.1f} runs",
        f"{card['i_r10']:.3f}",
    ):
        assert figure in shown
    assert (
        page.locator("svg.card .miss").count() == page.locator("[data-calls] .miss").count() == card["incorrect_calls"]
    )
    assert page.locator("[data-calls] :is(.miss, .right)").count() == card["called_pitches"]
    assert page.locator("[data-shape] svg").count() == 6
    page.locator("[data-calls] .miss").last.hover()
    assert re.search(r"count, .* to .*: a miss\.", page.inner_text("#call-details"))

    page.select_option("#season", "2025")
    page.wait_for_url("**/2025/games.html")


def test_a_table_sorts_filters_and_downloads(demo, page):
    page.goto((demo.site / "2025" / "games.html").as_uri())
    page.get_by_role("button", name="Missed").click()
    most = query(demo, "select incorrect_calls from game_scorecards where season = 2025 order by 1 desc limit 200")
    assert column(page, "games", "incorrect_calls") == most["incorrect_calls"].astype(str).tolist()

    page.fill("[name=search]", "foggy")
    page.select_option("[name=team]", "OWL")
    page.fill("[name=from]", "2025-04-10")
    page.fill("[name=to]", "2025-07-10")
    expected = query(
        demo,
        """from game_scorecards where umpire_name like 'Foggy%' and 'OWL' in (home_team, away_team)
            and game_date between '2025-04-10' and '2025-07-10'""",
    )
    rows = download(page, "games")
    assert len(column(page, "games", "game_date")) == len(expected) > 0
    for_owl = expected["home_favor"].where(expected["home_team"] == "OWL", -expected["home_favor"])
    assert {int(row["game_pk"]): float(row["favor_runs"]) for row in rows} == pytest.approx(
        dict(zip(expected["game_pk"], for_owl, strict=True)), abs=1e-6
    )
    assert {row["is_simulated"] for row in rows} == {"true"}


def test_what_stood_comes_first_and_overturned_calls_are_marked(demo, page):
    card = query(
        demo,
        """from game_scorecards where home_favor > 0.1 and home_favor_after_challenges < -0.1
        order by game_date desc, game_pk limit 1""",
    ).iloc[0]
    stood = f"{teams.nickname_of(card, is_home=False)} +{-card['home_favor_after_challenges']:.1f} runs"
    as_called = f"Before challenges: {teams.nickname_of(card, is_home=True)} +{card['home_favor']:.1f} runs"
    page.goto((demo.site / "2026" / "games" / f"{card['game_pk']}.html").as_uri())
    picture, alt_text = page.text_content("svg.card"), page.get_attribute("svg.card", "aria-label")
    for said in (picture, alt_text, umpire(demo, "card", card["game_pk"], COLUMNS="200").stdout):
        assert said.index(stood) < said.index(as_called)
    assert column(page, "misses", "helped").count("nobody: overturned") == card["overturned_calls"]
    assert page.locator("#chances [data-call]").count() == card["incorrect_calls"]

    calls = query(
        demo,
        f"""from called_pitches as call left join players on player_id = challenger_id and players.season = call.season
        where game_pk = {card["game_pk"]} order by call_number""",
    )
    worst = calls.query("is_incorrect and challenger.isna()")["call_value_wins"].nlargest(3)
    texts = " ".join(page.locator("svg.card text").all_text_contents())
    assert re.findall(r"For the \w+: ((?:under )?\d+) points? of win", texts) == list(map(points, worst))
    challenged = calls.dropna(subset="challenger")
    assert [who.split(",")[0] for who in column(page, "challenges", "challenged_by")] == challenged[
        "player_name"
    ].tolist()
    assert column(page, "challenges", "break_even_confidence") == [
        f"{each:.0%}" for each in challenged["break_even_confidence"]
    ]

    page.goto((demo.site / "2026" / "calls.html").as_uri())
    most = query(demo, "select abs(home_favor_wins) w from missed_calls where season = 2026 order by 1 desc limit 100")
    assert column(page, "calls", "wins_that_stood") == [f"{points(wins)} points" for wins in most["w"]]


def test_a_card_states_the_favor_and_how_likely_it_is(demo):
    games = query(demo, "from game_scorecards where season = 2025").set_index("game_pk")
    doubts = query(demo, "select game_pk, sum(verdict_doubt * call_value ^ 2) v from called_pitches group by 1")
    margins = (games["home_favor_high"] - games["home_favor"]) / (1.645 * doubts.set_index("game_pk")["v"] ** 0.5)
    assert margins.dropna().between(0.999, 2).all()
    favor, sd = games["home_favor"], (games["home_favor_high"] - games["home_favor"]) / 1.644854
    assert games["home_favor_probability"].to_numpy() == pytest.approx(scipy.special.ndtr(favor / sd), abs=1e-4)
    assert 0.05 < (favor.abs() < 0.1).mean() < 0.5
    for game_pk, card in games.iterrows():
        page = (demo.site / "2025" / "games" / f"{game_pk}.html").read_text(encoding="utf-8")
        team, chance = card["home_team" if favor[game_pk] > 0 else "away_team"], card["home_favor_probability"]
        is_even = abs(favor[game_pk]) < 0.1
        assert f"Favor: {'Even' if is_even else f'{team} +{abs(favor[game_pk]):.1f} runs'}" in page
        assert (f"{max(chance, 1 - chance):.0%} likely that the {team} gained" in page) == (
            not is_even and 0.005 < chance < 0.995
        )


def test_a_clubs_range_by_chance_is_that_of_coin_tosses_on_its_misses(demo):
    [club] = query(demo, "from team_seasons where season = 2026 order by team limit 1").to_dict("records")
    stood = "from missed_calls join games using (season, game_pk) where season = 2026 and is_overturned is not true"
    values = query(demo, f"{stood} and '{club['team']}' in (home_team, away_team)")["call_value"]
    tossed = np.random.default_rng(0).choice([-1, 1], (20_000, len(values))) @ values
    assert (abs(tossed) < club["chance_net_runs"]).mean() == pytest.approx(0.9, abs=0.01)


def test_the_calculator_gives_real_calls_their_break_even(demo, page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto((demo.site / "2026" / "challenges.html").as_uri())
    calls = query(
        demo,
        """from called_pitches where break_even_confidence between 0.02 and 0.98 and abs(home_score - away_score) < 9
        qualify row_number() over (partition by inning > 9, inning_topbot, is_called_strike, challenges_left
            order by hash(game_pk, call_number)) = 1""",
    )
    assert len(calls) == 16
    for call in calls.itertuples():
        is_home, count = call.is_called_strike == (call.inning_topbot == "Bot"), 3 * call.balls + call.strikes
        chosen = {
            "team": "home" if is_home else "away",
            "side": "batting" if call.is_called_strike else "fielding",
            "inning": min(call.inning, 10),
            "lead": (call.home_score - call.away_score) * (1 if is_home else -1),
            "bases": call.bases,
            "outs": call.outs,
            "count": count,
            "left": call.challenges_left,
        }
        for name, choice in chosen.items():
            page.select_option(f"#calculator [name={name}]", value=str(choice))
        assert f"at least {call.break_even_confidence:.0%} sure" in page.inner_text("#answer")
        assert f"worth {points(call.call_value_wins)} point" in page.inner_text("#answer")

    for name, choice in {"team": "home", "side": "batting", "inning": "9", "lead": "1"}.items():
        page.select_option(f"#calculator [name={name}]", value=choice)
    assert "The game would be over" in page.inner_text("#answer")


def test_no_link_is_broken_and_every_page_says_that_it_is_simulated(demo):
    pages = list(demo.site.rglob("*.html"))
    days = value(demo, "select count(distinct game_date) from games")
    assert len(pages) == 2 + 13 + 2 * (8 + 13 + 12 + 324) + 12 + days
    for file in pages:
        text = file.read_text(encoding="utf-8")
        assert "SIMULATED DATA" in text
        assert re.search(
            r'og:title" content="Simulated: \w.*\n.*og:description" content="SIMULATED\. \w[^"<]+">', text
        ), file
        for link in set(re.findall(r'(?:href|src)="([^"]+)"', text)):
            assert (file.parent / (unquote(urlsplit(link).path) or file.name)).is_file(), f"{link} in {file}"


def test_names_stay_text(awkward, page):
    page.goto((awkward.site / "2026" / "games.html").as_uri())
    assert {MARKUP, FORMULA} < set(column(page, "games", "umpire_name"))
    assert {MARKUP, f"'{FORMULA}"} < {row["umpire_name"] for row in download(page, "games")}
    page.select_option("[name=type]", "L")
    untracked = value(awkward, "select untracked_calls from game_scorecards where game_pk = 4")
    assert column(page, "games", "note") == ["partial, thinly tracked, postseason"]
    assert f"+{untracked} untracked" in page.inner_text("#games tbody")

    page.goto((awkward.site / "2026" / "calls.html").as_uri() + "?calls.sort=game_date")
    page.wait_for_function("MORE_ROWS.length === 2 && document.querySelector('#calls output').value !== 'Loading'")
    assert MARKUP in column(page, "calls", "umpire_name")
    assert "<I>&" in column(page, "calls", "helped")
    assert any(f"{MARKUP}</script>" in duel for duel in column(page, "calls", "pitcher_to_batter"))

    page.goto((awkward.site / "2026" / "games" / "1.html").as_uri())
    assert "<I>& \N{RIGHTWARDS ARROW}" in page.text_content("#favor svg")
    page.locator("[data-calls] .right").first.hover(force=True)
    assert f"{MARKUP}</script>" in page.inner_text("#call-details")
    assert page.title().startswith(f"Simulated: {MARKUP}")
    assert MARKUP in page.locator("svg.card text").all_text_contents()
    for file in awkward.site.rglob("*.html"):
        assert not re.search("<b>O|<i>&|<I>&", file.read_text(encoding="utf-8")), file


@pytest.mark.parametrize("width", [1280, 360])
def test_nothing_overlaps_or_is_clipped(awkward, demo, page, width):
    assert value(awkward, "select incorrect_calls from game_scorecards where game_pk = 3") >= 30
    page.set_viewport_size({"width": width, "height": 900})
    for file in [
        demo.site / "2026/teams/OWL.html",
        *awkward.site.rglob("*.html"),
        *(demo.site / "2026").glob("*.html"),
        demo.site / "2026/umpires/990001.html",
        demo.site / "umpires/990002.html",
        demo.site / "2026/challenges/OWL.html",
        demo.site / "trends.html",
    ]:
        page.goto(file.as_uri())
        page.evaluate("document.fonts.ready")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, file
        assert page.evaluate(CLASHES) == [], file


def test_a_card_says_what_is_missing(awkward, tmp_path):
    def said(game_pk):
        with database.connect(awkward) as connection:
            file = pictures.write(pictures.draw(game.load_one(connection, game_pk)), tmp_path / "card.svg")
        return " ".join(text.text or "" for text in ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}text"))

    for missing in (
        "Partial game",
        "umpire is not known",
        "untracked calls not graded",
        "League Championship",
    ):
        assert missing in said(4)
    assert "No misses" in said(2)
    assert "FAVOR Even" in said(2)
    assert "Not graded: its challenges are not known" in said(5)
    assert "%" not in said(5)
    assert MARKUP in said(1)


@pytest.mark.parametrize(
    ("x", "z", "stand", "is_strike", "gap", "said"),
    [
        (0.9, 2.5, "R", True, 0.8, "0.8 in. off the outside edge"),
        (0.9, 2.5, "L", True, 0.8, "0.8 in. off the inside edge"),
        (0.0, 1.3, "R", True, 0.95, "0.9 in. low"),
        (0.6, 3.7, "R", True, 0.01, "under 0.1 in. high"),
        (-0.75, 2.5, "L", False, -0.8, "caught 0.8 in. of the outside edge"),
        (0.0, 3.1, "L", False, -6.2, "6.2 in. into the zone"),
        (0.9, 2.5, "R", False, 0.8, "by the ruling"),
    ],
)
def test_a_miss_says_where_it_was_unless_a_ruling_contradicts_that(x, z, stand, is_strike, gap, said):
    miss = {"plate_x": x, "plate_z": z, "sz_top": 3.5, "sz_bot": 1.5, "stand": stand, "balls": 3, "strikes": 2}
    called = "ball four called strike three" if is_strike else "strike three called ball four"
    assert words.mistake(miss | {"is_called_strike": is_strike, "edge_distance_in": gap}) == f"{called}, {said}"


def test_every_zone_fits_its_chart_and_a_phone_can_read_every_card(demo, page):
    zones = query(demo, "from game_zones")
    reach = np.abs(shapely.bounds(shapely.from_wkt(zones["zone_wkt"])) - [0, 2.5, 0, 2.5])
    # The usual scale reaches 19 inches up and down.
    assert 12 * reach[:, 1::2].max() > 19.5
    page.set_viewport_size({"width": 390, "height": 844})
    for zone in zones.iloc[reach.argmax(axis=0)].itertuples():
        page.goto((demo.site / str(zone.season) / "games" / f"{zone.game_pk}.html").as_uri())
        chart, drawn = (page.locator(f"svg.card svg > {part}").first.bounding_box() for part in ("rect", ".called"))
        for start, size in (("x", "width"), ("y", "height")):
            assert chart[start] <= drawn[start] < drawn[start] + drawn[size] <= chart[start] + chart[size]
        sizes = """(all) => all.map((text) => text.getScreenCTM().a * text.getAttribute("font-size"))"""
        assert min(page.locator("svg.card text").evaluate_all(sizes)) >= 11


@pytest.mark.parametrize(("sz_top", "sz_bot"), [(3.0, 1.4), (3.9, 1.8)])
def test_a_miss_is_drawn_at_its_true_distance_from_that_batters_edge(sz_top, sz_bot):
    calls = [{"plate_x": -1, "plate_z": z, "sz_top": sz_top, "sz_bot": sz_bot} for z in (sz_top + 0.25, sz_bot + 0.25)]
    assert [zone_plot.true_offset_in(call) for call in calls] == [pytest.approx((-12, 15)), pytest.approx((-12, -9))]


def test_the_site_has_the_manuals_glossary(demo, page):
    manual = (CHECKOUT / "docs" / "glossary.md").read_text(encoding="utf-8")
    page.goto((demo.site / "2026" / "model.html").as_uri())
    terms = page.locator("#glossary + dl").evaluate("(list) => [...list.children].map((each) => each.textContent)")
    assert [
        f"| **{term}** | {meaning} |" for term, meaning in zip(terms[::2], terms[1::2], strict=True)
    ] == manual.splitlines()[4:]
