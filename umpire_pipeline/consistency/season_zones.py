"""Hunter's season zones, in unscaled feet: the league's, each umpire's, and how far they differ."""

from typing import Any

import numpy as np
import pandas as pd
import scipy
import shapely

from umpire_pipeline import parallel
from umpire_pipeline.baseball import contours
from umpire_pipeline.baseball.situations import HANDS
from umpire_pipeline.baseball.zone import Floats

GRID_X, GRID_Z = np.linspace(-2, 2, 200), np.linspace(0, 5, 200)
RULEBOOK_BOX = shapely.box(-0.8308, 1.3775, 0.8308, 3.6225)
MIN_GAMES = 20
LEAGUE_SAMPLES = 40
# Calls are binned on the grid and on this many steps beyond it, from where their kernels still reach in.
_MARGIN = 50

Zones = dict[str, shapely.Polygon]


def density(location: Floats) -> Floats:
    """A Gaussian kernel density on the grid, integrating to the number of calls.

    Each call is first shared between its four nearest grid points, so the cost does not grow with the calls.
    """
    spread = np.subtract(*np.quantile(location, [0.75, 0.25], axis=0)) / 1.34
    bandwidth = 1.06 * np.minimum(location.std(axis=0, ddof=1), spread) * len(location) ** -0.2
    step, size = np.array([GRID_X[1] - GRID_X[0], GRID_Z[1] - GRID_Z[0]]), len(GRID_X) + 2 * _MARGIN
    position = (location - [GRID_X[0], GRID_Z[0]]) / step + _MARGIN
    beyond, corner = np.modf(position[((position >= 0) & (position < size - 1)).all(axis=1)])
    cell, (right, up) = (corner @ [1, size]).astype(int), beyond.T
    cells = np.concatenate([cell, cell + 1, cell + size, cell + size + 1])
    shares = np.concatenate([(1 - right) * (1 - up), right * (1 - up), (1 - right) * up, right * up])
    binned = np.bincount(cells, shares, size * size).reshape(size, size).astype(np.float32)

    # Sharing has already spread each call by a variance of a sixth of a step squared.
    widths = np.sqrt(np.maximum((bandwidth / step) ** 2 - 1 / 6, 0.25))
    kernels = (np.exp(-0.5 * np.minimum((np.arange(size) / width) ** 2, 70), dtype=np.float32) for width in widths)
    across, along = (scipy.linalg.toeplitz(kernel)[_MARGIN:-_MARGIN] for kernel in kernels)
    return along @ binned @ across.T / (2 * np.pi * widths.prod() * step.prod())


class _Calls:
    """A season's calls as arrays, to be picked from by row."""

    def __init__(self, calls: pd.DataFrame) -> None:
        self.location = calls[["plate_x", "plate_z"]].to_numpy(dtype=float)
        self.is_strike = calls["is_called_strike"].to_numpy(dtype=bool)
        self.to_hand = {hand: (calls["stand"] == hand).to_numpy(dtype=bool) for hand in HANDS}

    def zones(self, rows: np.ndarray) -> Zones | None:
        """The zone for each hand, or None if one has too few strikes to draw."""
        zones = {}
        for hand, to_hand in self.to_hand.items():
            mine = rows[to_hand[rows]]
            if self.is_strike[mine].sum() < 50:
                return None
            chance = contours.strike_chance(
                density(self.location[mine[self.is_strike[mine]]]), density(self.location[mine])
            )
            zones[hand] = contours.zone_of(GRID_X, GRID_Z, chance)
        return zones

    def agree_with(self, zones: Zones) -> np.ndarray:
        agrees = np.zeros(len(self.is_strike), dtype=bool)
        for hand, mine in self.to_hand.items():
            agrees[mine] = contours.agreement(zones[hand], self.location[mine], self.is_strike[mine])
        return agrees


def nonconformity(zones: Zones, consensus: Zones) -> float:
    return float(sum(zones[hand].symmetric_difference(consensus[hand]).area for hand in HANDS))


def _chance_nonconformity(season: _Calls, games: list[np.ndarray], consensus: Zones, sizes: list[int]) -> Floats:
    """The nonconformity that random league games show by chance, at each number of calls.

    It falls as a power of the number, which is fitted to samples that span the umpires' own sizes.
    """
    rng, samples, sampled = np.random.default_rng(2018), [], []
    calls_a_game = np.mean([len(rows) for rows in games])
    for calls in np.geomspace(0.8 * min(sizes), 1.2 * max(sizes), LEAGUE_SAMPLES):
        chosen = rng.permutation(len(games))[: round(calls / calls_a_game)]
        samples.append(np.concatenate([games[game] for game in chosen]))
    for rows, zones in zip(samples, parallel.each_in_threads(season.zones, samples), strict=True):
        if zones and (area := nonconformity(zones, consensus)) > 0:
            sampled.append((len(rows), area))
    if len({calls for calls, _ in sampled}) < 2:
        return np.full(len(sizes), np.nan)
    log_calls, log_areas = np.log(sampled).T
    return np.exp(np.polyval(np.polyfit(log_calls, log_areas, deg=1), np.log(sizes)))


def _zone_rows(zones: Zones, **owner: int) -> list[dict[str, Any]]:
    return [
        {**owner, "stand": hand, "area_sqft": zone.area, "zone_wkt": contours.as_wkt(zone)}
        for hand, zone in zones.items()
    ]


def measure_season(calls: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The consensus zones, the umpires' zones, and each umpire's figures."""
    calls = calls[calls["in_season_totals"] & calls["stand"].notna()].reset_index(drop=True)
    season, games = _Calls(calls), list(calls.groupby("game_pk").indices.values())
    consensus = season.zones(np.arange(len(calls))) if len(games) >= MIN_GAMES else None
    if consensus:
        with_consensus = season.agree_with(consensus)
        with_rulebook = season.agree_with(dict.fromkeys(HANDS, RULEBOOK_BOX))

    umpire_zones, figures = [], []
    umpires = calls.groupby("umpire_id").indices
    regulars = {who: rows for who, rows in umpires.items() if calls["game_pk"].iloc[rows].nunique() >= MIN_GAMES}
    own_zones = dict(zip(regulars, parallel.each_in_threads(season.zones, regulars.values()), strict=True))
    for umpire_id, rows in umpires.items():
        if not (consensus and (zones := own_zones.get(umpire_id))):
            reason = "too few strikes to one hand" if umpire_id in regulars else f"fewer than {MIN_GAMES} games"
            figures.append({"umpire_id": umpire_id, "no_zone_reason": reason})
            continue
        umpire_zones += _zone_rows(zones, umpire_id=umpire_id)
        figures.append(
            {
                "umpire_id": umpire_id,
                "calls": len(rows),
                "zone_size_sqft": np.mean([zone.area for zone in zones.values()]),
                "nonconformity_sqft": nonconformity(zones, consensus),
                "consensus_accuracy": with_consensus[rows].mean(),
                "rulebook_accuracy": with_rulebook[rows].mean(),
            }
        )
    names = "umpire_id calls zone_size_sqft nonconformity_sqft consensus_accuracy rulebook_accuracy no_zone_reason"
    table = pd.DataFrame(figures, columns=names.split()).assign(excess_nonconformity_sqft=np.nan)
    if consensus and umpire_zones:
        drawn = table.dropna(subset="calls")
        by_chance = _chance_nonconformity(season, games, consensus, drawn["calls"].to_list())
        table["excess_nonconformity_sqft"] = drawn["nonconformity_sqft"] - by_chance
    return pd.DataFrame(_zone_rows(consensus or {})), pd.DataFrame(umpire_zones), table
