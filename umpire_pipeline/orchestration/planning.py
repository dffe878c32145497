"""Which seasons a command or a night has to run."""

from collections.abc import Collection
from datetime import date

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.warehouse import publishing
from umpire_pipeline.warehouse.backlog import Backlog
from umpire_pipeline.warehouse.built import BuiltStore
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.raw import RawStore


def has_site(home: Home, season: int) -> bool:
    """Whether the site shows the season as it is published."""
    has_pages = (home.site / str(season)).exists() or not RawStore(home).pitch_files(season)
    return (
        has_pages
        and (home.site / "index.html").exists()
        and not BuiltStore(home).out_of_date([publishing.SITE], season)
    )


def is_up_to_date(home: Home, season: int) -> bool:
    return (
        publishing.is_published(home, season)
        and has_site(home, season)
        and not BuiltStore(home).out_of_date(publishing.BUILT_TABLES, season)
    )


def later_seasons_fitted_on(home: Home, seasons: Collection[int]) -> set[int]:
    """The loaded seasons whose run values are fitted on any of these."""
    return {
        loaded
        for loaded in RawStore(home).seasons()
        if any(0 < loaded - season <= rules.EARLIER_SEASONS_IN_FIT for season in seasons)
    }


def seasons_to_update(home: Home, today: date, since: date | None, until: date | None, stored: bool) -> list[int]:
    """What `umpire update` means when it names no season."""
    latest = calendar.latest_season_with_games(today)
    last = min(until.year, latest) if until else latest
    if stored:
        return [season for season in RawStore(home).seasons() if (since or date.min).year <= season <= last]
    return list(range(max(since.year if since else last, calendar.FIRST_SEASON), last + 1))


def seasons_for_the_night(home: Home, today: date) -> list[int]:
    """The season in progress, and the last one if a machine that was off has left it unsettled."""
    closes = calendar.last_possible_game(today.year) + calendar.REVISION_WINDOW
    in_season = calendar.first_possible_game(today.year) <= today <= closes
    ended = today.year if today > closes else today.year - 1
    backlog = Backlog.of(home, ended)
    # Only a season that was being downloaded is followed up. A schedule stored in mid-season shows upcoming games.
    is_unsettled = bool(backlog.fetches) and any(
        game["game_state"] not in rules.INTERRUPTED_STATES
        and (
            game["game_state"] not in rules.PLAYED_STATES
            or backlog.lacks_pitches(game)
            or backlog.lacks_challenges(game)
            or backlog.may_have_changed(game, today)
        )
        for game in backlog.schedule
    )
    return [ended] * is_unsettled + [today.year] * in_season
