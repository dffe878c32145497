"""The networks for a season with too few games: the previous season's under the same rule, or else the shipped ones."""

from pathlib import Path

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import season_zone_rule
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.expected_accuracy import call_network
from umpire_pipeline.expected_accuracy.parameters import Training

SHIPPED = Path(__file__).parent / "shipped"
_NAMES = {False: "plain", True: "flight"}


def in_use(networks: pd.DataFrame, season: int) -> pd.DataFrame:
    """The rows of `networks_in_use`, from those of `call_networks` in the season and the one before."""
    rule = season_zone_rule(season)
    for year in (season, season - 1):
        if season_zone_rule(year) == rule and len(found := networks[networks["season"] == year]):
            return found
    return shipped(rule)


def shipped(zone_rule: str) -> pd.DataFrame:
    with np.load(SHIPPED / f"{zone_rule}.npz") as saved:
        networks = {
            (reads_flight, 0): [saved[layer] for layer in saved.files if layer.startswith(name)]
            for reads_flight, name in _NAMES.items()
        }
        return call_network.as_rows(networks, Fit(str(saved["label"]), is_shipped=True).label)


def save_as_shipped(calls: pd.DataFrame, file: Path) -> None:
    sets, training = call_network.training_sets(calls), Training(steps=2 * Training().steps)
    if sets.keys() != _NAMES.keys():
        raise UmpireError("Too few games have their pitches' flight. Import Savant's files with all of their columns.")
    layers = {
        f"{_NAMES[reads_flight]}_{depth}": layer
        for reads_flight, own in sets.items()
        for depth, layer in enumerate(call_network.train(call_network.examples_of(own, reads_flight), training))
    }
    np.savez(file, label=np.array(call_network.describe(calls)), **layers)  # type: ignore[arg-type]
