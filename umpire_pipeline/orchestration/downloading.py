"""Brings one season's raw data up to date. Each reply is stored as it arrives, so a stopped run loses nothing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeVar

from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log, track
from umpire_pipeline.sources import savant, statcast, stats_api
from umpire_pipeline.sources.http import BadReply, Service, Unreachable
from umpire_pipeline.tables.catalog import RAW_CHALLENGES, RAW_FETCHES, RAW_PLAYERS, RAW_SCHEDULE, RAW_UMPIRES
from umpire_pipeline.warehouse.backlog import Backlog, Row
from umpire_pipeline.warehouse.raw import RawStore

Item = TypeVar("Item")

# A service that fails this often in a row is down, and is left alone until the next run.
MAX_FAILURES_IN_A_ROW = 10


@dataclass(frozen=True)
class Downloader:
    raw: RawStore
    season: int
    savant: Service
    stats_api: Service
    now: datetime
    failures: list[str]
    """Each request that gave nothing to store is added here. It is tried again in the next run."""
    since: date = date.min
    until: date = date.max
    only_stored: bool = False

    def schedule(self) -> None:
        """The schedule and its plate umpires. Nothing else can be planned without it."""
        log.info("%d: downloading the schedule", self.season)
        try:
            games = stats_api.schedule(self.stats_api, self.season)
        except BadReply as error:
            raise UmpireError(f"The {self.season} schedule could not be downloaded: {error}.") from error
        self.raw.replace_rows(RAW_SCHEDULE, games, self.season, keep_others=False)
        # A user's own file of umpires outranks the schedule.
        imported = {row["game_pk"] for row in self.raw.rows(RAW_UMPIRES) if row["is_imported"]}
        umpires = [
            game | {"is_imported": False} for game in games if game["umpire_id"] and game["game_pk"] not in imported
        ]
        self.raw.replace_rows(RAW_UMPIRES, umpires)

    def _games_in_scope(self, backlog: Backlog) -> list[Row]:
        stored = self.raw.game_pks(self.season) if self.only_stored else None
        return [
            game
            for game in backlog.played_before(self.now.date())
            if self.since <= game["game_date"] <= self.until and (stored is None or game["game_pk"] in stored)
        ]

    def pitches(self) -> None:
        backlog = Backlog.of(self.raw.home, self.season)
        games_on: dict[date, list[Row]] = defaultdict(list)
        days = set()
        for game in self._games_in_scope(backlog):
            games_on[game["game_date"]].append(game)
            if backlog.lacks_pitches(game) or (
                not self.only_stored and backlog.may_have_changed(game, self.now.date())
            ):
                days.add(game["game_date"])
        self._fetch_each(sorted(days), "pitches of", lambda day: self._day(day, games_on[day], backlog))

    def _day(self, day: date, games: list[Row], backlog: Backlog) -> None:
        origin, played = f"savant-{day}", {game["game_pk"] for game in games}
        with self.raw.home.scratch() as scratch:
            reply = savant.download_day(self.savant, day, scratch)
            pitches_by_game: dict[int, int] = {}
            is_stored = self.raw.has_copy(self.season, origin, statcast.file_digest(reply))
            if not (is_stored and played <= backlog.fetches.keys()):
                staged = savant.stage_day(reply, scratch)
                pitches_by_game = staged.pitches_by_game
                if not played & pitches_by_game.keys():
                    if day > calendar.last_posted_day(self.now):
                        return
                    raise BadReply(f"Savant has none of the {len(played)} games that were played")
                wanted = played if self.only_stored else set(pitches_by_game)
                kept = self.raw.add_download(self.season, staged.files[self.season], origin, staged.digest, wanted)
                for game_pk in sorted(kept):
                    log.warning("Game %d now has less tracking at Savant, so the stored copy is kept.", game_pk)
        fetches = [backlog.fetched(game, self.now.date(), pitches_by_game.get(game["game_pk"], 0)) for game in games]
        self.raw.replace_rows(RAW_FETCHES, fetches, self.season)

    def challenges(self) -> None:
        def fetch(game_pk: int) -> None:
            self.raw.replace_rows(RAW_CHALLENGES, stats_api.challenges(self.stats_api, game_pk))

        backlog = Backlog.of(self.raw.home, self.season)
        games = [
            game["game_pk"]
            for game in self._games_in_scope(backlog)
            if backlog.lacks_challenges(game)
            or (
                backlog.has_doubtful_challenges(game)
                and (self.only_stored or self.now.date() <= game["ended_on"] + calendar.REVISION_WINDOW)
            )
        ]
        self._fetch_each(games, "challenges of game", fetch)

    def players(self) -> None:
        def fetch(season: int) -> None:
            self.raw.replace_rows(RAW_PLAYERS, stats_api.players(self.stats_api, season), season)

        self._fetch_each([self.season] if self.raw.pitch_files(self.season) else [], "players' names of", fetch)

    def _fetch_each(self, items: Sequence[Item], what: str, fetch: Callable[[Item], None]) -> None:
        failures_in_a_row = 0
        for done, item in enumerate(track(items, f"{self.season}: downloading {what.split(' of')[0]}"), start=1):
            try:
                fetch(item)
                failures_in_a_row = 0
            except BadReply as error:
                self.failures.append(f"{what} {item}: {error}")
                failures_in_a_row += 1
                if isinstance(error, Unreachable) or failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                    self.failures.extend(
                        [f"{len(items) - done} more after it were not asked for"] * (done < len(items))
                    )
                    return
