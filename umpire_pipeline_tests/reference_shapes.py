"""The indices as their definitions read, by plain shapely. The product's faster code is held to these."""

import numpy as np
import shapely


def alpha_convex_hull(points, alpha, quad_segs=16):
    """The closing of the points by a disc: grow them by alpha, then shrink by alpha."""
    return shapely.MultiPoint(points).buffer(alpha, quad_segs=quad_segs).buffer(-alpha, quad_segs=quad_segs)


def game_indices(sides, alpha=0.7, quad_segs=16):
    """`sides` holds the called balls and the called strikes for each hand."""
    in_rectangles, in_hull, overlap = np.zeros(10), 0, 0.0
    for balls, strikes in sides:
        points, xs, zs = shapely.points(balls), sorted(strikes[:, 0]), sorted(strikes[:, 1])
        for i in range(min(10, len(strikes) // 2)):
            in_rectangles[i] += sum(xs[i] <= x <= xs[-1 - i] and zs[i] <= z <= zs[-1 - i] for x, z in balls)
        if len(strikes) >= 3:
            hull = shapely.MultiPoint(strikes).convex_hull
            in_hull += shapely.intersects(hull, points).sum()
            overlap += hull.intersection(alpha_convex_hull(balls, alpha, quad_segs)).area * (len(balls) + len(strikes))
    called_balls, calls = (
        sum(len(balls) for balls, _ in sides),
        sum(len(balls) + len(strikes) for balls, strikes in sides),
    )
    return {
        "i_r1": in_rectangles[0] / called_balls,
        "i_r10": in_rectangles.sum() / called_balls,
        "i_ch": in_hull / called_balls,
        "i_ach": overlap / calls / 2,
        "overlap_sqft": overlap / calls,
    }
