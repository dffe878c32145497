import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.spatial import KDTree

from umpire_pipeline.consistency import indices
from umpire_pipeline_tests import reference_shapes

NONE = np.empty((0, 2))
SQUARE = np.array([[-1.0, 1], [1, 1], [1, 3], [-1, 3]])

# A coarse lattice makes repeated, collinear and co-circular points common.
points = st.lists(st.tuples(st.integers(-6, 6), st.integers(4, 16)), max_size=30).map(
    lambda pairs: np.array(pairs, dtype=float).reshape(-1, 2) / 4
)
games = st.lists(st.tuples(points, points), min_size=1, max_size=2).filter(
    lambda sides: sum(len(balls) for balls, _ in sides)
)


def measure(sides, alpha=0.7):
    return indices.game_indices([indices.measure_side(balls, strikes, alpha) for balls, strikes in sides])


def noisy_side(seed, calls=90):
    rng = np.random.default_rng(seed)
    location = rng.normal([0, 2.4], [0.9, 1.0], (calls, 2))
    is_strike = (np.abs(location + rng.normal(0, 0.3, (calls, 2)) - [0, 2.5]) < [0.85, 1.05]).all(axis=1)
    return location[~is_strike], location[is_strike]


@given(games)
def test_the_indices_are_nested(sides):
    found = measure(sides)
    assert 0 <= found["i_ch"] <= found["i_r1"] <= found["i_r10"] <= 10 * found["i_r1"] + 1e-12
    assert 0 <= found["overlap_sqft"] == 2 * found["i_ach"]


@given(games, st.randoms(use_true_random=False))
def test_row_order_and_mirroring_change_nothing(sides, random):
    def shuffled(rows):
        return rows[random.sample(range(len(rows)), len(rows))]

    found = measure(sides)
    assert measure([(shuffled(balls), shuffled(strikes)) for balls, strikes in sides]) == pytest.approx(found, abs=1e-7)
    assert measure([(balls * [-1, 1], strikes * [-1, 1]) for balls, strikes in sides[::-1]]) == pytest.approx(
        found, abs=1e-7
    )


@given(games)
def test_awkward_games_equal_the_plain_construction(sides):
    assert measure(sides) == pytest.approx(reference_shapes.game_indices(sides, quad_segs=64), abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_realistic_games_equal_the_plain_construction(seed):
    sides = [noisy_side(seed), noisy_side(100 + seed, calls=50)]
    assert measure(sides) == pytest.approx(reference_shapes.game_indices(sides, quad_segs=256), abs=5e-4)


@pytest.mark.parametrize(("seed", "alpha"), [(1, 0.7), (2, 0.7), (3, 0.4), (4, 1.2)])
def test_the_overlap_equals_a_brute_force_grid(seed, alpha):
    balls, strikes = noisy_side(seed, calls=140)
    step = 0.005
    x, z = np.meshgrid(np.arange(-3.2, 3.2, step), np.arange(-0.8, 5.8, step))
    is_empty_center = KDTree(balls).query(np.stack([x, z], axis=-1))[0] >= alpha
    in_no_empty_disc = ndimage.distance_transform_edt(~is_empty_center) * step >= alpha
    area = (in_no_empty_disc & shapely.contains_xy(shapely.MultiPoint(strikes).convex_hull, x, z)).sum() * step**2
    assert area > 0.1
    # The grid misses centers between its points, so it errs high by a thin rim.
    assert area - 0.035 < indices.measure_side(balls, strikes, alpha).overlap_sqft <= area + 0.002


def test_the_hull_has_arcs_for_edges():
    half_angle = np.arcsin(0.5 / 0.9)
    bite = 0.9**2 * (half_angle - np.sin(half_angle) * np.cos(half_angle))
    unit_square = SQUARE / 2 + [0, 1]
    assert indices.measure_side(unit_square, SQUARE, alpha=0.9).overlap_sqft == pytest.approx(1 - 4 * bite, abs=2e-4)


def test_a_ball_on_an_edge_is_inside():
    found = measure([(np.array([[1.0, 2], [0, 2], [1.001, 2], [5, 5]]), SQUARE)])
    assert (found["i_r1"], found["i_r10"], found["i_ch"]) == (0.5, 1, 0.5)


@pytest.mark.parametrize(
    ("strikes", "expected"),
    [
        (NONE, (0, 0)),
        (np.array([[0.0, 2]]), (0, 0)),
        (SQUARE[::2], (1, 0)),
        (np.array([[-1.0, 1], [0.5, 2.5], [1, 3]]), (1, 1)),
    ],
    ids=["no strikes", "one makes no rectangle", "two make no hull", "collinear"],
)
def test_sides_with_few_or_collinear_strikes(strikes, expected):
    found = measure([(np.array([[0.0, 2]]), strikes), (NONE, NONE)])
    assert (found["i_r1"], found["i_ch"], found["i_ach"]) == (*expected, 0)


def test_a_game_without_called_balls_has_no_indices():
    assert measure([(NONE, SQUARE)]) == {}
