"""Refits the parameters that ship in the package: `python -m umpire_pipeline.builds.shipping`.

It reads a home that holds the real 2024 and 2026 seasons, and uses all of their games. The challenge model reads
what that home's network expected of each call, so if the shipped network changes, build and run this once more.
"""

from pathlib import Path

import pandas as pd

from umpire_pipeline.baseball import rules
from umpire_pipeline.baseball.season import Season
from umpire_pipeline.builds import database
from umpire_pipeline.builds.catalog import BUILT, steps_of
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.challenges import habits
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.expected_accuracy import stand_ins
from umpire_pipeline.pitches.tables import GAMES
from umpire_pipeline.report.cards import ranks
from umpire_pipeline.run_values import posterior
from umpire_pipeline.run_values.parameters import Sampling
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import PACKAGE, SUBJECTS
from umpire_pipeline.store.home import Home

RUN_VALUES_SEASON, CHALLENGES_SEASON = 2024, 2026


def _all_games(freshness: Freshness, season: int) -> dict[str, Stored]:
    """The season's tables, with none of its games past the cutoff."""
    if (
        season not in freshness.seasons
        or freshness.why_season_stale(season)
        or freshness.home.is_simulated
        or freshness.read(GAMES, season).value("count_if(in_season_totals)") < rules.MIN_GAMES_TO_FIT
    ):
        raise UmpireError(
            f"{freshness.home.root} needs {rules.MIN_GAMES_TO_FIT} real games of {season}. Import and build them first."
        )
    tables = {table.name: freshness.read(table, season) for table in BUILT}
    uncut = "(select * replace (true as is_before_cutoff) from {})"
    return tables | {name: Stored(uncut.format(tables[name].source)) for name in ("games", "run_tallies")}


def refit(home: Home, package: Path = PACKAGE) -> None:
    """`package` is the folder to write into."""

    def place(shipped: Path) -> Path:
        (file := package / shipped.relative_to(PACKAGE)).parent.mkdir(parents=True, exist_ok=True)
        return file

    def training(name: str, season: int) -> pd.DataFrame:
        [rows] = steps[name].run(season=Season(season, is_simulated=False), **seasons[season]).values()
        return rows.to_pandas()

    seasons = {season: _all_games(Freshness(home), season) for season in (RUN_VALUES_SEASON, CHALLENGES_SEASON)}
    steps = {step.function.__name__: step for step in steps_of(*SUBJECTS)}
    posterior.save_as_shipped(
        posterior.fit(training("run_training", RUN_VALUES_SEASON), Sampling()), place(posterior.SHIPPED)
    )
    habits.save_as_shipped(habits.fit(training("challenge_training", CHALLENGES_SEASON)), place(habits.SHIPPED))
    for season in seasons:
        rule = rules.season_zone_rule(season)
        stand_ins.save_as_shipped(training("call_training", season), place(stand_ins.SHIPPED / f"{rule}.npz"))
    with database.connect(home) as connection:
        ranks.save_as_shipped(connection, list(seasons), place(ranks.SHIPPED))


if __name__ == "__main__":
    try:
        refit(Home.from_environment())
    except UmpireError as error:
        raise SystemExit(str(error)) from error
