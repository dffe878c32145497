"""Writes each game's card when it ends, and posts it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from umpire_pipeline import atomic
from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.live.following import POLL_S, Look
from umpire_pipeline.live.outbox import News, Outbox, is_postable, wait_after
from umpire_pipeline.live.places import Place
from umpire_pipeline.report.cards import caption, pictures
from umpire_pipeline.report.cards.game import Game


@dataclass
class Watcher:
    cards: Cards
    outbox: Outbox
    codes: list[str] | None
    folder: Path
    sleep_s: float = 0
    """From the start of the last look to that of the next."""
    _set_back: dict[int, tuple[int, datetime]] = field(default_factory=dict)
    """For a finished game without a card yet: the tries so far, and the time of the next."""

    def look(self) -> Iterator[News]:
        """Whatever fails is tried again at a later look."""
        is_first, self.sleep_s = not self.sleep_s, POLL_S
        for work in (self._write_finished(), self.outbox.send(is_patient=not is_first)):
            try:
                yield from work
            except BadReply as error:
                yield News(f"The schedule did not come: {error}.", is_trouble=True)
            except (UmpireError, OSError) as error:
                yield News(str(error) if isinstance(error, UmpireError) else storage_failure(error), is_trouble=True)
        self.sleep_s = min(self.sleep_s, max(self.outbox.seconds_until_due(), POLL_S))

    def _write_finished(self) -> Iterator[News]:
        look, now = Look.take(self.cards.api, self.codes), calendar.now()
        owed = self.outbox.owed(look.finished, self.codes)
        lacking = [pk for pk in look.finished if pk in owed or not any(self.folder.glob(f"*-{pk}.png"))]
        self._set_back = {pk: tries for pk, tries in self._set_back.items() if pk in lacking}
        for game_pk in lacking:
            tries, next_try_at = self._set_back.get(game_pk, (0, now))
            if next_try_at <= now:
                self._set_back[game_pk] = tries + 1, now + wait_after(tries)
                yield self._card(game_pk, owed.get(game_pk, []))
        waits = [max((at - now).total_seconds(), POLL_S) for _, at in self._set_back.values()]
        self.sleep_s = min([look.seconds_until_the_next, *waits])

    def _card(self, game_pk: int, owed: list[Place]) -> News:
        try:
            game = self.cards.of_game(game_pk)
        except UmpireError as error:
            return News(str(error), is_trouble=True)
        if not is_postable(game):
            why = game.card["no_grade_reason"] or game.card["incomplete_reason"]
            return News(f"Game {game_pk} has no card for now: {why}.", is_trouble=False)
        if owed:
            self.outbox.queue(game, owed)
        picture = self._write(game)
        del self._set_back[game_pk]
        return News(f"{picture}\n{caption.of(game)}", is_trouble=False)

    def _write(self, game: Game) -> Path:
        """The picture comes last, since it shows that the game is done."""
        picture = self.folder / f"{game.file_stem}.png"
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            if not picture.exists():
                atomic.write_text(picture.with_suffix(".caption.txt"), caption.of(game) + "\n")
                atomic.write_text(picture.with_suffix(".txt"), game.alt_text + "\n")
                pictures.write(pictures.draw(game), picture)
        return picture
