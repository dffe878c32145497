"""One look at the schedule, as `umpire watch` and the sensor both take it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from umpire_pipeline.baseball import calendar
from umpire_pipeline.ingest.mlb import listings
from umpire_pipeline.ingest.mlb.http import Service
from umpire_pipeline.ingest.mlb.listings import Listing

POLL_S = 30.0
# The schedule can change at any time, as when a game is moved up ahead of rain.
_LONGEST_SLEEP_S = 3600.0
_LONGEST_WAIT = timedelta(minutes=30)


@dataclass(frozen=True)
class Look:
    games: list[Listing]

    @classmethod
    def take(cls, api: Service, codes: list[str] | None) -> "Look":
        """A game that runs past midnight stays under yesterday's date."""
        today, one_day = calendar.now().date(), timedelta(days=1)
        return cls([each for each in listings.between(api, today - one_day, today + one_day) if each.is_of(codes)])

    @property
    def finished(self) -> dict[int, Listing]:
        return {each.game_pk: each for each in self.games if each.is_over}

    @property
    def seconds_until_the_next(self) -> float:
        """How long nothing can end."""
        now, waits = calendar.now(), [_LONGEST_SLEEP_S]
        for each in self.games:
            if each.is_to_come and each.starts_at:
                waits.append((each.starts_at - now).total_seconds())
            elif each.is_under_way or (each.is_to_come and each.day <= now.date()):
                waits.append(0)
        return max(min(waits), POLL_S)


def wait_after(failures: int) -> timedelta:
    return min(timedelta(seconds=POLL_S) * 2 ** min(failures, 10), _LONGEST_WAIT)


@dataclass
class Retries:
    """A finished game's feed can lag, or lack its tracking. It is asked for again at growing intervals."""

    by_game: dict[int, tuple[int, datetime]] = field(default_factory=dict)
    """The tries so far, and the time of the next."""

    def due(self, lacking: Collection[int]) -> list[int]:
        """Those to try now, which counts as a try. Any other game is done."""
        now = calendar.now()
        self.by_game = {pk: self.by_game.get(pk, (0, now)) for pk in lacking}
        due = {pk: (tries + 1, now + wait_after(tries)) for pk, (tries, at) in self.by_game.items() if at <= now}
        self.by_game |= due
        return list(due)

    def sleep_s(self, look: Look) -> float:
        waits = (max((at - calendar.now()).total_seconds(), POLL_S) for _, at in self.by_game.values())
        return min([look.seconds_until_the_next, *waits])
