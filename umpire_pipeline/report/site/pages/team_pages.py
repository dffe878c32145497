"""Each team's pages of a season."""

from collections import defaultdict

from umpire_pipeline.baseball import clubs
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.report import queries, teams
from umpire_pipeline.report.answers import challenging, club
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import call_lists, players
from umpire_pipeline.report.site.pages.coverage import Coverage
from umpire_pipeline.report.words import Row

# What static/club.js needs of each game.
_FOR_CHOSEN_DATES = (
    *("game_pk", "game_date", "home_team", "away_team", "is_counted", "has_provisional_zones"),
    *("misses_for", "misses_against", "runs", "wins", "squared_runs"),
)


def _by_team(by_role: dict[str, list[Row]]) -> dict[str, dict[str, list[Row]]]:
    by_team: dict[str, dict[str, list[Row]]] = defaultdict(lambda: {role: [] for role in by_role})
    for role, rows in by_role.items():
        for row in rows:
            by_team[row["team"]][role].append(row | {"is_stint": False})
    return by_team


def write(folder: SeasonFolder) -> None:
    season, dates = folder.season, Dates.of_season(folder.season)
    with queries.connect_beside_other_workers(folder.database) as connection:
        coverage, cards = Coverage.of(connection, season), queries.rows(connection, "season_cards", season=season)
        gains, games = _by_team(players.gains(connection, season)), club.games(connection, dates)
        answers = club.load(connection, games)
        challenges = challenging.load(connection, season, folder.is_simulated)
        umpires = queries.table(connection, "umpire_seasons", season)
    by_surname = sorted(umpires, key=lambda row: (teams.umpire_of(row).split()[-1], row["umpire_id"]))
    for code in filter(addresses.team_page, coverage.teams):
        its_cards = [card for card in cards if code in (card["home_team"], card["away_team"])]
        folder.write(
            addresses.team_page(code),
            "team.html",
            code=code,
            club=clubs.club_of(code),
            name=clubs.full_name(code, season),
            answer=answers.get(clubs.club_of(code)),
            has_challenges=code in challenges,
            months=sorted({card["game_date"].replace(day=1) for card in its_cards}),
            misses=list(map(call_lists.script_of, folder.months)),
            cards=its_cards,
            players=gains[code],
            umpires=by_surname,
        )
        if code in challenges:
            folder.write(addresses.challenges_page(code), "club_challenges.html", code=code, answer=challenges[code])
    between_teams = [game for game in games if game["home_team"] and game["away_team"]]
    folder.write(
        "club-games.js",
        "constant.js",
        name="CLUB_GAMES",
        json=templating.as_json({name: [game[name] for game in between_teams] for name in _FOR_CHOSEN_DATES}),
    )
