"""The commands that only read what is published."""

from datetime import date
from pathlib import Path

import click

from umpire_pipeline.builds import database
from umpire_pipeline.cli import terminal
from umpire_pipeline.cli.options import SEASON, Day
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import export as exporting
from umpire_pipeline.report.cards import finding, game, scouting
from umpire_pipeline.store.engine import Connection
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted, some


def _connect(home: Home) -> Connection:
    if seasons := database.seasons_lacking_columns(home):
        raise UmpireError(
            f"Another release published {some(seasons)}, without figures that are shown today. Run `umpire build`."
        )
    return database.connect(home)


@click.command()
@click.argument("game_pk", type=click.IntRange(0, 2**31), required=False)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A .png or .svg file; with --date, also a folder."
)
@click.option("--date", "day", type=Day(), help="Every game of a day: YYYY-MM-DD, or `yesterday`.")
@click.option("--team", help="With --date, only this team's games: its code or its name.")
def card(game_pk: int | None, output: Path | None, day: date | None, team: str | None) -> None:
    """Show a game's scorecard, or write it as a picture."""
    if (game_pk is None) == (day is None) or (team and day is None):
        raise click.UsageError("Give either GAME_PK, or --date with or without --team.")
    with _connect(Home.from_environment()) as connection:
        chosen = finding.load_day(connection, day, team) if day else [game.load_one(connection, game_pk or 0)]
    if output is None:
        for each in chosen:
            terminal.show_card(each)
            terminal.say()
        return
    from umpire_pipeline.report.cards import pictures

    for file in pictures.write_day(chosen, output) if day else [pictures.write(pictures.draw(chosen[0]), output)]:
        terminal.say(str(file))


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .png or .svg file.")
def report(name: tuple[str, ...], output: Path | None) -> None:
    """Show an umpire's scouting report, or write it as a picture. NAME may be part of a name, or an id."""
    with _connect(Home.from_environment()) as connection:
        found = scouting.load(connection, " ".join(name))
    if output is None:
        terminal.show_report(found)
        return
    from umpire_pipeline.report.cards import pictures

    terminal.say(str(pictures.write(pictures.draw_report(found), output)))


@click.command()
@click.option("--umpire", help="A name, part of one, or an id.")
@click.option("--team", help="A code or a name.")
@click.option("--date", "day", type=Day(), help="YYYY-MM-DD, or `yesterday`.")
@click.option("--season", type=SEASON)
def games(umpire: str | None, team: str | None, day: date | None, season: int | None) -> None:
    """Find games and their ids."""
    with _connect(Home.from_environment()) as connection:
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
    with _connect(home) as connection:
        if season and season not in (published := sorted(database.seasons(home))):
            raise UmpireError(
                f"{season} is not published. These seasons are: {', '.join(map(str, published)) or 'none'}."
            )
        rows = exporting.write(connection, table, season, output, home.is_simulated)
    terminal.say(f"{output}: {counted(rows, 'row')}{' of SIMULATED data' if home.is_simulated else ''}")
