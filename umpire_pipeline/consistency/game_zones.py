"""A game's estimated zone, and UmpScorecards' consistency: the share of the game's calls that agree with it."""

import numpy as np
import pandas as pd
import shapely

from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import contours
from umpire_pipeline.consistency.game_calls import GameCalls, for_each_game

GRID_X, GRID_Z = np.linspace(-2, 2, 81), np.linspace(0.5, 4.5, 81)
MIN_CALLS_OF_EACH_KIND = 5


def _density(location: Floats) -> Floats:
    """A Gaussian kernel density on the grid, with Scott's bandwidth on each axis."""
    bandwidth = np.maximum(location.std(axis=0, ddof=1) * len(location) ** (-1 / 6), 0.01)
    across, up = (
        np.exp(-0.5 * np.minimum(((grid[:, None] - location[:, axis]) / bandwidth[axis]) ** 2, 400))
        for axis, grid in enumerate((GRID_X, GRID_Z))
    )
    return up @ across.T / bandwidth.prod()


def estimated_zone(location: Floats, is_strike: np.ndarray) -> shapely.Polygon:
    return contours.zone_of(GRID_X, GRID_Z, contours.strike_chance(_density(location[is_strike]), _density(location)))


def _measure_game(game: GameCalls) -> tuple[int, float, str] | None:
    if min(game.is_strike.sum(), (~game.is_strike).sum()) < MIN_CALLS_OF_EACH_KIND:
        return None
    zone = estimated_zone(game.location, game.is_strike)
    return game.game_pk, contours.agreement(zone, game.location, game.is_strike).mean(), contours.as_wkt(zone)


def measure_games(calls: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        filter(None, for_each_game(_measure_game, calls)), columns=["game_pk", "consistency", "zone_wkt"]
    )
