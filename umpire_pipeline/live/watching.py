"""Writes each game's card when it ends, and posts it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.live.following import POLL_S, Look, Retries
from umpire_pipeline.live.outbox import News, Outbox
from umpire_pipeline.live.places import Place
from umpire_pipeline.report.cards import caption, pictures
from umpire_pipeline.report.cards.game import Game

_CAPTION = ".caption.txt"


@dataclass
class Watcher:
    cards: Cards
    outbox: Outbox
    codes: list[str] | None
    folder: Path
    sleep_s: float = 0
    """From the start of the last look to that of the next."""
    _retries: Retries = field(default_factory=Retries)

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
        look = Look.take(self.cards.api, self.codes)
        owed = self.outbox.owed(look.finished, self.codes)
        lacking = [pk for pk in look.finished if pk in owed or not any(self.folder.glob(f"*-{pk}{_CAPTION}"))]
        for game_pk in self._retries.due(lacking):
            yield self._card(game_pk, owed.get(game_pk, []))
        self.sleep_s = self._retries.sleep_s(look)

    def _card(self, game_pk: int, owed: list[Place]) -> News:
        try:
            game = self.cards.of_game(game_pk)
        except UmpireError as error:
            return News(str(error), is_trouble=True)
        if why := game.why_unfit_to_post:
            return News(f"Game {game_pk} has no card for now: {why}.", is_trouble=False)
        if owed:
            self.outbox.queue(game, owed)
        picture = self._write(game)
        del self._retries.by_game[game_pk]
        return News(f"{picture}\n{caption.of(game)}", is_trouble=False)

    def _write(self, game: Game) -> Path:
        """The caption comes last, and shows that the game is done. A picture alone may be one from during the game."""
        picture = self.folder / f"{game.file_stem}.png"
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            if not picture.with_suffix(_CAPTION).exists():
                pictures.write_several([game], picture)
                atomic.write_text(picture.with_suffix(_CAPTION), caption.of(game) + "\n")
        return picture
