"""The commands that only read what is published."""

from datetime import date
from pathlib import Path

import click

from umpire_pipeline.builds import database
from umpire_pipeline.cli import terminal
from umpire_pipeline.cli.options import SEASON, Day
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import export as exporting
from umpire_pipeline.report.cards import finding, scouting
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .png or .svg file.")
def report(name: tuple[str, ...], output: Path | None) -> None:
    """Show an umpire's scouting report, or write it as a picture. NAME may be part of a name, or an id."""
    with database.connect_for_showing(Home.from_environment()) as connection:
        found = scouting.load(connection, " ".join(name))
    if output is None:
        terminal.show_report(found)
        return
    from umpire_pipeline.report.cards import pictures

    terminal.say(str(pictures.write(pictures.draw_report(found), output)))


@click.command()
@click.option("--umpire", help="A name, part of one, or an id.")
@click.option("--team", help="A code or a name.")
@click.option("--date", "day", type=Day(), help="YYYY-MM-DD, `today` or `yesterday`.")
@click.option("--season", type=SEASON)
def games(umpire: str | None, team: str | None, day: date | None, season: int | None) -> None:
    """Find games and their ids."""
    with database.connect_for_showing(Home.from_environment()) as connection:
        found = finding.games(connection, umpire, team, day, season)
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
