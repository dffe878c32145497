"""The strike zone's geometry. Locations are in feet from the catcher's view, as Statcast gives them."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

INCHES_PER_FOOT = 12.0
PLATE_HALF_WIDTH_IN = 8.5
BALL_RADIUS_IN = 1.45

# Heights are scaled to this zone wherever pitches to different batters are drawn or fitted together.
SCALED_BOTTOM_FT, SCALED_TOP_FT = 1.5, 3.5


def inches_outside(plate_x: Floats, plate_z: Floats, sz_top: Floats, sz_bot: Floats) -> tuple[Floats, Floats]:
    """How far the ball's center is beyond the rectangle's nearer side and nearer end; negative inside."""
    sideways = np.abs(plate_x) * INCHES_PER_FOOT - PLATE_HALF_WIDTH_IN
    vertically = np.maximum(plate_z - sz_top, sz_bot - plate_z) * INCHES_PER_FOOT
    return sideways, vertically


def edge_distance_in(plate_x: Floats, plate_z: Floats, sz_top: Floats, sz_bot: Floats) -> Floats:
    """Inches between the ball and the zone: positive if it misses, zero or negative if it touches."""
    sideways, vertically = inches_outside(plate_x, plate_z, sz_top, sz_bot)
    outside = np.hypot(np.maximum(sideways, 0), np.maximum(vertically, 0))
    inside = np.minimum(np.maximum(sideways, vertically), 0)
    return outside + inside - BALL_RADIUS_IN


def scaled_height(plate_z: Floats, sz_top: Floats, sz_bot: Floats) -> Floats:
    """The pitch's height if its batter's zone ran from 1.5 to 3.5 ft."""
    return SCALED_TOP_FT + (SCALED_TOP_FT - SCALED_BOTTOM_FT) * (plate_z - sz_top) / (sz_top - sz_bot)
