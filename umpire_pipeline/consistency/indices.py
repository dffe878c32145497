"""Hunter's four inconsistency indices for a game. Locations are arrays of shape (calls, 2), on scaled heights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import alpha_hull

NAMES = ("i_r1", "i_r10", "i_ch", "i_ach", "overlap_sqft")
RECTANGLES = 10
# A point on an edge is inside, even where scaling has moved it by a rounding error.
_ON_EDGE_FT = 1e-9


@dataclass(frozen=True)
class Side:
    """The shapes that the calls to batters of one hand make."""

    balls: int
    strikes: int
    rectangles: Floats
    balls_in_rectangles: np.ndarray
    strike_hull: Floats
    balls_in_hull: int
    ball_hull: Floats
    empty_discs: Floats
    overlap_sqft: float


def nested_rectangles(strikes: Floats) -> Floats:
    """Left, bottom, right and top of each rectangle that is not empty."""
    ordered, count = np.sort(strikes, axis=0), min(RECTANGLES, len(strikes) // 2)
    return np.hstack([ordered[:count], ordered[::-1][:count]])


def _hull(points: Floats) -> shapely.Geometry:
    # A line string is much quicker to make than a set of points, and has the same hull.
    return shapely.convex_hull(shapely.linestrings(points)) if len(points) >= 3 else shapely.Polygon()


def measure_side(balls: Floats, strikes: Floats, alpha: float) -> Side:
    rectangles = nested_rectangles(strikes)
    inside = (balls >= rectangles[:, None, :2] - _ON_EDGE_FT) & (balls <= rectangles[:, None, 2:] + _ON_EDGE_FT)
    in_rectangles = inside.all(axis=2)
    strike_hull, ball_hull = _hull(strikes), _hull(balls)
    # The hull lies within the first rectangle.
    candidates = shapely.points(balls[in_rectangles.any(axis=0)])
    discs, overlap = np.empty((0, 3)), 0.0
    if ball_hull.area > _ON_EDGE_FT:
        centers, radii = alpha_hull.empty_discs(np.unique(balls[:, 0] + 1j * balls[:, 1]), alpha)
        discs = np.column_stack([centers.real, centers.imag, radii])
        shared = shapely.intersection(strike_hull, ball_hull)
        if shared.area > _ON_EDGE_FT:
            overlap = alpha_hull.area_outside_discs(shapely.get_coordinates(shared.convex_hull), centers, radii)
    return Side(
        balls=len(balls),
        strikes=len(strikes),
        rectangles=rectangles,
        balls_in_rectangles=in_rectangles.sum(axis=1),
        strike_hull=shapely.get_coordinates(strike_hull),
        balls_in_hull=int(shapely.dwithin(strike_hull, candidates, _ON_EDGE_FT).sum()),
        ball_hull=shapely.get_coordinates(ball_hull),
        empty_discs=discs,
        overlap_sqft=overlap,
    )


def game_indices(sides: Sequence[Side]) -> dict[str, float]:
    """The indices over both hands. There are none for a game without called balls."""
    balls = sum(side.balls for side in sides)
    if not balls:
        return {}
    calls = [side.balls + side.strikes for side in sides]
    overlap = sum(side.overlap_sqft * count for side, count in zip(sides, calls, strict=True)) / sum(calls)
    return {
        "i_r1": sum(side.balls_in_rectangles[:1].sum() for side in sides) / balls,
        "i_r10": sum(side.balls_in_rectangles.sum() for side in sides) / balls,
        "i_ch": sum(side.balls_in_hull for side in sides) / balls,
        # Hunter calls this index an area, but his published figures are half of it.
        "i_ach": overlap / 2,
        "overlap_sqft": overlap,
    }
