"""A season's stored pitches: whole, or the games of one month."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from umpire_pipeline.ingest.raw import feed_copies
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.raw.store import RawStore, games_in, rows_of
from umpire_pipeline.ingest.tables import RAW_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import digest

# Rows without a `game_pk` go together, as the game None.
Games = frozenset[int | None]


@dataclass(frozen=True)
class PitchLog:
    """As it stood when it was first asked."""

    raw: RawStore
    season: int

    @cached_property
    def _copies(self) -> list[Copy]:
        feeds = set(feed_copies.best(self.raw, self.season))
        return [
            copy for copy in self.raw.sound(self.raw.pitch_log(self.season)) if copy.source != "feed" or copy in feeds
        ]

    @cached_property
    def _index(self) -> list[tuple[int | None, int, list[int]]]:
        """Each game, its month, and the places of the copies that hold it. Copies may differ on its date."""
        files = engine.parquet([copy.file for copy in self._copies])
        select = (
            f"select game_pk, coalesce(min(month(game_date)), 1), list(distinct file_index) from {files} group by 1"
        )
        with engine.connect() as connection:
            return connection.execute(select).fetchall() if self._copies else []

    @cached_property
    def months(self) -> dict[int, Games]:
        games = defaultdict(set)
        for game_pk, month, _ in self._index:
            games[month].add(game_pk)
        return {month: frozenset(games[month]) for month in sorted(games)}

    def _holding(self, games: Games | None) -> list[Copy]:
        if games is None:
            return self._copies
        places = {place for game_pk, _, its_places in self._index if game_pk in games for place in its_places}
        return [self._copies[place] for place in sorted(places)]

    def read(self, games: Games | None = None) -> Stored:
        stored = self._holding(games)
        sources = engine.literal({0: ""} | {copy.arrival: copy.source for copy in stored})
        first_arrivals = engine.literal({0: 0} | {copy.arrival: copy.first_arrival for copy in stored})
        reason = "set_aside_reason"
        if elsewhere := self._games_of_other_seasons:
            owners = {str(game_pk): f"game_pk is that of a game of {owner}" for game_pk, owner in elsewhere.items()}
            reason = f"coalesce({engine.literal(owners)}[game_pk::varchar], set_aside_reason)"
        rows = Stored(
            f"""(select * exclude (arrival) replace ({reason} as set_aside_reason), arrival as copy_order,
            {sources}[arrival] as pitch_source, {first_arrivals}[arrival] as first_arrival
            from {rows_of(RAW_PITCHES, stored).source})"""
        )
        return rows if games is None else rows.of_games(games)

    def version(self, games: Games | None = None) -> str:
        """Changes whenever the rows do. A copy's name holds a digest of its content, so none is read."""
        held = self._holding(games)
        listed = [(copy.origin, copy.digest) for copy in [*held, *sorted(held, key=lambda copy: copy.first_arrival)]]
        damaged = len(self.raw.damaged(self.raw.pitch_log(self.season)))
        return digest(listed, damaged, sorted(map(str, games or ())), sorted(self._games_of_other_seasons.items()))

    @cached_property
    def _games_of_other_seasons(self) -> dict[int, int]:
        """Games that are stored under two seasons, with the one that each belongs to, if that is not this one."""
        own, owners = self.raw.game_pks(self.season), dict[int, int]()
        for other in set(self.raw.seasons()) - {self.season}:
            for game_pk in own & self.raw.game_pks(other):
                if self._claim(game_pk, other) < self._claim(game_pk, owners.get(game_pk, self.season)):
                    owners[game_pk] = other
        return owners

    def _claim(self, game_pk: int, season: int) -> tuple[bool, int, int]:
        """Lower is better: MLB's own copy, and else the earliest import."""
        holding = [copy for copy in self.raw.sound(self.raw.pitch_log(season)) if game_pk in games_in(copy.file)]
        return min((copy.source == "file", copy.first_arrival, -season) for copy in holding)
