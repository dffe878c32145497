"""Turns a gridded chance of a strike call into a zone."""

import contourpy
import numpy as np
import shapely

from umpire_pipeline.baseball.zone import Floats

# Where the density of calls is this far below its peak, the ratio of densities is noise.
_NO_CALLS = 1e-9


def strike_chance(strike_density: Floats, call_density: Floats) -> Floats:
    """Bayes' rule, for densities that each integrate to their number of calls."""
    return strike_density / np.maximum(call_density, _NO_CALLS * call_density.max())


def zone_of(x: Floats, z: Floats, chance: Floats) -> shapely.Polygon:
    """The largest piece of the region where the chance, of shape (z, x), exceeds one half. It may be empty."""
    generator = contourpy.contour_generator(x, z, chance, fill_type=contourpy.FillType.OuterOffset)
    pieces = []
    for points, offsets in zip(*generator.filled(0.5, np.inf), strict=True):
        outer, *holes = np.split(points, offsets[1:-1])
        pieces.append(shapely.Polygon(outer, holes))
    return max(pieces, key=lambda piece: piece.area, default=shapely.Polygon())


def agreement(zone: shapely.Polygon, location: Floats, is_strike: np.ndarray) -> np.ndarray:
    """For each call, whether it is a strike in the zone or a ball outside it."""
    return shapely.intersects_xy(zone, location[:, 0], location[:, 1]) == is_strike


def as_wkt(zone: shapely.Polygon) -> str:
    return str(shapely.to_wkt(zone.simplify(0.002), rounding_precision=3))
