"""The alpha-convex hull: what is left of the plane after removing every open disc of radius alpha with no point in it.

A finite set of discs removes the same region from the points' convex hull (Edelsbrunner et al. 1983): the
empty discs of radius alpha through two neighboring points, and the Delaunay circles that are larger.
Points are complex numbers here, x + iz.
"""

import numpy as np
import scipy
from numpy.typing import NDArray

from umpire_pipeline.baseball.zone import Floats

Points = NDArray[np.complex128]

STRIPS = 100
# Where two level lines cross each strip.
_GAUSS_POINTS = 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3)
_NEXT_CORNER = [1, 2, 0]


def _as_pairs(points: Points) -> Floats:
    return points.view(float).reshape(-1, 2)


def empty_discs(points: Points, alpha: float) -> tuple[Points, Floats]:
    """Centers and radii of those discs. The points must be distinct, and not all on one line."""
    # Joggling settles co-circular points, but needs four. The circles come from the points as they are.
    triangles = scipy.spatial.Delaunay(_as_pairs(points), qhull_options="QJ").simplices if len(points) > 3 else None
    corners = points[None] if triangles is None else points[triangles]
    second, third = (corners[:, 1:] - corners[:, :1]).T
    twice_area = (second.conj() * third).imag
    is_triangle = np.abs(twice_area) > 1e-9
    to_center = (
        1j * (second * np.abs(third) ** 2 - third * np.abs(second) ** 2)[is_triangle] / (2 * twice_area[is_triangle])
    )
    radii = np.abs(to_center)
    is_large = radii >= alpha

    # An inner edge comes once from each triangle, so drop the repeats.
    start, edge = corners.ravel(), (corners[:, _NEXT_CORNER] - corners).ravel()
    length = np.abs(edge)
    short = (length < 2 * alpha) & (length > 0)
    middle, reach = start[short] + edge[short] / 2, np.sqrt((alpha / length[short]) ** 2 - 0.25)
    candidates = np.concatenate([middle + 1j * edge[short] * reach, middle - 1j * edge[short] * reach])
    is_empty = (
        scipy.spatial.distance.cdist(_as_pairs(points), _as_pairs(candidates), "sqeuclidean").min(axis=0)
        > alpha**2 - 1e-9
    )
    touching = np.unique(candidates[is_empty].round(9))
    return (
        np.concatenate([(corners[is_triangle, 0] + to_center)[is_large], touching]),
        np.concatenate([radii[is_large], np.full(len(touching), alpha)]),
    )


def area_outside_discs(convex_ring: Floats, centers: Points, radii: Floats) -> float:
    """The area of a convex polygon less the discs: exact along each of many level lines, summed over them."""
    (x0, z0), (x1, z1) = convex_ring[:-1].T, convex_ring[1:].T
    nearest = centers.real.clip(x0.min(), x0.max()) + 1j * centers.imag.clip(z0.min(), z0.max())
    reaches = np.abs(centers - nearest) < radii
    centers, radii = centers[reaches], radii[reaches]

    # The strips also break where an outline is level, since the width changes fastest there.
    poles = np.concatenate([centers.imag - radii, centers.imag + radii])
    poles = poles[(poles > z0.min()) & (poles < z0.max())]
    bounds = np.sort(np.concatenate([z0, poles, z0.min() + np.ptp(z0) * np.arange(STRIPS) / STRIPS]))
    heights = np.diff(bounds)
    level = (bounds[:-1, None] + heights[:, None] * _GAUSS_POINTS).reshape(-1, 1)
    crosses = (z0 <= level) != (z1 <= level)
    crossing = x0 + (level - z0) * (x1 - x0) / np.where(z1 == z0, 1, z1 - z0)
    left = np.where(crosses, crossing, x0.max()).min(axis=1, keepdims=True)
    right = np.where(crosses, crossing, x0.min()).max(axis=1, keepdims=True)

    half_chord = np.sqrt(np.maximum(radii**2 - (level - centers.imag) ** 2, 0))
    # With starts and ends sorted apart, a line is uncovered from each end to the start that follows it.
    starts = np.sort(np.concatenate([np.minimum(centers.real - half_chord, right), right], axis=1), axis=1)
    ends = np.sort(np.concatenate([left, np.maximum(centers.real + half_chord, left)], axis=1), axis=1)
    return float(np.maximum(starts - ends, 0).sum(axis=1) @ heights.repeat(2) / 2)
