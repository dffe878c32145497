"""The commands that only read what is published."""

from datetime import date
from pathlib import Path

import click

from umpire_pipeline.baseball import calendar
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.builds import database
from umpire_pipeline.cli import terminal
from umpire_pipeline.cli.options import DAY_OR_MONTH, SEASON, DayOrMonth, window
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import export as exporting
from umpire_pipeline.report.cards import finding
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted


@click.command()
@click.argument("name", nargs=-1)
@click.option("--team", help="A code or a name.")
@click.option("--challenges", is_flag=True, help="With --team: how it challenges, and its dugout card.")
@click.option("--league", is_flag=True, help="How the league's zone has changed.")
@click.option("--date", "dates", type=DayOrMonth(), help=f"With --team: {DAY_OR_MONTH}.")
@click.option("--since", type=DayOrMonth(), help="With --team: from this date or month on.")
@click.option("--until", type=DayOrMonth(), help="With --team: through this date or month.")
@click.option("--season", type=SEASON, help="With --team: this season, in place of its latest.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .png or .svg file.")
def report(
    name: tuple[str, ...],
    team: str | None,
    challenges: bool,
    league: bool,
    dates: Dates | None,
    since: Dates | None,
    until: Dates | None,
    season: int | None,
    output: Path | None,
) -> None:
    """Answer a question, in words or as a picture.

    \b
    report NAME                      an umpire's zone; NAME may be part of a name, or an id
    report NAME --team TEAM          what that means for one club
    report --team TEAM               what the missed calls did to a club
    report --team TEAM --challenges  how it challenges
    report --league                  what ABS changed
    """
    if bool(name) + challenges + league > 1 or (team is None and not (name or league)) or (league and team is not None):
        raise click.UsageError("Ask one question: NAME, NAME --team, --team, --team --challenges or --league.")
    if bool(dates) + bool(since or until) + bool(season) > 1:
        raise click.UsageError("Give only one of --date, --since and --until, or --season.")
    if ((dates or since or until) and (name or challenges or league)) or (season and (name or league)):
        raise click.UsageError(
            "Only a club's missed calls take dates. Its challenges take --season, and the other reports neither."
        )
    first, last = window(since, until)
    if first or last:
        last = last or max(calendar.game_day(), first or date.min)
        dates = Dates(first or date(last.year, 1, 1), last)
    # The templates are slow to load, and no other command that reads needs them.
    from umpire_pipeline.report.answers import asking
    from umpire_pipeline.report.cards import pictures
    from umpire_pipeline.report.drawing import templating

    with database.connect_for_showing(home := Home.from_environment()) as connection:
        if name:
            answer = asking.about_an_umpire(connection, " ".join(name), team)
        elif team is None:
            answer = asking.about_the_league(connection, home.is_simulated)
        elif challenges:
            answer = asking.about_challenges(connection, team, season, home.is_simulated)
        else:
            answer = asking.about_a_club(connection, team, season, dates)
    if output is None:
        terminal.show_answer(answer)
    else:
        terminal.say(str(pictures.write(templating.render("answer.svg", answer=answer), output)))


@click.command()
@click.option("--umpire", help="A name, part of one, or an id.")
@click.option("--team", help="A code or a name.")
@click.option("--date", "dates", type=DayOrMonth(), help=f"{DAY_OR_MONTH}.")
@click.option("--season", type=SEASON)
def games(umpire: str | None, team: str | None, dates: Dates | None, season: int | None) -> None:
    """Find games and their ids."""
    with database.connect_for_showing(Home.from_environment()) as connection:
        found = finding.games(connection, umpire, team, dates, season)
    if not found:
        raise UmpireError("No published game is like that. `umpire status` shows each season's last date.")
    terminal.show_games(found)


@click.command()
@click.argument("table")
@click.option("--season", type=SEASON, help="Only this season's rows.")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A .csv, .xlsx or .parquet file.")
def export(table: str, season: int | None, output: Path) -> None:
    """Write a table of the database as a file."""
    home = Home.from_environment()
    with database.connect_for_showing(home) as connection:
        if season and season not in (published := sorted(database.seasons(home))):
            raise UmpireError(
                f"{season} is not published. These seasons are: {', '.join(map(str, published)) or 'none'}."
            )
        rows = exporting.write(connection, table, season, output, home.is_simulated)
    terminal.say(f"{output}: {counted(rows, 'row')}{' of SIMULATED data' if home.is_simulated else ''}")
