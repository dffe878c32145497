import numpy as np
import pandas as pd
import pytest
import shapely
from scipy.stats import norm
from sklearn.decomposition import PCA

from umpire_pipeline.baseball import contours
from umpire_pipeline.consistency import game_zones, season_zones
from umpire_pipeline.seasons import components


def calls_of(umpire_id, games, radius_ft, rng):
    """An umpire whose zone is a circle."""
    x, z = rng.normal(0, 0.9, games * 150), rng.normal(2.5, 0.9, games * 150)
    return pd.DataFrame(
        {
            "game_pk": umpire_id * 1000 + np.arange(games).repeat(150),
            "umpire_id": umpire_id,
            "stand": rng.choice(["L", "R"], len(x)),
            "plate_x": x,
            "plate_z": z,
            "is_called_strike": np.hypot(x, z - 2.5) < radius_ft,
            "in_season_totals": True,
        }
    )


def test_the_binned_density_equals_the_sum_of_kernels():
    location = np.random.default_rng(0).normal([0, 2.4], [0.9, 1.0], (2000, 2))
    spread = np.subtract(*np.percentile(location, [75, 25], axis=0)) / 1.34
    width = 1.06 * np.minimum(location.std(axis=0, ddof=1), spread) * 2000**-0.2
    across = norm.pdf(season_zones.GRID_X[:, None], location[:, 0], width[0])
    exact = norm.pdf(season_zones.GRID_Z[:, None], location[:, 1], width[1]) @ across.T
    assert np.abs(season_zones.density(location) - exact).max() < 1e-4 * exact.max()


def test_season_zones_find_each_umpires_own_and_are_null_under_twenty_games():
    rng = np.random.default_rng(1)
    radii = {1: 1.0, 2: 1.0, 3: 1.0, 4: 1.0, 5: 1.0, 6: 1.15}
    calls = pd.concat(
        [*(calls_of(umpire, 30, radius, rng) for umpire, radius in radii.items()), calls_of(7, 19, 1.0, rng)]
    )
    consensus, zones, figures = season_zones.measure_season(calls)
    figures = figures.set_index("umpire_id")

    assert consensus["area_sqft"].tolist() == pytest.approx([np.pi] * 2, rel=0.06)
    assert figures["zone_size_sqft"][list(radii)].tolist() == pytest.approx(
        [np.pi * r**2 for r in radii.values()], rel=0.09
    )
    assert shapely.from_wkt(zones["zone_wkt"][0]).area == pytest.approx(zones["area_sqft"][0], rel=0.005)
    assert figures["excess_nonconformity_sqft"][6] > 1
    assert figures["excess_nonconformity_sqft"][[1, 2, 3, 4, 5]].abs().max() < 0.3
    assert figures.loc[7].drop("no_zone_reason").isna().all()
    assert figures["no_zone_reason"][7] == "fewer than 20 games"


def test_a_zone_is_the_largest_piece():
    grid = np.linspace(0, 10, 101)
    chance = np.zeros((101, 101))
    chance[10:21, 10:21] = chance[50:81, 50:81] = 1
    assert contours.zone_of(grid, grid, chance).bounds == pytest.approx((4.95, 4.95, 8.05, 8.05))
    assert contours.zone_of(grid, grid, 0 * chance).is_empty


def test_a_games_consistency_ignores_the_rule_book_and_falls_with_noise():
    rng = np.random.default_rng(2)
    location = rng.normal([0, 2.5], 0.9, (200, 2))

    def consistency(noise_ft):
        is_strike = np.hypot(*(location + rng.normal(0, noise_ft, (200, 2)) - [0.5, 2.9]).T) < 1
        return contours.agreement(game_zones.estimated_zone(location, is_strike), location, is_strike).mean()

    assert consistency(0) > 0.96
    assert consistency(0.4) < 0.9
    assert game_zones.estimated_zone(location, np.arange(200) < 4) is None


def umpires_with(loadings, count=80):
    rng = np.random.default_rng(3)
    values = rng.normal(size=(count, 2)) @ np.array(loadings) + rng.normal(0, 0.4, (count, 9))
    return pd.DataFrame(values, columns=components.FIGURES).assign(umpire_id=range(count))


def test_components_equal_scikit_learns_and_have_fixed_signs():
    umpires = umpires_with([[1, 1, 1, 1, -1, -1, 0, 0, 0], [0, 0, 0, 0, 0, 0, -1, 1, -1]])
    correlations, loadings, scores = components.analyze(umpires)
    figures = umpires[components.FIGURES]
    pca = PCA().fit((figures - figures.mean()) / figures.std())

    matrix = loadings.pivot(index="component", columns="figure", values="loading")[components.FIGURES]
    assert np.abs(matrix.to_numpy()) == pytest.approx(np.abs(pca.components_), abs=1e-8)
    assert loadings.groupby("component")["variance_explained"].first().to_numpy() == pytest.approx(
        pca.explained_variance_ratio_
    )
    assert loadings.dropna()["component_name"].unique().tolist() == ["zone quality", "pitcher friendliness"]
    for component, figure in ((1, "rulebook_accuracy"), (2, "zone_size_sqft")):
        assert np.corrcoef(scores[scores["component"] == component]["component_score"], umpires[figure])[0, 1] > 0.8
    pair = correlations.set_index(["figure", "other_figure"])["correlation"]["i_r1", "walk_rate"]
    assert pair == pytest.approx(np.corrcoef(umpires["i_r1"], umpires["walk_rate"])[0, 1])


def test_a_component_has_no_name_that_its_loadings_do_not_bear_out():
    _, loadings, _ = components.analyze(umpires_with([[1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 1, 1]]))
    assert loadings[loadings["component"] <= 2]["component_name"].isna().all()


def test_too_few_umpires_give_no_components():
    assert all(table.empty for table in components.analyze(umpires_with(np.ones((2, 9)), count=9)))
