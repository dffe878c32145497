"""The answers that span seasons: each umpire's scouting report, and the league's trends."""

from dataclasses import replace

from umpire_pipeline.report import queries
from umpire_pipeline.report.answers import league, rosters, scouting, umpire
from umpire_pipeline.report.answers.answer import Section
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder


def write_scouting_reports(folder: SeasonFolder, seasons: list[int]) -> None:
    """Each stands among the pages of the umpire's latest season."""
    with queries.connect_beside_other_workers(folder.database) as connection:
        reports, games = scouting.load(connection, seasons), umpire.extreme_games(connection, seasons)
        clubs = dict(sorted(rosters.load(connection, seasons).items(), key=lambda club: club[1].name))
    for umpire_id, report in reports.items():
        shifts = rosters.shifts_of(report)
        for_clubs = {code: list(map(_as_data, roster.sections(shifts))) for code, roster in clubs.items()}
        replace(folder, season=report.latest["season"]).write(
            f"../{addresses.umpire_page(report.latest)}",
            "scouting.html",
            report=report,
            answer=umpire.answer(report, games[umpire_id]),
            clubs=clubs,
            for_clubs=templating.as_json(for_clubs),
        )


def _as_data(section: Section) -> list[object]:
    """As static/scouting.js reads it."""
    lines = [(line.label, line.detail, line.figures) for line in section.lines]
    return [section.heading, section.sentences, section.columns, lines]


def write_trends(folder: SeasonFolder, seasons: list[int]) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        months = league.months(connection, seasons)
    named = [
        month | {"name": league.name_of(month), "when": f"{month['season']}-{month['month']:02}"} for month in months
    ]
    answer = league.answer(months, folder.is_simulated)
    replace(folder, season=seasons[0]).write("../trends.html", "trends.html", answer=answer, months=named[::-1])
