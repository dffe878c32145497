"""A game's card: the home's, or else one made from its feed. Nothing is stored."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from umpire_pipeline.baseball import clubs
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.builds import database
from umpire_pipeline.challenges.tables import CALL_CHALLENGES
from umpire_pipeline.effects.tables import GAME_FORECASTS
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.feeds.reading import GameFeed
from umpire_pipeline.ingest.mlb import listings, stats_api
from umpire_pipeline.ingest.mlb.http import BadReply, Service
from umpire_pipeline.ingest.mlb.services import Mlb, Offline
from umpire_pipeline.progress import log
from umpire_pipeline.report import names, queries, words
from umpire_pipeline.report.cards import finding, game
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.store.home import Home


def club_codes(typed: Iterable[str], besides: Collection[str] = ()) -> list[str] | None:
    """Of the teams that a user names. None stands for all."""
    known = sorted({*(club.code for club in clubs.CLUBS), *besides})
    return [code for each in typed for code in names.find_team(each, known)] or None


@dataclass
class Cards:
    home: Home
    problems: list[str] = field(default_factory=list)
    """Why some games that were asked for have no card."""

    @cached_property
    def api(self) -> Service:
        return Mlb.from_environment().live(self.home)

    @cached_property
    def _api_for_feeds(self) -> Service:
        """Feeds are a pause apart, but the first does not wait after the schedule."""
        return Mlb.from_environment().live(self.home)

    @property
    def has_database(self) -> bool:
        return self.home.exists and self.home.database.exists()

    def of_game(self, game_pk: int) -> Game:
        if found := self.of_games([game_pk]):
            return found[0]
        raise UmpireError(self.problems.pop() if self.problems else f"Game {game_pk} has had no pitch yet.")

    def on_dates(self, dates: Dates, team: str | None) -> list[Game]:
        game_pks, teams = [], [team] if team is not None else []
        codes = None if self.has_database else club_codes(teams)
        if self.has_database:
            with database.connect_for_showing(self.home) as connection:
                codes = club_codes(teams, queries.teams(connection))
                game_pks = finding.on_dates(connection, dates, codes)
        whose = f" of {codes[0]}" if codes else ""
        try:
            listed = [each for each in listings.between(self.api, *dates) if each.is_of(codes)]
        except BadReply as error:
            if not game_pks:
                raise UmpireError(
                    f"No game{whose} is published {words.date_span(*dates)}, and none can be fetched: {error}."
                ) from error
            if not isinstance(error, Offline):
                log.warning("The home may lack some of those games, but the schedule did not come: %s.", error)
            listed = []
        found = self.of_games(list(dict.fromkeys([*game_pks, *(each.game_pk for each in listed if each.has_begun)])))
        if not (found or self.problems):
            raise UmpireError(f"No game{whose} {'has begun' if listed else 'is scheduled'} {words.date_span(*dates)}.")
        return found

    def of_games(self, game_pks: list[int]) -> list[Game]:
        found = self.published(game_pks)
        # A feed that the home has may have gone on since, or have been corrected.
        stale = [pk for pk, each in found.items() if each.card["pitch_source"] == "feed" and each.why_unfit_to_post]
        lacking = [pk for pk in game_pks if pk not in found or pk in stale]
        feeds = [feed for pk in lacking if (feed := self.feed(pk, is_needed=pk not in found))]
        if feeds:
            # The mathematics is slow to load, and a published card needs none of it.
            from umpire_pipeline.grading import results

            # A card shows neither, and they would take a fifth of its time.
            graded = results.of_feeds(feeds, self.home, without=[CALL_CHALLENGES, GAME_FORECASTS])
            for feed in feeds:
                try:
                    found[feed.game_pk] = graded.card(feed.game_pk)
                except UmpireError as error:
                    self.problems.append(str(error))
        return [found[pk] for pk in game_pks if pk in found]

    def published(self, game_pks: list[int]) -> dict[int, Game]:
        if not (game_pks and self.has_database):
            return {}
        with database.connect_for_showing(self.home) as connection:
            held = queries.fetch(
                connection, f"select season, game_pk from games where list_contains({game_pks}::bigint[], game_pk)"
            )
            found = {
                each.card["game_pk"]: each
                for season in {row["season"] for row in held}
                for each in game.load(connection, season, game_pks)
            }
            # This says why a stored game has no card.
            return {pk: found.get(pk) or game.load_one(connection, pk) for pk in (row["game_pk"] for row in held)}

    def feed(self, game_pk: int, is_needed: bool = True) -> GameFeed | None:
        try:
            feed = stats_api.feed(self._api_for_feeds, game_pk)
        except BadReply as error:
            if is_needed:
                self.problems.append(f"Game {game_pk} is not published, and its feed cannot be fetched: {error}.")
            return None
        return feed if feed.pitches else None
