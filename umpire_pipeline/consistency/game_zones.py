"""A game's estimated zone, which UmpScorecards' consistency is measured against."""

import numpy as np
import shapely

from umpire_pipeline.baseball import contours
from umpire_pipeline.baseball.zone import Floats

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


def estimated_zone(location: Floats, is_strike: np.ndarray) -> shapely.Polygon | None:
    if min(is_strike.sum(), (~is_strike).sum()) < MIN_CALLS_OF_EACH_KIND:
        return None
    return contours.zone_of(GRID_X, GRID_Z, contours.strike_chance(_density(location[is_strike]), _density(location)))
