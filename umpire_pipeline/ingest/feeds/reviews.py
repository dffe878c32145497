"""What a feed says of the calls besides the calls: challenges, videos, and a change of plate umpire."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from umpire_pipeline.ingest.feeds.shapes import Event, Feed, Play, Review, Reviewable, Sides
from umpire_pipeline.store.engine import Row

_OF_A_CALL, _OF_A_SWING = "MJ", "MZ"


def numbered(play: Play) -> list[tuple[int, Event]]:
    return list(enumerate((event for event in play.play_events if event.is_numbered), start=1))


def _of_play(play: Play) -> Iterator[tuple[int, Review]]:
    """Each challenge, with the number of the last pitch before it."""
    holders: list[tuple[int, Reviewable]] = []
    number = last_pitch = 0
    for event in play.play_events:
        number += event.is_numbered
        last_pitch = number if event.is_pitch else last_pitch
        holders.append((last_pitch, event))
    for pitch, holder in [*holders, (last_pitch, play)]:
        for review in (holder.review_details, *holder.review_details.additional_reviews, *holder.additional_reviews):
            if review.review_type in (_OF_A_CALL, _OF_A_SWING):
                yield pitch, review


def under_review(play: Play) -> int | None:
    """The number of a pitch whose challenge has no ruling yet."""
    return next((pitch for pitch, review in _of_play(play) if review.in_progress or review.is_overturned is None), None)


def challenges(feed: Feed, is_over: bool, starter: str | None) -> list[Row] | None:
    """One row a challenge, or one without a pitch if there was none. None if they are not those of the totals.

    `starter` began the game at the plate.
    """
    totals = feed.game_data.abs_challenges
    game = {
        # In progress, a feed may not show its totals yet.
        "has_abs": True if totals else False if is_over else None,
        "plate_changed_hands": _plate_changed_hands(feed, starter),
        "is_unfinished": not is_over,
    }
    # The same challenge can sit both on the pitch and on its play.
    found: dict[tuple[int, int, str | None], tuple[bool, Row]] = {}
    for play in feed.plays:
        for pitch, review in _of_play(play):
            if review.is_overturned is not None and (is_over or not review.in_progress):
                is_home = review.challenge_team_id == feed.game_data.teams.home.id
                row = game | {
                    "at_bat_number": play.about.at_bat_index + 1,
                    "pitch_number": pitch,
                    "challenger": "fielding" if is_home == play.about.is_top_inning else "batting",
                    "is_overturned": review.is_overturned,
                    "challenger_id": review.player.id,
                    "is_check_swing": review.review_type == _OF_A_SWING,
                }
                found.setdefault((play.about.at_bat_index, pitch, review.review_type), (is_home, row))
    stated = Counter[tuple[bool, bool]]()
    for is_home in (True, False):
        side = (totals or Sides()).of(is_home)
        stated[is_home, True], stated[is_home, False] = side.used_successful, side.used_failed
    every = list(found.values())
    # Only the totals tell whether a league charges a side's challenges for the review of a swing.
    for charged in (every, [(is_home, row) for is_home, row in every if not row["is_check_swing"]]):
        if Counter((is_home, row["is_overturned"]) for is_home, row in charged) == stated:
            return [row for _, row in charged] or [game]
    # During a game the totals and the plays are not updated together.
    return None if is_over else [row for _, row in every] or [game]


def play_ids(feed: Feed) -> list[Row]:
    """The ids of the videos of pitches that were taken. The speed lets another source's pitch be recognized."""
    return [
        {
            "at_bat_number": play.about.at_bat_index + 1,
            "pitch_number": number,
            "play_id": event.play_id,
            "release_speed": event.pitch_data and event.pitch_data.start_speed,
        }
        for play in feed.plays
        for number, event in numbered(play)
        if event.details.call and event.details.call.code in ("B", "*B", "C")
        if re.fullmatch(r"[0-9A-Za-z-]{1,64}", event.play_id or "")
    ]


def _plate_changed_hands(feed: Feed, starter: str | None) -> bool | None:
    events = (event.details for play in feed.plays for event in play.play_events)
    changes = [each.description for each in events if each.event_type == "umpire_substitution"]
    if any(re.search(r"\bHP\b|[Hh]ome [Pp]late", change) for change in changes):
        return True
    # A change may name no position, and then only the names can tell.
    unplaced = [change for change in changes if "replaces umpire" in change]
    if unplaced and not starter:
        return None
    return any(_letters(starter or "") in _letters(change) for change in unplaced)


def _letters(name: str) -> str:
    """Without accents, stops and capitals, which the feed and the schedule write differently."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())
