"""A page for each team of a season."""

from collections import defaultdict

from umpire_pipeline.report import queries
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.grids.grid import most
from umpire_pipeline.report.site.pages import players
from umpire_pipeline.report.site.pages.coverage import Coverage
from umpire_pipeline.report.words import Row


def _by_team(by_role: dict[str, list[Row]]) -> dict[str, dict[str, list[Row]]]:
    teams: dict[str, dict[str, list[Row]]] = defaultdict(lambda: {role: [] for role in by_role})
    for role, rows in by_role.items():
        for row in rows:
            teams[row["team"]][role].append(row | {"is_stint": False})
    return teams


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        coverage, cards = (
            Coverage.of(connection, folder.season),
            queries.rows(connection, "season_cards", season=folder.season),
        )
        gains = _by_team(players.gains(connection, folder.season))
        challenges = _by_team(players.challenges(connection, folder.season))
        totals, challenge_totals = (
            {row["team"]: row for row in queries.table(connection, name, folder.season)}
            for name in ("team_seasons", "team_challenges")
        )
    for code in filter(addresses.team_page, coverage.teams):
        challengers = [row for rows in challenges[code].values() for row in rows if row["challenges"]]
        folder.write(
            addresses.team_page(code),
            "team.html",
            code=code,
            cards=[card for card in cards if code in (card["home_team"], card["away_team"])],
            totals=totals.get(code),
            challenge_totals=challenge_totals.get(code),
            players=gains[code],
            challengers=sorted(challengers, key=most("net_wins_above_expected", "challenges")),
        )
