"""A season's page of challenges: the dugout card, the calculator and the boards."""

from markupsafe import Markup

from umpire_pipeline.baseball.situations import COUNTS, EXTRA_INNING
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.answers import challenging
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.grids.grid import most
from umpire_pipeline.report.site.pages import players
from umpire_pipeline.report.site.pages.coverage import Coverage

_LARGEST_LEAD = 10
_CHOICES = {
    "innings": [*((inning, words.ordinal(inning)) for inning in range(1, EXTRA_INNING)), (EXTRA_INNING, "extra")],
    "leads": [
        (lead, f"{'ahead' if lead > 0 else 'behind'} by {abs(lead)}" if lead else "tied")
        for lead in range(_LARGEST_LEAD, -_LARGEST_LEAD - 1, -1)
    ],
    "counts": [(place, f"{balls}-{strikes}") for place, (balls, strikes) in enumerate(COUNTS)],
}


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        model, teams = (
            queries.table(connection, name, folder.season) for name in ("challenge_model", "team_challenges")
        )
        coverage, boards = Coverage.of(connection, folder.season), players.challenges(connection, folder.season)
    folder.write(
        "challenges.html",
        "challenges.html",
        choices=_CHOICES,
        has_model=bool(model),
        dugout_card=challenging.dugout_card(teams),
        team_challenges=sorted(teams, key=most("net_wins_above_expected", "challenges")),
        player_challenges=boards,
        coverage=coverage,
    )


def write_break_evens(folder: SeasonFolder) -> None:
    """What the calculator looks up."""
    with queries.connect_beside_other_workers(folder.database) as connection:
        [table] = queries.rows(connection, "break_even", season=folder.season, most=_LARGEST_LEAD)
    folder.write("break-even.js", "constant.js", name="BREAK_EVEN", json=Markup(table["json"]))
