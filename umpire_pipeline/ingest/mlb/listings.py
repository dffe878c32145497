"""A few days of the schedule, as they stand this minute."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from umpire_pipeline.baseball import clubs, rules
from umpire_pipeline.ingest.mlb import stats_api
from umpire_pipeline.ingest.mlb.http import Service

_NOT_BEGUN, _SUSPENDED = ("S", "P"), "U"


@dataclass(frozen=True)
class Umpire:
    id: int
    name: str


@dataclass(frozen=True)
class Listing:
    """A game on one date. One that was postponed or suspended has another later."""

    game_pk: int
    day: date
    starts_at: datetime | None
    state: str
    state_in_words: str
    away: str | None
    home: str | None
    game_number: int | None
    """Within a doubleheader."""
    is_series_opener: bool
    crew: dict[str, Umpire]

    @property
    def is_over(self) -> bool:
        return self.state in rules.PLAYED_STATES

    @property
    def is_to_come(self) -> bool:
        return self.state in _NOT_BEGUN

    @property
    def is_under_way(self) -> bool:
        """Reviews and delays have codes of their own, so any that is not known counts."""
        return not (self.is_over or self.is_to_come or self.state in rules.INTERRUPTED_STATES)

    @property
    def has_begun(self) -> bool:
        return not (self.is_to_come or self.state in stats_api.CALLED_OFF)

    def is_of(self, codes: list[str] | None) -> bool:
        """None is every club."""
        return codes is None or self.home in codes or self.away in codes


def between(api: Service, first: date, last: date) -> list[Listing]:
    """In the order played."""

    def parse(reply: dict[str, Any]) -> list[Listing]:
        listed = ((date.fromisoformat(day["date"]), game) for day in reply["dates"] for game in day["games"])
        found = [_listing(day, game) for day, game in listed if game["gameType"] in rules.GRADED_GAME_TYPES]
        return sorted((each for each in found if first <= each.day <= last), key=_order)

    return stats_api.between(api, first, last, parse)


def _order(listing: Listing) -> tuple[date, float, int]:
    return listing.day, listing.starts_at.timestamp() if listing.starts_at else 0, listing.game_number or 0


def _listing(day: date, game: dict[str, Any]) -> Listing:
    status = game["status"]
    # On its first date, a suspended game may be listed as final.
    is_suspended = "resumeDate" in game or "resumeGameDate" in game
    away, home = (game.get("teams", {}).get(side, {}).get("team", {}) for side in ("away", "home"))
    has_time = "gameDate" in game and not status.get("startTimeTBD")
    return Listing(
        game_pk=int(game["gamePk"]),
        day=day,
        starts_at=datetime.fromisoformat(game["gameDate"]).astimezone() if has_time else None,
        state=_SUSPENDED if is_suspended else status["codedGameState"],
        state_in_words="Suspended" if is_suspended else status.get("detailedState", ""),
        away=_code(away),
        home=_code(home),
        game_number=game.get("gameNumber") if game.get("doubleHeader", "N") != "N" else None,
        is_series_opener=game.get("seriesGameNumber") == 1,
        crew={
            each["officialType"]: Umpire(each["official"]["id"], each["official"].get("fullName", ""))
            for each in game.get("officials", [])
        },
    )


def _code(team: dict[str, Any]) -> str | None:
    said = team.get("abbreviation") or team.get("name")
    return said and clubs.CODES.get(said.upper(), said)
