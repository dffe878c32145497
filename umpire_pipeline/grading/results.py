"""The tables behind some games' cards, held in memory."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from umpire_pipeline.builds.catalog import TABLES
from umpire_pipeline.grading.home_fits import HomeFits, Unusable
from umpire_pipeline.grading.in_memory import InMemory
from umpire_pipeline.ingest.feeds.reading import GameFeed
from umpire_pipeline.ingest.raw import storing
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.progress import log
from umpire_pipeline.report.cards import game, ranks
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table

_NAMES = (
    *("games", "players", "set_aside_pitches", "dropped_values"),
    *("called_pitches", "missed_calls", "game_scorecards", "game_consistency", "game_zones"),
)


@dataclass(frozen=True, eq=False)
class Results:
    tables: dict[str, pa.Table]
    peers: dict[int, dict[str, ranks.Peers]]
    """A home's, by season and zone rule."""

    @contextmanager
    def connect(self) -> Iterator[engine.Connection]:
        with engine.connect() as connection:
            for name, rows in self.tables.items():
                engine.show(connection, name, rows)
            yield connection

    def card(self, game_pk: int) -> game.Game:
        with self.connect() as connection:
            found = game.load_one(connection, game_pk)
        homes = self.peers.get(found.card["season"])
        return replace(found, peers=homes[found.card["zone_rule"]]) if homes else found


@contextmanager
def empty_store() -> Iterator[RawStore]:
    with TemporaryDirectory(prefix="umpire-") as folder:
        (home := Home(Path(folder) / "home")).create()
        yield RawStore(home)


def of_store(raw: RawStore, fits_of: Callable[[int], HomeFits | None], without: Collection[Table] = ()) -> Results:
    seasons, peers = [], {}
    for season in raw.seasons():
        if fits := fits_of(season):
            peers[season] = fits.peers()
        with InMemory(RawSeason(raw, season), season, fits, without) as tables:
            seasons.append({name: tables.to_arrow(TABLES[name]) for name in _NAMES})
    return Results({name: pa.concat_tables(season[name] for season in seasons) for name in _NAMES}, peers)


def of_feeds(feeds: Collection[GameFeed], home: Home, without: Collection[Table] = ()) -> Results:
    """Nothing is stored in the home, which need not exist."""

    def fits_of(season: int) -> HomeFits | None:
        try:
            return HomeFits.of(home, season)
        except Unusable as error:
            log.warning("%s Until then, cards from feeds use the shipped ones.", error)
            return None

    with empty_store() as raw:
        for feed in feeds:
            storing.add_live_feed(raw, feed)
        return of_store(raw, fits_of, without)
