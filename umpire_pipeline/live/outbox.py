"""Posts each finished game to each place once, whatever is killed and however many processes try.

`posts/GAME_PK/` keeps the card as it was posted, and a file for each place whose suffix says how far it got.
"""

import math
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.live import places
from umpire_pipeline.live.following import wait_after
from umpire_pipeline.live.places import Outcome, Place
from umpire_pipeline.report.cards import caption
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.store import records
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.home import Home

DELAY_VARIABLE = "UMPIRE_POST_DELAY"
# Later than this, a post is old news, and after an outage there would be a flood of them.
_GIVEN_UP_AFTER = timedelta(hours=24)
_WAITING, _SENDING, _POSTED, _UNKNOWN, _DROPPED = ".waiting", ".sending", ".posted", ".unknown", ".dropped"
_LOCK = "posts"


@dataclass(frozen=True)
class Waiting:
    due_at: datetime
    next_try_at: datetime
    refusals: int = 0
    refusal: Outcome | None = None


@dataclass(frozen=True)
class News:
    text: str
    is_trouble: bool


def doubts(home: Home) -> list[str]:
    return [_doubt(file) for file in sorted(home.posts.glob(f"*/*{_UNKNOWN}"))]


def refusals(home: Home) -> list[str]:
    waiting = {file: records.load(file, Waiting) for file in sorted(home.posts.glob(f"*/*{_WAITING}"))}
    return [_refusal(file, each.refusal) for file, each in waiting.items() if each and each.refusal]


def _refusal(file: Path, outcome: Outcome) -> str:
    return f"Game {file.parent.name} is not posted, because {file.stem} {outcome.value}. It will be tried again."


def _doubt(file: Path) -> str:
    return (
        f"Game {file.parent.name} may or may not have reached {file.stem}, so it is not sent again. "
        f"Its card and caption are in {file.parent}."
    )


@dataclass(frozen=True)
class Outbox:
    home: Home
    places: list[Place]
    delay: timedelta

    @classmethod
    def from_environment(cls, home: Home, delay_minutes: float | None = None) -> "Outbox":
        try:
            delay = timedelta(
                minutes=float(os.environ.get(DELAY_VARIABLE) or 0) if delay_minutes is None else delay_minutes
            )
            calendar.now() + delay
        except (ValueError, OverflowError) as error:
            raise UmpireError(f"The delay, from --delay or {DELAY_VARIABLE}, must be a number of minutes.") from error
        return cls(home, places.from_environment(), delay)

    def owed(self, finished: Collection[int], codes: list[str] | None) -> dict[int, list[Place]]:
        """The places that each of these games has yet to be queued for.

        A place is never owed the games that were over when it was first asked about for these clubs.
        """
        found: dict[int, list[Place]] = {}
        for place in self.places:
            start = self.home.posts / "starts" / f"{place.name}-{digest(sorted(set(codes or ())))}.json"
            with self.home.lock(_LOCK):
                if (past := records.load(start, list[int])) is None:
                    records.save(start, list[int], past := sorted(finished))
            for game_pk in finished:
                if game_pk not in past and not self._has(game_pk, place):
                    found.setdefault(game_pk, []).append(place)
        return found

    def _has(self, game_pk: int, place: Place) -> bool:
        return any((self.home.posts / str(game_pk)).glob(f"{place.name}.*"))

    def queue(self, game: Game, to: Collection[Place]) -> None:
        from umpire_pipeline.report.cards import pictures

        folder, due_at = self.home.posts / str(game.card["game_pk"]), calendar.now() + self.delay
        with self.home.lock(_LOCK):
            if not (picture := folder / "card.png").exists():
                atomic.write_text(folder / "caption.txt", caption.of(game))
                atomic.write_text(folder / "alt.txt", game.alt_text)
                with atomic.replacing_file(picture) as draft:
                    draft.write_bytes(pictures.png(game))
            for place in to:
                if not self._has(game.card["game_pk"], place):
                    records.save(folder / f"{place.name}{_WAITING}", Waiting, Waiting(due_at, due_at))

    def _waiting(self, place: Place) -> list[tuple[Path, Waiting]]:
        files = self.home.posts.glob(f"*/{place.name}{_WAITING}")
        found = [(file, records.load(file, Waiting) or Waiting(calendar.now(), calendar.now())) for file in files]
        return sorted(found, key=lambda each: each[1].due_at)

    def seconds_until_due(self) -> float:
        """A post that a killed process left behind is due to be reported."""
        if any(self.home.posts.glob(f"*/*{_SENDING}")) and self.places:
            return 0
        times = [waiting.next_try_at for place in self.places for _, waiting in self._waiting(place)]
        return max((min(times) - calendar.now()).total_seconds(), 0) if times else math.inf

    def send(self, is_patient: bool = True) -> Iterator[News]:
        """Send what is due. After a refusal a patient caller waits, longer each time."""
        if not self.places:
            return
        with self.home.lock(_LOCK):
            # Only the holder of the lock sends, so whoever was sending these has died.
            for file in sorted(self.home.posts.glob(f"*/*{_SENDING}")):
                yield News(_doubt(file.rename(file.with_suffix(_UNKNOWN))), is_trouble=True)
            for place in self.places:
                yield from self._send_to(place, is_patient)

    def _send_to(self, place: Place, is_patient: bool) -> Iterator[News]:
        for file, waiting in self._waiting(place):
            folder, now = file.parent, calendar.now()
            if now > waiting.due_at + _GIVEN_UP_AFTER:
                file.rename(file.with_suffix(_DROPPED))
                yield News(f"Game {folder.name} was due at {place.name} over a day ago, and is not posted.", True)
                continue
            if now < (waiting.next_try_at if is_patient else waiting.due_at):
                continue
            texts = [(folder / name).read_text(encoding="utf-8") for name in ("caption.txt", "alt.txt")]
            sending = file.rename(file.with_suffix(_SENDING))
            outcome = place.post(texts[0], folder / "card.png", texts[1])
            if outcome is Outcome.ARRIVED:
                sending.rename(file.with_suffix(_POSTED))
                yield News(f"Posted game {folder.name} to {place.name}.", is_trouble=False)
            elif outcome is Outcome.UNKNOWN:
                yield News(_doubt(sending.rename(file.with_suffix(_UNKNOWN))), is_trouble=True)
            else:
                again = Waiting(waiting.due_at, now + wait_after(waiting.refusals), waiting.refusals + 1, outcome)
                records.save(sending.rename(file), Waiting, again)
                yield News(_refusal(file, outcome), is_trouble=True)
                if outcome is not Outcome.REJECTED:
                    # The others would fare no better.
                    for other, its in self._waiting(place):
                        records.save(other, Waiting, replace(its, next_try_at=max(its.next_try_at, again.next_try_at)))
                    return
