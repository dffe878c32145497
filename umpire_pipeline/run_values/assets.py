"""What each call is worth, in runs and in wins."""

from pathlib import Path

from umpire_pipeline.baseball.rules import EARLIER_SEASONS_IN_FIT
from umpire_pipeline.baseball.season import Season
from umpire_pipeline.run_values import posterior, summaries, tables
from umpire_pipeline.run_values.parameters import Sampling
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.RUN_TALLIES, monthly=True)
def run_tallies(clean_pitches: Stored, games: Stored) -> Rows:
    """Count pitches by their situation and what followed them."""
    return select(HERE / "run_tallies.sql", clean_pitches=clean_pitches, games=games)


@table_asset(tables.RUN_TRAINING, earlier_seasons={"run_tallies": EARLIER_SEASONS_IN_FIT})
def run_training(run_tallies: Stored, season: Season) -> Rows:
    """Gather what the fit reads. A new day within a month leaves it as it was, so nothing is refitted."""
    return select(HERE / "run_training.sql", run_tallies=run_tallies, season=season.year)


@table_asset(
    tables.RUN_POSTERIOR, tables.SAMPLER_DIAGNOSTICS, tables.PITCH_MOVES, tables.INTERVAL_WIDENINGS, kinds={"stan"}
)
def run_posterior(run_training: Stored, config: Sampling) -> tuple[Rows, Rows, Rows, Rows]:
    """Sample Spencer's model and the pitch chain."""
    return posterior.fit(run_training.to_pandas(), config)


@table_asset(tables.RUN_EXPECTANCY, tables.OUTCOME_EXPECTANCY, tables.COUNT_PROBABILITIES, kinds={"numpy"})
def posterior_tables(run_posterior: Stored, interval_widenings: Stored) -> tuple[Rows, Rows, Rows]:
    """Summarize the draws as means with 90% intervals."""
    return summaries.posterior_tables(run_posterior.to_pandas(), interval_widenings.to_pandas())


@table_asset(tables.WIN_PROBABILITIES, kinds={"scipy"})
def win_probabilities(pitch_moves: Stored, season: Season) -> Rows:
    """Work backward from the end of the game, under the season's rules."""
    return summaries.win_probabilities(pitch_moves.to_pandas(), season.year)


@table_asset(tables.CALL_STAKES, monthly=True)
def call_stakes(judged_calls: Stored, games: Stored, run_expectancy: Stored, win_probabilities: Stored) -> Rows:
    """Look up what each call was worth."""
    return select(
        HERE / "call_stakes.sql",
        judged_calls=judged_calls,
        games=games,
        run_expectancy=run_expectancy,
        win_probabilities=win_probabilities,
    )
