"""Savant and the Stats API on loopback, with the shapes and the faults that the real ones have."""

import json
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pandas as pd

from umpire_pipeline_tests.loopback import LoopbackServer, QuietHandler
from umpire_pipeline_tests.made_feeds import cut, feed_of, team
from umpire_pipeline_tests.support import pitches_of, play

STATES = {
    "S": "Scheduled",
    "I": "In Progress",
    "M": "Manager Challenge",
    "F": "Final",
    "O": "Game Over",
    "D": "Postponed",
    "C": "Cancelled",
    "U": "Suspended",
}


@dataclass
class Listing:
    """A game's entry on one date of the schedule."""

    game_pk: int
    day: date
    official_day: date
    state: str = "F"
    umpire: tuple[int, str] | None = None
    more: dict = field(default_factory=dict)

    def as_json(self):
        crew = [{"official": {"id": 1, "fullName": "At First"}, "officialType": "First Base"}]
        if self.umpire:
            crew.append({"official": {"id": self.umpire[0], "fullName": self.umpire[1]}, "officialType": "Home Plate"})
        return {
            "gamePk": self.game_pk,
            "gameType": "R",
            "season": str(self.day.year),
            "officialDate": str(self.official_day),
            "status": {
                "abstractGameState": "Preview" if self.state == "S" else "Final",
                "codedGameState": self.state,
                "detailedState": STATES[self.state],
            },
            "teams": {"home": {}, "away": {}},
            "scheduledInnings": 9,
            **({"officials": crew} if self.state not in "DCS" else {}),
            **self.more,
        }


class MlbServer(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.listings: list[Listing] = []
        self.pitches: dict[int, pd.DataFrame] = {}
        self.days: dict[str, bytes] = {}
        """Replies that are served as they are."""
        self.feeds: dict[int, dict] = {}
        self.people = []
        self.faults = defaultdict(list)
        """For a day, a game or "schedule": what to send instead, one for each request."""
        self.requests = []
        self.has_new_column = False
        self.hung_up = threading.Event()
        self.url = f"http://{self.address}"

    @property
    def environment(self):
        urls = {"UMPIRE_SAVANT_URL": self.url, "UMPIRE_STATSAPI_URL": self.url}
        return urls | {"UMPIRE_REQUEST_PAUSE": "0", "UMPIRE_OFFLINE": "0"}

    def add(self, *games, posted=True):
        for game in games:
            self.listings.append(Listing(game.game_pk, game.day, game.day, umpire=(game.umpire.id, game.umpire.name)))
            self.feeds[game.game_pk] = feed_of(game)
            if posted:
                self.pitches[game.game_pk] = pitches_of(game)

    def list_live(self, game, state, starts_at="23:05", **more):
        """Put the game on the schedule in this state, with its teams and its time in UTC."""
        teams = {"home": {"team": team(game.home.code, 1)}, "away": {"team": team(game.away.code, 2)}}
        more = {"teams": teams, "gameDate": f"{game.day}T{starts_at}:00Z", **more}
        listing = Listing(game.game_pk, game.day, game.day, state, (game.umpire.id, game.umpire.name), more)
        self.listings = [*(each for each in self.listings if each.game_pk != game.game_pk), listing]
        self.feeds[game.game_pk] = (
            feed_of(game) if state in "FO" else cut(feed_of(game), 0 if state in "SD" else 40, state)
        )

    def feeds_asked(self):
        """The games whose feeds were asked for since the last call."""
        asked = [subject for _, subject in self.requests if isinstance(subject, int)]
        self.requests.clear()
        return asked

    def days_asked(self):
        """The days that Savant was asked for since the last call."""
        asked = [subject for service, subject in self.requests if service == "savant"]
        self.requests.clear()
        return asked

    def day_csv(self, day):
        if day in self.days:
            return self.days[day]
        frames = [frame for frame in self.pitches.values() if str(frame["game_date"].iloc[0]) == day]
        rows = pd.concat(frames) if frames else pd.DataFrame(columns=_header())
        rows = rows.sort_values(["at_bat_number", "pitch_number"], ascending=False, kind="stable")
        if self.has_new_column:
            rows.insert(7, "miss_distance", 1.5)
        return rows.to_csv(index=False).rstrip("\n").encode("utf-8-sig")

    def schedule(self, start, end):
        days = defaultdict(list)
        for listing in self.listings:
            if start <= str(listing.day) <= end:
                days[str(listing.day)].append(listing.as_json())
        return {"dates": [{"date": day, "games": games} for day, games in sorted(days.items())]}


def _header():
    return pitches_of(play(1, "2024-04-01")).columns


class _Handler(QuietHandler):
    service: MlbServer

    def do_GET(self):
        url = urlsplit(self.path)
        asked = dict(parse_qsl(url.query))
        if "umpire-pipeline" not in self.headers.get("User-Agent", ""):
            return self.send(b"", 403)
        if url.path == "/statcast_search/csv":
            assert (asked["game_date_gt"], asked["hfGT"]) == (asked["game_date_lt"], "R|F|D|L|W|")
            service, subject, body = "savant", asked["game_date_gt"], self.service.day_csv(asked["game_date_gt"])
        elif url.path == "/api/v1/schedule":
            service, subject, body = "api", "schedule", self.service.schedule(asked["startDate"], asked["endDate"])
        elif url.path == "/api/v1/sports/1/players":
            service, subject, body = "api", "players", {"people": self.service.people}
        else:
            game_pk = int(url.path.split("/")[4])
            if game_pk not in self.service.feeds:
                return self.send(b'{"messageNumber": 10, "message": "Object not found"}', 404)
            service, subject, body = "api", game_pk, self.service.feeds[game_pk]
        self.service.requests.append((service, subject))
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        faults = self.service.faults[subject]
        return FAULTS[faults.pop(0)](self, body) if faults else self.send(body)

    def send(self, body, status=200, length=None, **headers):
        self.send_response(status)
        if length != "unstated":
            self.send_header("Content-Length", str(length or len(body)))
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def trickle(self, start):
        """A byte at a time, until the client hangs up or the server stops."""
        try:
            self.wfile.write(start)
            while not self.service.stopped.wait(0.05):
                self.wfile.write(b"x")
        except ConnectionError:
            self.service.hung_up.set()


def _at_row_cap(body):
    header, *rows = body.split(b"\n")
    return b"\n".join([header, *(rows * 200)[:25_000]])


FAULTS = {
    "504": lambda reply, body: reply.send(b"", 504),
    "524 page": lambda reply, body: reply.send(b"<html><body>A timeout occurred</body></html>", 524),
    "page with status 200": lambda reply, body: reply.send(b"<!doctype html>\n<html>Maintenance</html>"),
    "error column": lambda reply, body: reply.send(b'\xef\xbb\xbf"error"\n"Something went wrong"'),
    "timeout text": lambda reply, body: reply.send(b"Error: Query Timeout. Please try to limit your query."),
    "cut short": lambda reply, body: reply.send(body[: len(body) // 2], length=len(body)),
    "cut within a row": lambda reply, body: reply.send(
        body[: body.index(b"\n", len(body) // 2) + 20], length="unstated"
    ),
    "header only": lambda reply, body: reply.send(body.split(b"\n")[0]),
    "no body": lambda reply, body: reply.send(b""),
    "row cap": lambda reply, body: reply.send(_at_row_cap(body)),
    "too large": lambda reply, body: reply.send(b"", length=10**10),
    "api error": lambda reply, body: reply.send(b'{"messageNumber": 10, "message": "Object not found"}'),
    "retry after": lambda reply, body: reply.send(b"", 429, Retry_After="1"),
    "silence": lambda reply, body: time.sleep(2),
    "trickling headers": lambda reply, body: reply.trickle(b"HTTP/1.1 200 OK\r\nServer: "),
    "trickling body": lambda reply, body: reply.trickle(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"),
    "trickling body of no length": lambda reply, body: reply.trickle(b"HTTP/1.0 200 OK\r\n\r\n"),
    "trickling chunk": lambda reply, body: reply.trickle(
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nffff\r\n"
    ),
    "redirect": lambda reply, body: reply.send(b"", 302, Location=reply.path),
    "redirect without end": lambda reply, body: reply.trickle(
        f"HTTP/1.0 302 Found\r\nLocation: {reply.path}\r\n\r\n".encode()
    ),
}
