"""The four questions: by one command, in a picture, and within two clicks of the front page."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from umpire_pipeline.baseball import clubs, dugout
from umpire_pipeline.report.answers import league
from umpire_pipeline_tests.browsing import lines, points, signed, tiles
from umpire_pipeline_tests.support import import_games, play, query, umpire, value


@pytest.fixture(
    params=[("demo", "OWL", "broadplate"), pytest.param(("real", "SEA", "eddings"), marks=pytest.mark.slow)],
    ids=lambda each: each[0],
)
def asked(request):
    """A home, one of its clubs and one of its umpires."""
    name, team, who = request.param
    return request.getfixturevalue(name), team, who


def said(home, *arguments):
    done = umpire(home, "report", *arguments, COLUMNS="300")
    assert done.returncode == 0, done.stderr
    assert ("SIMULATED" in done.stdout) == home.is_simulated
    return " ".join(done.stdout.split())


def drawn(home, tmp_path, *arguments):
    assert umpire(home, "report", *arguments, "-o", tmp_path / "answer.svg").returncode == 0
    texts = ElementTree.parse(tmp_path / "answer.svg").iter("{http://www.w3.org/2000/svg}text")
    return " ".join(text.text or "" for text in texts)


def assert_all_show_the_page(page, *texts):
    """Its finding, its tiles and its lines are those of the terminal and of the picture."""
    rows = page.locator(".lines tbody tr").evaluate_all(
        "(rows) => rows.map((row) => row.cells[0].firstChild.textContent.trim())"
    )
    details = page.locator(".lines small").all_text_contents()
    for text in texts:
        for part in (
            page.inner_text("#finding"),
            *(each for tile in tiles(page).values() for each in tile),
            *rows,
            *details,
        ):
            assert part in text


def to_the_club(page, home, team):
    page.goto((home.site / "index.html").as_uri())
    page.locator("#clubs").get_by_role("link", name=clubs.nickname(team, 2026) or team, exact=True).click()


def stood(home, first, last):
    """Each miss that stood, once for each team."""
    return query(
        home,
        f"""select *, (team = home_team) = (is_called_strike = (inning_topbot = 'Top')) as helped,
            if(helped, 1, -1) * call_value as runs, if(helped, 1, -1) * call_value_wins as wins,
            (team = home_team) = (inning_topbot = 'Bot') as is_batting
        from called_pitches join games using (season, game_pk, game_date), unnest([home_team, away_team]) as side(team)
        where is_incorrect and is_overturned is not true and is_complete
            and game_date between '{first}' and '{last}'""",
    )


@pytest.mark.parametrize("dates", [None, ("2026-06-01", "2026-06-30"), ("2026-05-27", "2026-06-08")])
def test_are_we_getting_squeezed(asked, page, tmp_path, dates):
    home, team, _ = asked
    to_the_club(page, home, team)
    options = []
    if dates and dates[0].endswith("01"):
        options = ["--date", "2026-06"]
        page.select_option("[name=month]", "2026-06")
    elif dates:
        options = ["--since", dates[0], "--until", dates[1]]
        page.fill("#games [name=from]", dates[0])
        page.fill("#club [name=to]", dates[1])
    first, last = dates or ("2026-01-01", "2026-12-31")
    everyone = stood(home, first, last)
    own, net = everyone[everyone["team"] == team], everyone.groupby("team")["runs"].sum()
    games = value(
        home,
        f"""select count(*) from games
        where '{team}' in (home_team, away_team) and game_date between '{first}' and '{last}'""",
    )
    expect(page.locator("#basis")).to_contain_text(re.compile(f"^{games} games from"))
    expect(page.locator("#games output")).to_contain_text(re.compile(f"^{games} of"))

    shown, chance = tiles(page), 1.644854 * (own["runs"] ** 2).sum() ** 0.5
    assert shown["Misses"] == (f"{(~own['helped']).sum()} against", f"{own['helped'].sum()} for")
    assert shown["Net runs"] == (signed(net[team]), f"chance gives up to {chance:.1f} either way")
    assert shown["Net wins"][0] == signed(own["wins"].sum(), 2)
    assert re.fullmatch(rf"{net.rank(ascending=False)[team]:.0f}\w\w of {len(net)}", shown["Rank"][0])
    assert ("one time in ten" in page.inner_text("#finding")) == (abs(net[team]) > chance)
    for figure, who in zip(page.locator("#picture figure").all(), ("Batters", "Pitchers"), strict=True):
        helped = own[own["is_batting"] == (who == "Batters")]["helped"]
        assert figure.locator("figcaption").inner_text() == f"{who}: {(~helped).sum()} against, {helped.sum()} for"
        assert figure.locator("[data-game]:not(.hidden) use").count() == len(helped)
    worst = own[~own["helped"] & ~own["is_lob"]]["call_value_wins"].nlargest(5)
    assert [line[2].split(" point")[0] for line in lines(page, "Worst calls")] == list(map(points, worst))
    assert_all_show_the_page(
        page, said(home, "--team", team, *options), drawn(home, tmp_path, "--team", team, *options)
    )

    page.select_option("[name=month]", "")
    season = query(home, f"from team_seasons where season = 2026 and team = '{team}'").iloc[0]
    expect(page.locator("#figures")).to_contain_text(f"{season['misses_against']} against{season['misses_for']} for")
    assert tiles(page)["Net runs"] == (
        signed(season["net_runs"]),
        f"chance gives up to {season['chance_net_runs']:.1f} either way",
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("season", "finding"),
    [(2024, r"cost the Mariners a net 1\.7 runs\. The ones against them were fewer"), (2017, r"a net \d+ calls")],
)
def test_seattle_in_june_with_runners_and_without(real, page, season, finding):
    page.goto((real.site / str(season) / "teams" / "SEA.html").as_uri())
    page.select_option("[name=month]", f"{season}-06")
    expect(page.locator("#basis")).to_contain_text("from June 1")
    assert re.search(finding, page.inner_text("#finding"))
    assert (tiles(page)["Misses"] == ("115 against", "131 for"), "Net wins" in tiles(page)) == (season == 2024,) * 2
    assert_all_show_the_page(page, text := said(real, "--team", "Mariners", "--date", f"{season}-06"))
    notes = page.inner_text("#notes")
    assert re.match(r"\d+ games", notes)
    assert text.endswith(notes)


@pytest.mark.slow
def test_dates_that_mostly_lack_runners_are_judged_in_calls_and_their_calls_have_years(real):
    own = stood(real, "2017-06-01", "2024-06-30").query("team == 'SEA'")
    text = said(real, "--team", "SEA", "--since", "2017-06", "--until", "2024-06")
    assert f"gave the Mariners a net {2 * own['helped'].sum() - len(own)} calls" in text
    assert not re.search("Net (runs|wins)", text)
    assert len(re.findall(r", 2024 (?:vs\.|at) ", text)) == 5


def test_a_club_keeps_its_games_across_a_move_and_says_which_it_leaves_out(home):
    games = [play(1, "2024-06-13"), play(2, "2025-06-13"), play(3, "2025-10-08", game_type="D"), play(4, "2025-06-15")]
    games[3].pitches[:] = games[3].pitches[:90]
    for game in games:
        for pitch in game.pitches:
            pitch |= {"home_team": "OAK", "away_team": "SEA"}
    import_games(home, games)
    runs = value(home, "select sum(home_favor) from game_scorecards where game_pk < 4")
    text = said(home, "--team", "A's", "--since", "2024-06", "--until", "2025-10")
    assert "3 games from June 13, 2024 to October 8, 2025" in text
    assert f"Net runs {signed(runs)} " in text
    assert text.endswith("1 game left out as partial or not graded.")
    assert "2 games from June 13 to October 8, 2025" in said(home, "--team", "OAK")
    assert "Oakland" not in said(home, "--team", "ATH", "--season", 2024)


def test_how_should_we_challenge(asked, page, tmp_path):
    home, team, _ = asked
    to_the_club(page, home, team)
    page.get_by_role("link", name="How should we challenge?").click()
    calls = query(
        home,
        f"""from called_pitches join games using (season, game_pk) where in_season_totals and season = 2026
        and '{team}' = if(is_called_strike = (inning_topbot = 'Top'), away_team, home_team)""",
    )
    made, misses = calls.dropna(subset="challenger"), calls[calls["is_incorrect"].eq(True).fillna(False)]
    won, shown = made[made["is_overturned"]], tiles(page)
    recovered, by_rule = (
        won["call_value_wins"].sum(),
        (misses["rule_challenge_probability"] * misses["call_value_wins"]).sum(),
    )
    assert shown["Challenges won"][0] == f"{len(won)} of {len(made)}"
    assert shown["Wins recovered"] == (f"{recovered:.2f}", f"the rule would get {by_rule:.2f}")
    left = round(by_rule, 2) - round(recovered, 2)
    assert f"left {f'{left:.2f}' if left > 0 else 'no'} wins on the table" in page.inner_text("#finding")
    assert f"would make {calls['rule_challenge_probability'].sum():.0f} " in page.inner_text("#finding")
    failures = made[~made["is_overturned"]].groupby("game_pk").size()
    assert shown["Ran out"][0] == f"{(failures >= 2).sum()} of {calls['game_pk'].nunique()} games"
    assert shown["Misses with none left"][0] == str(len(misses.query("challenges_left == 0 and challenger.isna()")))

    players = query(home, f"from player_team_challenges where season = 2026 and team = '{team}'").set_index(
        ["player_name", "role"]
    )
    listed = lines(page, "Who challenges")
    assert len(listed) >= 5
    for name, detail, *figures in listed:
        player = players.loc[name, detail.split(",")[0]]
        assert figures == [f"{player[column]:.0f}" for column in ("challenges", "rule_challenges", "overturned_calls")]
        assert "too little" not in detail or player["challenges"] < player["rule_challenges"] - 1.5
        assert "too much" not in detail or player["challenges"] > player["rule_challenges"] + 1.5
    let_go = misses.query("can_challenge and challenger.isna() and not is_lob")
    best = let_go.loc[(let_go["rule_challenge_probability"] * let_go["call_value_wins"]).nlargest(5).index]
    links = page.locator("#best-chances-passed-up a").evaluate_all(
        "(links) => links.map((link) => link.href.split('/').pop())"
    )
    assert sorted(links) == sorted(f"{call.game_pk}.html?call={call.call_number}" for call in best.itertuples())

    kept = value(home, "select sum(card_wins_recovered) / sum(rule_wins_recovered) from team_challenges")
    assert 0.8 < kept < 1
    assert f"this card recover {kept:.0%} of the wins" in page.inner_text("#dugout-card")
    options = ("--team", team, "--challenges")
    assert_all_show_the_page(page, said(home, *options), drawn(home, tmp_path, *options))


@pytest.mark.parametrize("name", ["challenges.html", "challenges/OWL.html"])
def test_the_dugout_card_prints_alone_on_one_page(demo, page, name):
    page.goto((demo.site / "2026" / name).as_uri())
    page.evaluate("window.print = () => {}; 0")
    page.get_by_role("button", name="Print the card").click()
    page.emulate_media(media="print")
    assert page.locator("h1:visible, h2:visible").all_inner_texts() == ["Dugout card"]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_the_dugout_card_is_replayed_as_it_reads():
    situations = [
        ((1, 0, 0, "1--"), "No reason"),
        ((6, 2, 1, "---"), "No reason"),
        ((1, 3, 0, "---"), "One reason"),
        ((1, 0, 0, "--3"), "One reason"),
        ((7, 1, 1, "1--"), "One reason"),
        ((2, 1, 2, "12-"), "Two reasons or more"),
        ((8, 0, 2, "123"), "Two reasons or more"),
        ((1, 3, 2, "---"), "Full count, or the ninth inning on"),
        ((10, 0, 0, "-2-"), "Full count, or the ninth inning on"),
    ]
    calls = pd.DataFrame([each for each, _ in situations], columns=["inning_of_nine", "balls", "strikes", "bases"])
    rules = {rule.when: [rule.with_one, rule.with_two] for rule in dugout.RULES}
    assert dugout.confidence_needed(calls).tolist() == [rules[when] for _, when in situations]


def test_what_does_tonights_umpire_mean_for_us(asked, page, tmp_path):
    home, team, who = asked
    to_the_club(page, home, team)
    page.locator(".names").get_by_role("link", name=who).click()
    expect(page.locator("#for-club section")).to_have_count(2)
    his = f"(from umpire_seasons where season = 2026 and umpire_name ilike '%{who}')"
    effects = query(
        home,
        f"""select role, player_name, sum(edge_strikes_per_inch * shift_in) / any_value(player.games) as strikes
        from player_edges join umpire_tendencies using (season, stand, edge)
        semi join {his} using (season, umpire_id)
        join player_team_seasons as player using (season, role, player_id, team)
        where team = '{team}' and player.games >= 3 group by role, player_id, player_name order by abs(strikes) desc""",
    )
    for role in ("pitcher", "batter"):
        most = effects[effects["role"] == role].head(4)
        assert [[line[0], line[2]] for line in lines(page, f"{role}s, 2026")] == [
            [each.player_name, signed(each.strikes)] for each in most.itertuples()
        ]

    finding = page.inner_text("#finding")
    assert 1 <= len(re.findall(r"\.(?: [A-Z]|$)", finding)) <= 3
    assert f"{signed(value(home, f'select extra_strikes_per_game from {his}'))} called strikes a game" in finding
    games = query(
        home, f"from game_scorecards semi join {his} using (season, umpire_id) order by accuracy_above_expected"
    )
    assert [lines(page, "Best and worst")[place][2:] for place in (-1, 0)] == [
        [f"{game.accuracy:.1%}", signed(100 * game.accuracy_above_expected)]
        for game in games.iloc[[0, -1]].itertuples()
    ]
    assert_all_show_the_page(page, said(home, who, "--team", team), drawn(home, tmp_path, who, "--team", team))
    page.select_option("main [name=team]", "")
    expect(page.locator("#for-club section")).to_have_count(0)


def test_the_players_inches_add_up_to_the_leagues(demo):
    """An umpire's edges on everyone's pitches come to his extra strikes."""
    found = query(
        demo,
        """select role, any_value(extra_strikes_per_game) as published,
            sum(edge_strikes_per_inch * shift_in) / (select count(*) from games where season = 2026) as summed
        from player_edges join umpire_tendencies using (season, stand, edge)
        join umpire_seasons using (season, umpire_id)
        where season = 2026 group by role, umpire_id""",
    )
    assert found["published"].abs().max() > 3
    assert found["summed"].to_numpy() == pytest.approx(found["published"], abs=0.15)


@pytest.mark.slow
def test_what_did_abs_change(real, page, tmp_path):
    page.goto((real.site / "index.html").as_uri())
    page.get_by_role("link", name="What did ABS change?").click()
    before, after = query(real, "from league_months where month = 6 and season >= 2024 order by season").to_dict(
        "records"
    )
    assert f"{1 - after['zone_area_sqin'] / before['zone_area_sqin']:.0%} smaller than in June 2024" in page.inner_text(
        "#finding"
    )
    for label, column, places in (
        ("Area, sq. in.", "area_sqin", 0),
        ("Width, in.", "width_in", 1),
        ("Top, in.", "top_in", 1),
        ("Bottom, in.", "bottom_in", 1),
    ):
        assert tiles(page)[label] == (
            f"{after[f'zone_{column}']:.{places}f}",
            f"June 2024: {before[f'zone_{column}']:.{places}f}",
        )
    widths = page.locator(".zone-map path[transform]").evaluate_all(
        "(all) => all.map((each) => 12 * each.getBBox().width)"
    )
    assert widths == pytest.approx([after["zone_width_in"], before["zone_width_in"]], abs=0.5)
    assert page.locator("#months tbody tr").count() == value(real, "select count(*) from league_months")
    assert_all_show_the_page(page, said(real, "--league"), drawn(real, tmp_path, "--league"))


def test_trends_compare_like_months_across_the_rule_and_claim_nothing_without_them(demo, small):
    def month(season, number, area, calls=50_000):
        figures = {"zone_area_sqin": area, "zone_width_in": 22.0, "zone_top_in": 41.0, "zone_bottom_in": area / 30}
        outline = {"zone_wkt": "POLYGON ((-1 1.5, 1 1.5, 1 3.5, -1 1.5))", "challenges": None}
        return {"season": season, "month": number, "games": 300, "called_pitches": calls} | figures | outline

    months = [
        month(2024, 4, 400),
        month(2025, 4, 500),
        month(2025, 5, 510),
        month(2026, 4, 300),
        month(2027, 4, 450),
        month(2027, 5, 9, 6000),
    ]
    assert league.answer(months, is_simulated=False).finding == [
        "Umpires' zone in April 2027 was 10% smaller than in April 2025.",
        "It was as wide, with the top the same and the bottom 1.7 in. lower.",
    ]
    assert "No other season has one to set against it" in said(demo, "--league")
    assert "No month has enough calls" in said(small, "--league")


def test_the_front_page_tells_the_days_story_and_steps_from_day_to_day(asked, page):
    home, *_ = asked
    page.goto((home.site / "index.html").as_uri())
    days = query(home, "select distinct game_date::varchar as day from games order by 1 desc limit 3")["day"]
    for day in days:
        games = query(home, f"from game_scorecards where game_date = '{day}' order by accuracy_above_expected")
        call = query(
            home,
            f"""from called_pitches where game_date = '{day}' and is_incorrect and is_overturned is not true
            order by call_value_wins desc""",
        ).iloc[0]
        assert f" {points(call['call_value_wins'])} points of win probability" in page.inner_text("h1")
        assert page.get_attribute("#call-of-the-day", "href").endswith(
            f"{call['game_pk']}.html?call={call['call_number']}"
        )
        for which, game in zip(("worst", "best"), games.iloc[[0, -1]].itertuples(), strict=True):
            assert f"{game.umpire_name} Missed {game.incorrect_calls} of {game.called_pitches}" in " ".join(
                page.inner_text(f"#{which}-game").split()
            )
        assert (page.locator(".games li").count(), page.locator("[rel=next]").count()) == (len(games), day != days[0])
        page.click("[rel=prev]")
    page.click("[rel=next]")
    page.wait_for_url(f"**/days/{days.iloc[-1]}.html")


@pytest.mark.slow
def test_no_day_leads_with_doubtful_data_or_hides_what_it_leaves_out(real):
    pages = {file.stem: file.read_text(encoding="utf-8") for file in real.site.glob("*/days/*.html")}
    assert not [day for day, text in pages.items() if "may be bad data" in text]
    left_out = value(
        real,
        "select count(*) from game_scorecards"
        " where game_date = '2024-07-02' and (has_provisional_zones or is_thinly_tracked)",
    )
    assert f"Not counting {left_out} games with provisional zones or thin tracking" in pages["2024-07-02"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Ask one question"),
        ("--challenges", "Ask one question"),
        ("nell --team OWL --challenges", "Ask one question"),
        ("--team OWL --challenges --date 2026-06", "missed calls take dates"),
        ("--team OWL --date 2026-06 --season 2026", "only one of"),
        ("--team OWL --date 2026-13", "a month as YYYY-MM"),
        ("--team OWL --since 2026-06 --until 2026-05", "--since is after --until"),
        ("--team OWL --date 2026-02", "no complete, graded game from February 1 to February 28, 2026"),
        ("--team OWL --season 2019", "Try 2025 and 2026"),
        ("--team OWL --challenges --season 2025", "could not be challenged in 2025"),
        ("mariners", "give it with --team"),
        ("nell --team Expos", 'No team is called "Expos"'),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(demo, arguments, message):
    done = umpire(demo, "report", *arguments.split())
    assert (done.returncode > 0, message in done.stderr, "Traceback" in done.stderr) == (True, True, False)


def test_games_and_cards_take_a_month(demo, tmp_path):
    wanted = query(
        demo, "from games where 'OWL' in (home_team, away_team) and strftime(game_date, '%Y-%m') = '2025-05'"
    )
    listed, cards = (
        umpire(demo, command, "--team", "OWL", "--date", "2025-05").stdout for command in ("games", "card")
    )
    assert sorted(map(int, re.findall(r"(?m)^ *(\d+)  2025", listed))) == sorted(wanted["game_pk"]) != []
    assert sorted(map(int, re.findall(r"\(game (\d+)\)", cards))) == sorted(wanted["game_pk"])
