"""One feed, as rows of the raw tables."""

from dataclasses import dataclass

from pydantic import ValidationError

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.feeds import reviews
from umpire_pipeline.ingest.feeds.replay import Replay
from umpire_pipeline.ingest.feeds.shapes import Feed, Side
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.schema import Table

_MLB = 1


class NoFeed(UmpireError):
    """Says what is wrong. Whoever knows where it came from adds that."""


@dataclass(frozen=True)
class GameFeed:
    game_pk: int
    season: int
    is_over: bool
    pitches: list[Row]
    besides: dict[Table, list[Row]]
    """Its rows of the other raw tables."""
    next_pitch: Row | None
    """The situation, while there is a pitch to come."""


def parsed(reply: object) -> Feed:
    """`reply` is as `json.load` gives it."""
    try:
        return Feed.model_validate(reply)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the whole"
        raise NoFeed(f"it is not a game's feed/live ({where}: {problem['msg'].lower()})") from None


def read(reply: object) -> GameFeed:
    feed = parsed(reply)
    about, linescore = feed.game_data, feed.live_data.linescore
    # Savant files a suspended game under its first date.
    day = about.datetime.resumed_from_date or about.datetime.official_date
    if about.game.pk is None or day is None or not calendar.FIRST_SEASON <= day.year <= calendar.now().year:
        raise NoFeed(f"it names no game from {calendar.FIRST_SEASON} on")
    state = about.status.coded_game_state
    replay = Replay(feed, day.year, stop_at_review=state not in rules.PLAYED_STATES)
    is_over = state in rules.PLAYED_STATES and _plays_reach_the_end(feed, replay)

    plate = [each.official for each in feed.live_data.boxscore.officials if each.official_type == "Home Plate"][:1]
    listing = {
        "game_date": day,
        "game_type": about.game.type,
        "game_state": state if is_over or state in rules.INTERRUPTED_STATES else rules.IN_PROGRESS,
        "scheduled_innings": linescore.scheduled_innings,
        "game_number": about.game.game_number if about.game.double_header != "N" else None,
        "venue_name": about.venue.name,
        "pitches": len(replay.pitches),
        **({"home_final_score": replay.runs[True], "away_final_score": replay.runs[False]} if is_over else {}),
    }
    of_the_game: dict[Table, list[Row]] = {
        tables.RAW_FEEDS: [listing],
        tables.RAW_UMPIRES: [{"umpire_id": each.id, "umpire_name": each.full_name} for each in plate],
        tables.RAW_CHALLENGES: reviews.challenges(feed, is_over, plate[0].full_name if plate else None) or [],
        tables.RAW_PLAY_IDS: reviews.play_ids(feed),
    }
    key = {"game_pk": about.game.pk}
    besides = {table: [key | row for row in rows] for table, rows in of_the_game.items()}
    besides[tables.RAW_PLAYERS] = [
        {"player_id": each.id, "player_name": each.full_name} for each in about.players.values()
    ]
    game = key | {"game_date": day, "game_type": about.game.type}
    game |= {"home_team": _code(about.teams.home), "away_team": _code(about.teams.away)}
    next_pitch = None if is_over or replay.is_decided else game | replay.next_pitch()
    return GameFeed(about.game.pk, day.year, is_over, [game | pitch for pitch in replay.pitches], besides, next_pitch)


def _plays_reach_the_end(feed: Feed, replay: Replay) -> bool:
    """A feed's status is not taken on trust."""
    linescore = feed.live_data.linescore
    was_called_early = "Early" in feed.game_data.status.detailed_state or (
        replay.inning == linescore.current_inning and replay.inning < linescore.scheduled_innings
    )
    has_every_run = all(linescore.teams.of(is_home).runs in (None, runs) for is_home, runs in replay.runs.items())
    return has_every_run and (replay.is_decided or was_called_early)


def _code(club: Side) -> str | None:
    # A minor-league club can have a big-league club's code.
    return ((club.sport.id in (None, _MLB) and club.abbreviation) or club.name or "").upper() or None
