"""What a season's stored pitches come to, game by game. Downloads are planned from it."""

from umpire_pipeline.builds import database
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest.mlb.backlog import Backlog
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_PITCHES, RAW_SCHEDULE, RAW_UMPIRES
from umpire_pipeline.pitches import cleaning
from umpire_pipeline.pitches.tables import GAMES
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import DATA_LOCK, Home

# A pattern, since an earlier release's database lacks the last.
_COLUMNS = "columns('^(game_pk|is_complete|has_run_history|no_grade_reason|challenges_from_accounts)$')"


def stored_games(home: Home, season: int) -> list[engine.Row]:
    """This depends on the raw data alone. The built table has the same rows while it is current, and saves the work."""
    with home.lock(DATA_LOCK), engine.connect() as connection:
        freshness = Freshness(home)
        if season not in freshness.seasons:
            return []
        if freshness.why_stale(GAMES, season):
            games = _games_from_raw(freshness.raw, season)
        else:
            games = freshness.built.read(GAMES, [season])
        engine.show(connection, "games", games)
        return engine.fetch(connection, f"select {_COLUMNS} from games")


def _games_from_raw(raw: RawStore, season: int) -> engine.Rows:
    pitches, *_, coverage = cleaning.clean(raw.read(RAW_PITCHES, season), cleaning.NOTHING_PREVIOUS)
    schedule, umpires, challenges = (raw.read(table, season) for table in (RAW_SCHEDULE, RAW_UMPIRES, RAW_CHALLENGES))
    return cleaning.describe_games(coverage, pitches, schedule, umpires, challenges, raw.home.is_simulated)


def unpublished(home: Home, season: int) -> Backlog:
    """What the season lacks as its readers see it."""
    games = database.query(home, f"select {_COLUMNS} from games where season = {season:d}")
    return Backlog.of(RawStore(home), season, games)
