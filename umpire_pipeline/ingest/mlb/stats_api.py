"""The MLB Stats API: the schedule with its umpires, players' names, and games' feeds."""

import json
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any, TypeVar

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES, PLAYED_STATES
from umpire_pipeline.ingest.feeds import reading, reviews
from umpire_pipeline.ingest.feeds.reading import GameFeed, NoFeed
from umpire_pipeline.ingest.mlb.http import BadReply, Glitch, Service

Json = dict[str, Any]
Row = dict[str, Any]
Parsed = TypeVar("Parsed")

CALLED_OFF = ("D", "C")


def _get(api: Service, path: str, query: dict[str, str], parse: Callable[[Json], Parsed]) -> Parsed:
    def parse_body(body: bytes) -> Parsed:
        try:
            return parse(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, NoFeed) as error:
            raise Glitch(f"the reply is not the expected JSON ({error!r}); it begins {body[:80]!r}") from error

    return api.get(path, query, parse_body, accept="application/json")


def schedule(api: Service, season: int) -> list[Row]:
    return between(api, date(season, 1, 1), date(season, 12, 31), parse_schedule)


def between(api: Service, first: date, last: date, parse: Callable[[Json], Parsed]) -> Parsed:
    """The schedule of these days."""
    query = {
        "sportId": "1",
        "startDate": first.isoformat(),
        "endDate": last.isoformat(),
        "gameTypes": ",".join(GRADED_GAME_TYPES),
        "hydrate": "officials",
    }
    return _get(api, "/api/v1/schedule", query, parse)


def parse_schedule(reply: Json) -> list[Row]:
    """One row a game, with its plate umpire. A postponed or suspended game is listed again on its later date."""
    listings: dict[int, list[Json]] = defaultdict(list)
    for day in sorted(reply["dates"], key=lambda day: day["date"]):
        for game in day["games"]:
            if game["gameType"] in GRADED_GAME_TYPES:
                listings[game["gamePk"]].append(game | {"date": day["date"]})
    return [_game_row(each) for each in listings.values()]


def _game_row(listings: list[Json]) -> Row:
    # A postponed listing says Final too, so only the coded state tells.
    live = [game for game in listings if game["status"]["codedGameState"] not in CALLED_OFF] or listings[-1:]
    first, last = live[0], live[-1]
    plate = [
        entry["official"]
        for game in live
        for entry in game.get("officials", [])
        if entry["officialType"] == "Home Plate"
    ]
    resumed_on = last.get("resumeGameDate") or last.get("resumeDate") or last["date"]
    state = last["status"]["codedGameState"]
    return {
        "game_pk": first["gamePk"],
        # Savant files a suspended game wholly under its first date.
        "game_date": date.fromisoformat(min(first.get("resumedFromDate", first["date"]), first["officialDate"])),
        "ended_on": date.fromisoformat(resumed_on[:10]),
        "game_type": last["gameType"],
        # A game whose resumption is only scheduled is still suspended.
        "game_state": "U" if len(live) > 1 and state not in PLAYED_STATES else state,
        "scheduled_innings": last.get("scheduledInnings"),
        "game_number": first.get("gameNumber") if first.get("doubleHeader", "N") != "N" else None,
        "venue_id": first.get("venue", {}).get("id"),
        "venue_name": first.get("venue", {}).get("name"),
        "home_final_score": last.get("teams", {}).get("home", {}).get("score"),
        "away_final_score": last.get("teams", {}).get("away", {}).get("score"),
        "umpire_id": plate[0]["id"] if plate else None,
        "umpire_name": plate[0].get("fullName") if plate else None,
    }


def players(api: Service, season: int) -> list[Row]:
    def parse(reply: Json) -> list[Row]:
        return [{"player_id": person["id"], "player_name": person["fullName"]} for person in reply["people"]]

    return _get(api, "/api/v1/sports/1/players", {"season": str(season)}, parse)


def _feed_of(api: Service, game_pk: int, parse: Callable[[Json], Parsed]) -> Parsed:
    return _get(api, f"/api/v1.1/game/{game_pk}/feed/live", {}, parse)


def feed(api: Service, game_pk: int) -> GameFeed:
    found = _feed_of(api, game_pk, reading.read)
    if found.game_pk != game_pk:
        raise BadReply(f"the Stats API has no feed of game {game_pk}")
    return found


def challenges_and_videos(api: Service, game_pk: int, starter: str | None) -> tuple[list[Row], list[Row]]:
    # Only the whole feed has the totals that the challenges are checked against.
    return _feed_of(api, game_pk, lambda reply: parse_finished_feed(game_pk, reply, starter))


def parse_finished_feed(game_pk: int, reply: Json, starter: str | None = None) -> tuple[list[Row], list[Row]]:
    """Its rows of `raw_challenges` and of `raw_play_ids`."""
    found = reading.parsed(reply)
    if not found.plays or (found.game_data.status.coded_game_state or "F") not in PLAYED_STATES:
        raise BadReply("the feed does not show a finished game")
    if (rows := reviews.challenges(found, True, starter)) is None:
        raise BadReply("the challenges in the feed's plays do not match its totals")
    game = {"game_pk": game_pk}
    return [game | row for row in rows], [game | row for row in reviews.play_ids(found)]
