"""From raw pitches to judged calls."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.pitches import cleaning, doubt, judging, tables
from umpire_pipeline.pitches.parameters import Tolerance
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select, subquery
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.STALE_SCORES)
def stale_scores(raw_pitches: Stored) -> Rows:
    """Find the older exports. It is all that a game's cleaning learns from the other months of its files."""
    return select(HERE / "stale_scores.sql", raw_pitches=raw_pitches)


@table_asset(tables.CLEAN_PITCHES, tables.MONTHS_SET_ASIDE, tables.DROPPED_VALUES, tables.GAME_COVERAGE, monthly=True)
def clean_pitches(raw_pitches: Stored, stale_scores: Stored) -> tuple[Rows, Rows, Rows, Rows]:
    """Vet and merge the copies of each pitch, and see how much of each game is there."""
    return cleaning.clean(raw_pitches, stale_scores)


@table_asset(tables.SET_ASIDE_PITCHES)
def set_aside_pitches(months_set_aside: Stored) -> Rows:
    """Number the rows that were set aside, through the season."""
    return subquery(HERE / "numbered_rows.sql", set_aside_pitches=months_set_aside)


@table_asset(tables.PLACED_CHALLENGES)
def placed_challenges(raw_challenges: Stored, clean_pitches: Stored, game_coverage: Stored) -> Rows:
    """Find the pitch and the player of each challenge."""
    return select(
        HERE / "placed_challenges.sql",
        raw_challenges=raw_challenges,
        clean_pitches=clean_pitches,
        game_coverage=game_coverage,
    )


@table_asset(tables.GAMES)
def games(
    game_coverage: Stored,
    clean_pitches: Stored,
    raw_schedule: Stored,
    raw_feeds: Stored,
    raw_umpires: Stored,
    placed_challenges: Stored,
    season: Season,
) -> Rows:
    """Decide what each game may be used for."""
    return select(
        HERE / "games.sql",
        game_coverage=game_coverage,
        clean_pitches=clean_pitches,
        raw_schedule=raw_schedule,
        raw_feeds=raw_feeds,
        raw_umpires=raw_umpires,
        placed_challenges=placed_challenges,
        is_simulated=season.is_simulated,
    )


@table_asset(tables.PLAYERS)
def players(raw_players: Stored) -> Rows:
    """Publish the names of the season's players."""
    return raw_players


@table_asset(tables.ZONE_NOISE)
def zone_noise(clean_pitches: Stored, games: Stored) -> Rows:
    """Measure how far one batter's zone wanders, in the games that the season's fits may use."""
    return doubt.zone_noise(select(HERE / "zone_noise.sql", clean_pitches=clean_pitches, games=games).to_pandas())


@table_asset(tables.JUDGED_CALLS, monthly=True, kinds={"numpy"})
def judged_calls(
    clean_pitches: Stored, games: Stored, placed_challenges: Stored, zone_noise: Stored, config: Tolerance
) -> Rows:
    """Recover the umpire's own call, and judge it by the game's zone rule."""
    calls = select(HERE / "calls.sql", clean_pitches=clean_pitches, games=games, placed_challenges=placed_challenges)
    judged = judging.judge(calls.to_pandas(), config)
    [noise] = zone_noise.to_dicts()
    return judged.assign(
        verdict_doubt=doubt.verdict_doubt(judged, config.sigma_in, (noise["top_noise_in"], noise["bottom_noise_in"]))
    )
