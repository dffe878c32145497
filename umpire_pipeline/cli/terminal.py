"""What the commands print. Text from users' files is never read as markup."""

import logging
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.status import Status
from rich.table import Column, Table
from rich.text import Text

from umpire_pipeline.ingest.raw.ledger import Entry
from umpire_pipeline.progress import log
from umpire_pipeline.report import teams, words
from umpire_pipeline.report.answers.answer import Answer
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.wording import counted

out = Console(markup=False, highlight=False, emoji=False)
_messages = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(text: str = "", style: str = "") -> None:
    out.print(*map(words.printable, text.split("\n")), sep="\n", style=style, soft_wrap=True)


def complain(text: str) -> None:
    _messages.print(*map(words.printable, text.split("\n")), sep="\n", style="red", soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    """On a terminal, one live line. Elsewhere, and for warnings, a line a message."""
    # During a run Dagster points this process's stderr at a file, so progress goes to a copy of the real one.
    with os.fdopen(os.dup(sys.stderr.fileno()), "w", encoding=sys.stderr.encoding, errors="replace") as stderr:
        console = Console(markup=False, highlight=False, emoji=False, file=stderr)
        with console.status("Starting") as live:
            log.setLevel(logging.INFO)
            log.addHandler(handler := _Progress(console, live))
            try:
                yield
            finally:
                log.removeHandler(handler)


class _Progress(logging.Handler):
    def __init__(self, console: Console, live: Status) -> None:
        super().__init__()
        self.console, self.live = console, live

    def emit(self, record: logging.LogRecord) -> None:
        if self.console.is_terminal and record.levelno < logging.WARNING:
            self.live.update(Text(record.getMessage()))
        else:
            self.console.print(words.printable(record.getMessage()), soft_wrap=True)


def _table(headings: Collection[str], rows: list[list[str]]) -> None:
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(words.printable, row))
    out.print(table)


def show_seasons(seasons: list[dict[str, Any]], notes: list[dict[str, Any]], is_simulated: bool) -> None:
    if is_simulated:
        say(words.SIMULATED, "bold yellow")
    rows = [
        [
            str(row["season"]),
            f"{row['games']:,}",
            str(row["last_date"]),
            f"{row['calls']:,}",
            words.percent(row["accuracy"]),
            row["zone_rule"],
        ]
        for row in seasons
    ]
    if rows:
        _table(("season", "games", "last date", "calls", "accuracy", "zone rule"), rows)
    for note in sorted(notes, key=lambda note: note["season"]):
        say(f"{note['season']}: {counted(note['how_many'], note['what'].removesuffix('s'))} {note['why']}")


def show_entries(entries: list[Entry], sizes: dict[int, tuple[int | None, int]], is_simulated: bool) -> None:
    """One line each, however long its source's name, so that it can be searched."""
    if is_simulated:
        say(words.SIMULATED, "bold yellow")
    say(f"{'id':>5}  {'stored':<16}  {'holds':<10}  {'games':>6}  {'rows':>9}  source", "bold")
    for entry in entries:
        games, rows = sizes.get(entry.note.id, (None, 0))
        size = f"{'damaged':>17}" if entry.is_damaged else f"{'' if games is None else f'{games:,}':>6}  {rows:>9,}"
        when = f"{entry.note.stored_at.astimezone():%Y-%m-%d %H:%M}"
        say(f"{entry.note.id:>5}  {when}  {entry.found.holds:<10}  {size}  {words.printable(entry.note.source)}")


def show_games(cards: list[words.Row]) -> None:
    """One line each, however narrow the terminal, so that it can be searched."""
    if cards[0]["is_simulated"]:
        say(words.SIMULATED, "bold yellow")
    say(f"{'game':>7}  {'date':<10}  {'teams':<17}  {'umpire':<20}  {'accuracy':>8}  favor", "bold")
    for card in cards:
        favor = ", ".join(filter(None, (teams.favor_of(card), teams.doubt_of_favor(card))))
        remarks = "; ".join(filter(None, (favor, card["note"], teams.which_game(card))))
        line = (
            f"{card['game_pk']:>7}  {card['game_date']}  {teams.matchup_of(card):<17}  {teams.umpire_of(card):<20}  "
            f"{words.percent(card['accuracy']):>8}  {remarks}"
        )
        say(words.printable(line))


def show_card(game: Game) -> None:
    if game.card["is_simulated"]:
        say(words.SIMULATED, "bold yellow")
    say(game.umpire, "bold")
    say(f"{game.matchup}, {game.occasion} (game {game.card['game_pk']})")
    say()
    for measure in game.measures:
        say(f"{measure.label:<24}{measure.value:>7}  {'; '.join(filter(None, (measure.detail, measure.standing)))}")
    say(f"{'Favor':<24}{game.favor}")
    for line in game.favor_details:
        say(f"{'':<24}{line}")
    if game.challenge_summary:
        say(f"{'Challenges':<24}{game.challenge_summary}")
    if game.misses:
        say()
        rows = [
            [
                words.inning(miss),
                teams.situation_at(miss),
                teams.story(miss),
                words.win_points(miss["call_value_wins"]),
                words.runs(miss["call_value"]),
                teams.helped_by(miss),
            ]
            for miss in game.misses
        ]
        _table(("inning", "situation", "missed call", "win prob., points", "runs", "helped"), rows)
    for note in game.caveats:
        say(note)


def show_answer(answer: Answer) -> None:
    if answer.is_simulated:
        say(words.SIMULATED, "bold yellow")
    say(f"{answer.title} ({answer.basis})", "bold")
    out.print(words.printable(" ".join(answer.finding)))
    if answer.figures:
        say()
    for figure in answer.figures:
        say(f"{figure.label:<22}{figure.value:>15}  {figure.detail}")
    for section in answer.sections:
        say()
        say(section.heading, "bold")
        for sentence in section.sentences:
            out.print(words.printable(sentence))
        if section.lines:
            figures = (Column(name, justify="right", no_wrap=True) for name in section.columns)
            table = Table("", *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for line in section.lines:
                label = Text(words.printable(line.label))
                table.add_row(
                    label.append(f"\n{words.printable(line.detail)}" if line.detail else "", "dim"), *line.figures
                )
            out.print(table)
        if section.afterword:
            out.print(section.afterword)
    for note in answer.notes:
        say(note, "dim")
