"""From raw pitches to judged calls."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.orchestration.table_asset import table_asset
from umpire_pipeline.pitches import cleaning, doubt, judging, tables
from umpire_pipeline.pitches.parameters import Tolerance
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import select

HERE = Path(__file__).parent


@table_asset(tables.CLEAN_PITCHES, tables.SET_ASIDE_PITCHES, tables.DROPPED_VALUES, tables.GAME_COVERAGE)
def clean_pitches(raw_pitches: Stored, previous: dict[Table, Stored]) -> tuple[Rows, Rows, Rows, Rows]:
    """Merge the copies of each pitch, set impossible rows aside, and see how much of each game is there."""
    return cleaning.clean(raw_pitches, previous)


@table_asset(tables.GAMES)
def games(
    game_coverage: Stored,
    clean_pitches: Stored,
    raw_schedule: Stored,
    raw_umpires: Stored,
    raw_challenges: Stored,
    season: Season,
) -> Rows:
    """Decide what each game may be used for."""
    return cleaning.describe_games(
        game_coverage, clean_pitches, raw_schedule, raw_umpires, raw_challenges, season.is_simulated
    )


@table_asset(tables.PLAYERS)
def players(raw_players: Stored) -> Rows:
    """Publish the names of the season's players."""
    return raw_players


@table_asset(tables.JUDGED_CALLS, kinds={"numpy"})
def judged_calls(clean_pitches: Stored, games: Stored, raw_challenges: Stored, config: Tolerance) -> Rows:
    """Recover the umpire's own call, and judge it by the game's zone rule."""
    calls = select(HERE / "calls.sql", clean_pitches=clean_pitches, games=games, raw_challenges=raw_challenges)
    judged = judging.judge(calls.to_pandas(), config)
    return judged.assign(verdict_doubt=doubt.verdict_doubt(judged, config.sigma_in, doubt.zone_noise_in(judged)))
