"""The commands that can do without a home: each takes a game that the home lacks from MLB's feed."""

import time
from datetime import date
from pathlib import Path

import click

from umpire_pipeline.baseball import calendar
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.cli import terminal
from umpire_pipeline.cli.options import DAY_OR_MONTH, Day, DayOrMonth
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.mlb.services import Offline
from umpire_pipeline.live import today as slates
from umpire_pipeline.live.cards import Cards, club_codes
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.store.home import Home


@click.command()
@click.argument("game_pk", type=click.IntRange(0, 2**31 - 1), required=False)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .png or .svg file, or a folder.")
@click.option("--date", "dates", type=DayOrMonth(), help=f"Every game of {DAY_OR_MONTH}.")
@click.option("--team", help="With --date, only this team's games: its code or its name.")
def card(game_pk: int | None, output: Path | None, dates: Dates | None, team: str | None) -> None:
    """Show a game's scorecard, or write it as a picture."""
    if (game_pk is None) == (dates is None) or (team and dates is None):
        raise click.UsageError("Give either GAME_PK, or --date with or without --team.")
    cards = Cards(Home.from_environment())
    chosen = cards.on_dates(dates, team) if dates else [cards.of_game(game_pk or 0)]
    if output is None:
        for each in chosen:
            terminal.show_card(each)
            terminal.say()
    elif dates or output.is_dir():
        _write_several(chosen, output)
    else:
        from umpire_pipeline.report.cards import pictures

        terminal.say(str(pictures.write(pictures.draw(chosen[0]), output)))
        if not chosen[0].is_graded:
            terminal.complain(f"The game has no grade: {chosen[0].card['no_grade_reason']}.")
    if cards.problems:
        raise UmpireError("\n".join(cards.problems))


def _write_several(games: list[Game], output: Path) -> None:
    from umpire_pipeline.report.cards import pictures

    for file in pictures.write_several([game for game in games if game.is_graded], output):
        terminal.say(str(file))
    for game in (game for game in games if not game.is_graded):
        terminal.complain(
            f"Left out game {game.card['game_pk']}, {game.matchup}, which has no grade: {game.card['no_grade_reason']}."
        )


@click.command()
@click.option("--date", "day", type=Day(), default="today", help="YYYY-MM-DD, `today` or `yesterday`.")
@click.option("--team", help="A code or a name.")
def today(day: date, team: str | None) -> None:
    """The day's games: who has the plate, how he is doing, and how he did."""
    cards = Cards(Home.from_environment())
    entries = slates.slate(cards, day, club_codes([] if team is None else [team]))
    for entry in entries:
        terminal.say(entry.heading, "bold")
        for line in entry.lines:
            terminal.say(f"  {line}")
    if not entries:
        terminal.say(f"No game is scheduled{' for that team' if team else ''} on {day}.")
    if cards.problems:
        raise UmpireError("\n".join(cards.problems))


@click.command()
@click.option("--team", "teams", multiple=True, help="Only this team's games. It may be given more than once.")
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), default="cards", show_default=True)
@click.option("--once", is_flag=True, help="Look once, and exit.")
@click.option("--delay", type=click.FloatRange(0), help="Minutes to hold a post, in place of $UMPIRE_POST_DELAY.")
def watch(teams: tuple[str, ...], output: Path, once: bool, delay: float | None) -> None:
    """Write each game's card, caption and alt text when it ends. With $UMPIRE_POST_URLS set, also post it."""
    from umpire_pipeline.live.outbox import Outbox
    from umpire_pipeline.live.watching import Watcher

    cards = Cards(home := Home.from_environment())
    try:
        watching = f"Watching {cards.api.base_url}"
    except Offline as error:
        raise UmpireError(f"{error}, so no game can be watched.") from error
    watcher = Watcher(cards, Outbox.from_environment(home, delay), club_codes(teams), output)
    places = "".join(f", and to {place.name}" for place in watcher.outbox.places)
    terminal.say(f"{watching} for {', '.join(watcher.codes or ['every game'])}. Cards go to {output}{places}.")
    said_before: list[str] = []
    while True:
        started, troubles = time.monotonic(), []
        for news in watcher.look():
            if not news.is_trouble:
                terminal.say(news.text)
                continue
            troubles.append(news.text)
            # An outage is reported once.
            if news.text not in said_before:
                terminal.complain(f"{calendar.now():%H:%M} {news.text}")
        if once:
            raise SystemExit(1 if troubles else 0)
        said_before = troubles
        time.sleep(max(0, started + watcher.sleep_s - time.monotonic()))
