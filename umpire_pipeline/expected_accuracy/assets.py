"""How a typical umpire would have done on the same pitches."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.expected_accuracy import call_network, expectations, stand_ins, tables
from umpire_pipeline.expected_accuracy.parameters import Training
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select
from umpire_pipeline.store.table_asset import table_asset

HERE = Path(__file__).parent


@table_asset(tables.CALL_TRAINING, monthly=True)
def call_training(judged_calls: Stored, clean_pitches: Stored, games: Stored) -> Rows:
    """Gather what the networks read. A new day within a month leaves it as it was, so nothing is retrained."""
    return select(HERE / "call_training.sql", judged_calls=judged_calls, clean_pitches=clean_pitches, games=games)


@table_asset(tables.CALL_NETWORKS, kinds={"numpy"})
def call_networks(call_training: Stored, config: Training) -> Rows:
    """Train perceptrons for each fold of games, with the flight and without."""
    return call_network.fit(call_training.to_pandas(), config)


@table_asset(tables.NETWORKS_IN_USE, earlier_seasons={"call_networks": 1})
def networks_in_use(call_networks: Stored, season: Season) -> Rows:
    """Find networks for a season that has none of its own. Borrowing trains nothing."""
    return stand_ins.in_use(call_networks.to_pandas(), season.year)


@table_asset(tables.NETWORK_CALLS, monthly=True, kinds={"numpy"})
def network_calls(judged_calls: Stored, clean_pitches: Stored, networks_in_use: Stored) -> Rows:
    """Score each call with the network that never saw its game."""
    calls = select(HERE / "graded_calls.sql", judged_calls=judged_calls, clean_pitches=clean_pitches)
    return expectations.by_the_network(calls.to_pandas(), networks_in_use.to_pandas())


@table_asset(tables.GAME_PARKS, tables.GAME_SHIFTS, kinds={"numpy"})
def parks_and_league(network_calls: Stored, games: Stored) -> tuple[Rows, Rows]:
    """Follow each park and the league through the season. A game takes only what earlier days showed."""
    calls = select(HERE / "dated_calls.sql", network_calls=network_calls, games=games)
    return expectations.known_before_each_game(calls.to_pandas())


@table_asset(tables.CALL_EXPECTATIONS, monthly=True, kinds={"numpy"})
def call_expectations(network_calls: Stored, game_parks: Stored, game_shifts: Stored) -> Rows:
    """Move the network's odds by the park's offset and the league's shift."""
    return expectations.of_calls(network_calls.to_pandas(), game_parks.to_pandas(), game_shifts.to_pandas())


@table_asset(tables.CALIBRATION_CURVE)
def calibration_curve(judged_calls: Stored, call_expectations: Stored, games: Stored) -> Rows:
    """Compare expected with actual accuracy."""
    return select(
        HERE / "calibration_curve.sql", judged_calls=judged_calls, call_expectations=call_expectations, games=games
    )
