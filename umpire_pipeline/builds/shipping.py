"""Refits the parameters that ship in the package: `python -m umpire_pipeline.builds.shipping`.

It reads a home that holds the real 2024 and 2026 seasons, and uses all of their games.
"""

from pathlib import Path

from umpire_pipeline.baseball import rules
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.challenges import habits
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.expected_accuracy import call_network
from umpire_pipeline.pitches.tables import GAMES, JUDGED_CALLS
from umpire_pipeline.run_values import posterior
from umpire_pipeline.run_values.parameters import Sampling
from umpire_pipeline.run_values.tables import CALL_STAKES, RUN_TALLIES
from umpire_pipeline.store.code import PACKAGE
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.sql import select

RUN_VALUES_SEASON = 2024
CHALLENGES_SEASON = 2026
NETWORK_SEASONS = (2024, 2026)


def _without_cutoff(freshness: Freshness, table: Table, season: int) -> Stored:
    return Stored(f"(select * replace (true as is_before_cutoff) from {freshness.built.read(table, [season]).source})")


def _require_games(freshness: Freshness, season: int) -> None:
    is_built = season in freshness.seasons and not freshness.why_season_stale(season)
    games = freshness.built.read(GAMES, [season] if is_built else []).to_pandas()
    if freshness.home.is_simulated or games["in_season_totals"].sum() < rules.MIN_GAMES_TO_FIT:
        raise UmpireError(
            f"{freshness.home.root} needs {rules.MIN_GAMES_TO_FIT} real games of {season}. Import and build them first."
        )


def refit(
    home: Home,
    posterior_file: Path = posterior.SHIPPED,
    network_folder: Path = call_network.SHIPPED,
    challenge_file: Path = habits.SHIPPED,
) -> None:
    freshness = Freshness(home)
    for season in {RUN_VALUES_SEASON, CHALLENGES_SEASON, *NETWORK_SEASONS}:
        _require_games(freshness, season)
    tallies = select(
        PACKAGE / "run_values" / "run_training.sql",
        run_tallies=_without_cutoff(freshness, RUN_TALLIES, RUN_VALUES_SEASON),
        season=RUN_VALUES_SEASON,
    )
    posterior.save_as_shipped(posterior.fit(tallies.to_pandas(), Sampling()), posterior_file)
    for season in NETWORK_SEASONS:
        calls = select(
            PACKAGE / "expected_accuracy" / "call_training.sql",
            judged_calls=freshness.built.read(JUDGED_CALLS, [season]),
            games=_without_cutoff(freshness, GAMES, season),
        )
        in_order = calls.to_pandas().sort_values(["game_pk", "call_number"], ignore_index=True)
        call_network.save_as_shipped(in_order, rules.season_zone_rule(season), network_folder)
    wronged_sides = select(
        PACKAGE / "challenges" / "wronged_sides.sql",
        judged_calls=freshness.built.read(JUDGED_CALLS, [CHALLENGES_SEASON]),
        call_stakes=freshness.built.read(CALL_STAKES, [CHALLENGES_SEASON]),
        games=_without_cutoff(freshness, GAMES, CHALLENGES_SEASON),
    )
    chances = select(PACKAGE / "challenges" / "challenge_training.sql", wronged_sides=wronged_sides)
    habits.save_as_shipped(habits.fit(chances.to_pandas()), challenge_file)


if __name__ == "__main__":
    try:
        refit(Home.from_environment())
    except UmpireError as error:
        raise SystemExit(str(error)) from error
