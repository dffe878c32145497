"""Brings one season's raw data up to date. Each reply is stored as it arrives, so a stopped run loses nothing."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeVar

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.ingest.mlb import failures, savant, stats_api
from umpire_pipeline.ingest.mlb.backlog import Backlog
from umpire_pipeline.ingest.mlb.failures import Subject
from umpire_pipeline.ingest.mlb.http import BadReply, Service, Unreachable
from umpire_pipeline.ingest.raw import book, storing
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import (
    RAW_CHALLENGES,
    RAW_FETCHES,
    RAW_PLAY_IDS,
    RAW_PLAYERS,
    RAW_SCHEDULE,
    RAW_UMPIRES,
)
from umpire_pipeline.progress import log, track
from umpire_pipeline.store.engine import Row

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
    games_here: list[Row]
    """What the stored pitches come to, as `Backlog` takes it."""
    since: date = date.min
    until: date = date.max
    only_stored: bool = False
    again: bool = False
    """Whether to ask also for what is settled."""

    def fetch(self, subjects: Collection[Subject]) -> set[Subject]:
        """Fetch the schedule, without which nothing can be planned, then these subjects and any that failed before.

        Returns all that it set out to ask for.
        """
        failed = failures.outstanding(self.raw, self._backlog(), self.now.date())
        subjects = {*subjects, *(failure.subject for failure in failed)}
        if not self._fetch_each(Subject.SCHEDULE, [self.season], self._schedule):
            return subjects
        if Subject.PITCHES in subjects:
            self._pitches()
        if Subject.CHALLENGES in subjects:
            self._challenges()
        if Subject.PLAYERS in subjects:
            self._players()
        self._drop_live_feeds()
        return subjects

    def _drop_live_feeds(self) -> None:
        """A feed that was taken as its game ended is kept until the downloads have given all that it does."""
        backlog = self._backlog()
        named = {row["game_pk"] for row in self.raw.downloaded(RAW_UMPIRES, self.season).to_dicts()}
        if self.raw.season_file(RAW_PLAYERS, self.season).exists():
            storing.drop_live_feeds(
                self.raw, self.season, [pk for pk in backlog.games_with_challenges & named if backlog.is_whole(pk)]
            )

    def _backlog(self) -> Backlog:
        return Backlog.of(self.raw, self.season, self.games_here)

    def _failed(self, subject: Subject, backlog: Backlog) -> set[str]:
        return {
            each.item for each in failures.outstanding(self.raw, backlog, self.now.date()) if each.subject is subject
        }

    def _schedule(self, season: int) -> None:
        games = stats_api.schedule(self.stats_api, season)
        storing.update_season(self.raw, RAW_SCHEDULE, season, games, keep_others=False)
        storing.update_season(self.raw, RAW_UMPIRES, season, [game for game in games if game["umpire_id"]])

    def _games_in_scope(self, backlog: Backlog) -> list[Row]:
        stored = self.raw.game_pks(self.season) if self.only_stored else None
        return [
            game
            for game in backlog.played_before(self.now.date())
            if self.since <= game["game_date"] <= self.until and (stored is None or game["game_pk"] in stored)
        ]

    def _pitches(self) -> None:
        backlog = self._backlog()
        games_on: dict[date, list[Row]] = defaultdict(list)
        failed = self._failed(Subject.PITCHES, backlog)
        for game in self._games_in_scope(backlog):
            may_have_changed = (
                backlog.lacks_measured_zones(game)
                if self.only_stored
                else backlog.may_have_changed(game, self.now.date())
            )
            if self.again or may_have_changed or backlog.lacks_pitches(game) or str(game["game_date"]) in failed:
                games_on[game["game_date"]].append(game)
        here = self.raw.sound(self.raw.pitch_log(self.season))
        self._fetch_each(Subject.PITCHES, sorted(games_on), lambda day: self._day(day, games_on[day], backlog, here))

    def _day(self, day: date, games: list[Row], backlog: Backlog, here: list[Copy]) -> None:
        """Fetch a day for the sake of these games. Its other games that are here and whole are left as they are."""
        wanted = {game["game_pk"] for game in games}
        is_repeat = not self.again and wanted <= backlog.fetches.keys()
        stored = [copy.digest for copy in here if is_repeat and copy.downloaded_day == day]
        with self.raw.home.scratch() as scratch:
            staged = savant.download_day(self.savant, day, scratch, stored)
            if staged:
                played = {
                    game["game_pk"] for game in backlog.played_before(self.now.date()) if game["game_date"] == day
                }
                if not played & staged.pitches_by_game.keys():
                    if day > calendar.last_posted_day(self.now):
                        return
                    raise BadReply(f"Savant has none of the {len(played)} games that were played")
                if not self.only_stored:
                    wanted |= {pk for pk in staged.pitches_by_game if not backlog.is_whole(pk)}
                for game_pk in sorted(
                    storing.add_download(self.raw, day, staged.files[self.season], staged.digest, wanted)
                ):
                    log.warning("Savant now has less of game %d than is stored, so its copy only fills gaps.", game_pk)
        pitches = staged.pitches_by_game if staged else {}
        fetches = [backlog.fetched(game, self.now.date(), pitches.get(game["game_pk"], 0)) for game in games]
        storing.update_season(self.raw, RAW_FETCHES, self.season, fetches)

    def _challenges(self) -> None:
        starters = {
            row["game_pk"]: row["umpire_name"] for row in self.raw.downloaded(RAW_UMPIRES, self.season).to_dicts()
        }

        feeds = self.raw.downloaded(RAW_CHALLENGES, self.season).to_dicts()
        with_abs = {row["game_pk"] for row in feeds if row["challenger"]}

        def fetch(game_pk: int) -> None:
            rows, videos = stats_api.challenges_and_videos(self.stats_api, game_pk, starters.get(game_pk))
            if game_pk in with_abs and not rows[0]["has_abs"]:
                log.warning("The feed of game %d has lost its challenges, so the stored ones are kept.", game_pk)
                return
            storing.update_season(self.raw, RAW_PLAY_IDS, self.season, videos)
            arrival = {"fetched_after": book.read(self.raw.home).last_arrival}
            storing.update_season(self.raw, RAW_CHALLENGES, self.season, [row | arrival for row in rows])

        backlog = self._backlog()
        failed = self._failed(Subject.CHALLENGES, backlog)
        games = [
            game["game_pk"]
            for game in self._games_in_scope(backlog)
            if backlog.lacks_challenges(game)
            or str(game["game_pk"]) in failed
            or (self.only_stored and backlog.lacks_challengers(game))
            or (self.again and self.season >= rules.FIRST_ABS_SEASON)
            or (
                backlog.has_doubtful_challenges(game)
                and (self.only_stored or self.now.date() <= game["ended_on"] + calendar.REVISION_WINDOW)
            )
        ]
        self._fetch_each(Subject.CHALLENGES, games, fetch)

    def _players(self) -> None:
        def fetch(season: int) -> None:
            storing.update_season(self.raw, RAW_PLAYERS, season, stats_api.players(self.stats_api, season))

        self._fetch_each(Subject.PLAYERS, [self.season] if self.raw.pitch_files(self.season) else [], fetch)

    def _fetch_each(self, subject: Subject, items: Sequence[Item], fetch: Callable[[Item], None]) -> bool:
        """Whether all arrived. A request that fails is put on record, and stops no other."""
        causes: dict[str, str | None] = {}
        failures_in_a_row = 0
        try:
            for item in track(items, f"{self.season}: downloading {subject}"):
                try:
                    fetch(item)
                    causes[str(item)], failures_in_a_row = None, 0
                except BadReply as error:
                    causes[str(item)], failures_in_a_row = str(error), failures_in_a_row + 1
                    if isinstance(error, Unreachable) or failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                        causes |= {
                            str(later): "not asked for, as the service was down" for later in items[len(causes) :]
                        }
                        break
        finally:
            failures.update(self.raw, self.season, subject, causes)
        return not any(causes.values())
