"""What a season's stored pitches come to, game by game. Downloads are planned from it."""

from umpire_pipeline.builds import catalog, database, steps
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest.mlb.backlog import Backlog
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_SCHEDULE
from umpire_pipeline.pitches.tables import GAMES
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import DATA_LOCK, Home


def stored_games(home: Home, season: int) -> list[engine.Row]:
    """From the raw data alone, so no download depends on a build. The answer is kept in `index/`, month by month."""
    with home.lock(DATA_LOCK):
        index = Freshness(home, home.index)
        if index.why_stale(GAMES, season):
            for step in steps.needed_for({GAMES}, catalog.steps_of("pitches")):
                steps.run(step, index, season, {})
        return index.read(GAMES, season).to_dicts()


def stored(raw: RawStore, season: int) -> Backlog:
    """What the season lacks in the store. Without a schedule, no game is known to be missing."""
    return Backlog.of(raw, season, stored_games(raw.home, season) if season in raw.seasons_with(RAW_SCHEDULE) else [])


def unpublished(home: Home, season: int) -> Backlog:
    """What the season lacks as its readers see it."""
    return Backlog.of(RawStore(home), season, database.query(home, f"from games where season = {season:d}"))
