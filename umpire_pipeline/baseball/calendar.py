"""Baseball's calendar, which runs on Eastern time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

EASTERN = ZoneInfo("America/New_York")
FIRST_SEASON = 2015

# Savant dependably has yesterday's games by this time, and revises them for about two weeks.
POSTED_BY = time(6, 15)
REVISION_WINDOW = timedelta(days=14)


class Dates(NamedTuple):
    """Both are included."""

    first: date
    last: date

    @classmethod
    def of_season(cls, season: int) -> Self:
        return cls(date(season, 1, 1), date(season, 12, 31))


def now() -> datetime:
    return datetime.now(EASTERN)


def game_day() -> date:
    """Today, as fans mean it: games in the West run past midnight in the East."""
    return (now() - timedelta(hours=4)).date()


def first_possible_game(season: int) -> date:
    """Earlier than any opener so far, the ones abroad included."""
    return date(season, 3, 15)


def last_possible_game(season: int) -> date:
    """Later than any World Series game so far."""
    return date(season, 11, 10)


def last_posted_day(moment: datetime) -> date:
    """The latest day whose games Savant can be expected to have."""
    eastern = moment.astimezone(EASTERN)
    return eastern.date() - timedelta(days=1 if eastern.time() >= POSTED_BY else 2)


def latest_season_with_games(today: date) -> int:
    return today.year if today > first_possible_game(today.year) else today.year - 1
