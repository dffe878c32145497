"""Refits the parameters that ship in the package: `python -m umpire_pipeline.orchestration.shipping`.

It reads a home that holds the real 2024 and 2026 seasons, and uses all of their games.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from umpire_pipeline.baseball import rules
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.run_expectancy import posterior, sampler
from umpire_pipeline.scorecards import call_network
from umpire_pipeline.tables.catalog import GAMES, JUDGED_CALLS, RUN_TALLIES
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.built import BuiltStore
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.steps import Inputs

RUN_VALUES_SEASON = 2024
NETWORK_SEASONS = (2024, 2026)


@contextmanager
def _whole_season(home: Home, season: int) -> Iterator[Inputs]:
    with home.scratch() as scratch, engine.connect() as connection:
        engine.define_macros(connection, this_season=season)
        for table in (GAMES, JUDGED_CALLS, RUN_TALLIES):
            no_cutoff = "replace (true as is_before_cutoff)" * ("is_before_cutoff" in table.column_names)
            connection.execute(
                f"create view {table.name} as select * {no_cutoff} from {BuiltStore(home).source(table, [season])}"
            )
        if home.is_simulated or len(connection.sql("from games where in_season_totals")) < rules.MIN_GAMES_TO_FIT:
            raise UmpireError(f"{home.root} needs {rules.MIN_GAMES_TO_FIT} real games of {season}. Import them first.")
        yield Inputs(season, connection, scratch)


def refit(home: Home, posterior_file: Path = posterior.SHIPPED, network_folder: Path = call_network.SHIPPED) -> None:
    with _whole_season(home, RUN_VALUES_SEASON) as inputs:
        posterior.save_as_shipped(
            *posterior.fit(inputs.frame("run_training"), sampler.Settings(), inputs.scratch), posterior_file
        )
    for season in NETWORK_SEASONS:
        with _whole_season(home, season) as inputs:
            call_network.save_as_shipped(inputs.frame("call_training"), rules.season_zone_rule(season), network_folder)


if __name__ == "__main__":
    try:
        refit(Home.from_environment())
    except UmpireError as error:
        raise SystemExit(str(error)) from error
