"""The MLB Stats API: the schedule with its umpires, players' names, and the feeds that hold ABS challenges."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, TypeVar

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES, PLAYED_STATES
from umpire_pipeline.ingest.mlb.http import BadReply, Glitch, Service

Json = dict[str, Any]
Row = dict[str, Any]
Parsed = TypeVar("Parsed")

_CALLED_OFF = ("D", "C")
_ABS_REVIEW, _CHECK_SWING_REVIEW = "MJ", "MZ"


def _get(api: Service, path: str, query: dict[str, str], parse: Callable[[Json], Parsed]) -> Parsed:
    def parse_body(body: bytes) -> Parsed:
        try:
            return parse(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Glitch(f"the reply is not the expected JSON ({error!r}); it begins {body[:80]!r}") from error

    return api.get(path, query, parse_body, accept="application/json")


def schedule(api: Service, season: int) -> list[Row]:
    query = {
        "sportId": "1",
        "startDate": f"{season}-01-01",
        "endDate": f"{season}-12-31",
        "gameTypes": ",".join(GRADED_GAME_TYPES),
        "hydrate": "officials",
    }
    return _get(api, "/api/v1/schedule", query, parse_schedule)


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
    live = [game for game in listings if game["status"]["codedGameState"] not in _CALLED_OFF] or listings[-1:]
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


def challenges(api: Service, game_pk: int, starter: str | None) -> list[Row]:
    # Only the whole feed has the totals that the challenges are checked against.
    return _get(api, f"/api/v1.1/game/{game_pk}/feed/live", {}, lambda feed: parse_challenges(game_pk, feed, starter))


def parse_challenges(game_pk: int, feed: Json, starter: str | None = None) -> list[Row]:
    """One row a challenge, or one without a pitch if there was none. `starter` began the game at the plate."""
    about, plays = feed["gameData"], feed["liveData"]["plays"]["allPlays"]
    if not plays or about.get("status", {}).get("codedGameState", "F") not in PLAYED_STATES:
        raise BadReply("the feed does not show a finished game")
    game = {
        "game_pk": game_pk,
        "has_abs": "absChallenges" in about,
        "plate_changed_hands": _plate_changed_hands(plays, starter),
    }
    reviews: dict[tuple[object, ...], tuple[str, Row]] = {}
    for play in plays:
        for pitch_number, review in _abs_reviews(play):
            side = "home" if review["challengeTeamId"] == about["teams"]["home"]["id"] else "away"
            row = game | {
                "at_bat_number": play["about"]["atBatIndex"] + 1,
                "pitch_number": pitch_number,
                "challenger": "batting" if (side == "away") == play["about"]["isTopInning"] else "fielding",
                "is_overturned": bool(review["isOverturned"]),
                "challenger_id": review.get("player", {}).get("id"),
                "is_check_swing": review["reviewType"] == _CHECK_SWING_REVIEW,
            }
            # The same challenge can sit both on the pitch and on its play.
            reviews.setdefault((row["at_bat_number"], pitch_number, row["is_check_swing"]), (side, row))
    totals = Counter(
        {
            (side, overturned): about.get("absChallenges", {}).get(side, {}).get(name, 0)
            for side in ("home", "away")
            for overturned, name in ((True, "usedSuccessful"), (False, "usedFailed"))
        }
    )
    of_calls = [(side, row) for side, row in reviews.values() if not row["is_check_swing"]]
    # Only the totals tell whether a league charges a side's challenges for the review of a swing.
    for charged in (list(reviews.values()), of_calls):
        if Counter((side, row["is_overturned"]) for side, row in charged) == totals:
            return [row for _, row in charged] or [game]
    raise BadReply(f"the feed's plays hold {len(reviews)} challenges that do not match its totals of {totals.total()}")


def _abs_reviews(play: Json) -> Iterator[tuple[int, Json]]:
    """The play's challenges with Savant's pitch numbers, which count automatic calls as the feed's own do not."""
    holders, pitch_number, last_pitch = [], 0, 0
    for event in play["playEvents"]:
        if event.get("isPitch") or (event.get("type") == "no_pitch" and "call" in event.get("details", {})):
            pitch_number += 1
        last_pitch = pitch_number if event.get("isPitch") else last_pitch
        holders.append((last_pitch, event))
    for pitch, holder in [*holders, (last_pitch, play)]:
        main = holder.get("reviewDetails", {})
        for review in [main, *main.get("additionalReviews", []), *holder.get("additionalReviews", [])]:
            if review.get("reviewType") in (_ABS_REVIEW, _CHECK_SWING_REVIEW):
                yield pitch, review


def _plate_changed_hands(plays: list[Json], starter: str | None) -> bool | None:
    events = (event.get("details", {}) for play in plays for event in play["playEvents"])
    changes = [each.get("description", "") for each in events if each.get("eventType") == "umpire_substitution"]
    if any(re.search(r"\bHP\b|[Hh]ome [Pp]late", change) for change in changes):
        return True
    # A change may name no position, and then only the name of the umpire who left can tell.
    replaced = [found[1] for change in changes if (found := re.search(r"replaces umpire (.+)", change))]
    if replaced and not starter:
        return None
    return any(_letters(name).startswith(_letters(starter or "")) for name in replaced)


def _letters(name: str) -> str:
    """Without accents, stops and capitals, which the feed and the schedule write differently."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())
