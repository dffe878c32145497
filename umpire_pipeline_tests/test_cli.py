import re
import subprocess
import sys
from datetime import date, timedelta

import pytest
from scipy.stats import percentileofscore

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import database, planning
from umpire_pipeline.report import teams, words
from umpire_pipeline.report.cards import game, ranks
from umpire_pipeline_tests.support import environment, pitches_of, play, query, store, umpire, value


@pytest.mark.parametrize("command", [["--help"], ["status"], ["build"], ["card", "9260001"]])
def test_quick_commands_import_neither_dagster_nor_pandas(demo, command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "umpire_pipeline", *command],
        env=environment(demo),
        capture_output=True,
        text=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & {"dagster", "pandas", "sklearn", "scipy"}


def test_the_terminal_card_has_the_databases_numbers(demo):
    card = query(demo, "from game_scorecards where game_pk = 9260001").iloc[0]
    shown = umpire(demo, "card", 9260001, COLUMNS="200").stdout
    favored = teams.nickname_of(card, is_home=card["home_favor"] > 0)
    for expected in (
        "SIMULATED",
        card["umpire_name"],
        f"{card['accuracy']:.1%}",
        f"{favored} +{abs(card['home_favor']):.1f} runs",
    ):
        assert expected in shown
    assert len(re.findall(r"(?m)^(Top|Bot) \d", shown)) == card["incorrect_calls"]


def test_status_lists_each_season(demo):
    done = umpire(demo, "status", "--check", COLUMNS="200")
    assert done.returncode == 0
    calls = query(
        demo,
        "select count(*) n, avg((not is_incorrect)::integer) a from called_pitches group by season order by season",
    )
    assert [line.split() for line in done.stdout.splitlines() if line[:1].isdigit()] == [
        [year, "324", f"{year}-07-16", f"{each.n:,}", f"{each.a:.1%}", rule]
        for year, rule, each in zip(("2025", "2026"), ("tolerance", "abs"), calls.itertuples(), strict=True)
    ]


@pytest.mark.parametrize("which", ["min", "max"])
def test_a_card_is_ranked_among_the_games_behind_its_fits(demo, which):
    game_pk = int(value(demo, f"select {which}(game_pk) from games"))
    cards = query(demo, f"from game_scorecards where season = (select season from games where game_pk = {game_pk})")
    own, others = cards.set_index("game_pk").loc[game_pk], cards[cards["game_date"].dt.month < 7]
    with database.connect(demo) as connection:
        card = game.load_one(connection, game_pk)
    assert card.peers.games == len(others) == 276
    assert [measure.percentile for measure in card.measures] == [
        pytest.approx(percentileofscore(others[name].dropna(), own[name], "mean") / 100, abs=0.0051)
        for name in ranks.MEASURES
    ]


def test_without_fits_of_its_own_a_card_is_ranked_among_the_shipped_games_of_its_rule(small):
    with database.connect(small) as connection:
        old, new = (game.load_one(connection, game_pk) for game_pk in (1, 3))
    assert [(each.peers.season, each.peers.games > 400) for each in (old, new)] == [(2024, True), (2026, True)]
    median = old.peers.figures["accuracy"][100]
    assert [old.peers.percentile(old.card | {"accuracy": each}, "accuracy") for each in (0.5, median, 1.0)] == [
        0,
        0.5,
        1,
    ]


def test_cards_are_written_as_pictures(demo, tmp_path):
    assert umpire(demo, "card", 9250001, "-o", tmp_path / "a card.png").returncode == 0
    assert (tmp_path / "a card.png").read_bytes().startswith(b"\x89PNG")
    assert umpire(demo, "card", 9250001, "-o", tmp_path / "card.svg").returncode == 0
    misses = value(demo, "select incorrect_calls from game_scorecards where game_pk = 9250001")
    assert (tmp_path / "card.svg").read_text().count('class="miss"') == misses


@pytest.mark.parametrize(("team", "games"), [([], 6), (["--team", "owl"], 1)])
def test_a_days_cards_come_with_alt_text(demo, tmp_path, team, games):
    assert umpire(demo, "card", "--date", "2026-04-03", "-o", tmp_path / "morning", *team).returncode == 0
    pictures = list((tmp_path / "morning").glob("2026-04-03-*.png"))
    assert len(pictures) == games
    assert all("Umpire scorecard for" in picture.with_suffix(".txt").read_text() for picture in pictures)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["card", 5], "Game 5 is not published"),
        (["card"], "either GAME_PK"),
        (["card", 9250001, "-o", "card.jpg"], "ends in .png or .svg"),
        (
            ["card", "--date", "yesterday"],
            f"No game is published on {words.long_date(calendar.now().date() - timedelta(days=1))}",
        ),
        (["card", "--date", "2026-04-03", "--team", "x' or 1=1"], 'No team is called "x\' or 1=1"'),
        (["card", "--date", "2026-04-02", "--team", "owl"], "No game of OWL"),
        (["card", "--date", "2026-04-03", "-o", "cards.jpg"], "ends in .png or .svg"),
        (["import", __file__], "simulated and real games never mix"),
        (["import", "absent.csv"], "does not exist"),
        (["update", 2014], "not in the range"),
        (["update", "--since", "2024-05-02", "--until", "2024-05-01"], "--since is after --until"),
    ],
)
def test_a_failure_names_its_cause_without_a_traceback(demo, command, message):
    done = umpire(demo, *command)
    assert done.returncode in (1, 2)
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_the_demo_refuses_a_home_of_real_games(home):
    store(home, pitches_of(play(1, "2024-04-01")))
    done = umpire(home, "demo")
    assert done.returncode == 1
    assert "home for real games" in done.stderr


def test_a_folder_that_has_a_site_of_its_own_is_not_taken_for_a_home(home):
    home.site.mkdir(parents=True)
    assert "already holds a `site` folder" in umpire(home, "demo").stderr


@pytest.mark.parametrize(
    ("today", "since", "until", "seasons"),
    [
        ("2026-02-01", None, None, [2025]),
        ("2026-06-01", None, None, [2026]),
        ("2026-06-01", "2024-09-01", "2025-04-01", [2024, 2025]),
    ],
)
def test_update_defaults_to_the_latest_season_with_games(home, today, since, until, seasons):
    days = [day and date.fromisoformat(day) for day in (today, since, until)]
    assert planning.seasons_to_update(home, *days, stored=False) == seasons
