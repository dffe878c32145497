"""Measures each of a season's games: its indices, the shapes behind them, and its estimated zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from umpire_pipeline import parallel
from umpire_pipeline.baseball.situations import HANDS
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import contours, game_zones, indices

GAMES_A_TASK = 150
_SHAPES = ("rectangles", "strike_hull", "ball_hull", "empty_discs")
_GAME_SCHEMA = pa.schema(
    {"game_pk": pa.int64(), "zone_wkt": pa.string()} | dict.fromkeys((*indices.NAMES, "consistency"), pa.float64())
)
_SHAPE_SCHEMA = pa.schema(
    {"game_pk": pa.int64(), "stand": pa.string()} | dict.fromkeys(_SHAPES, pa.list_(pa.list_(pa.float64())))
)


@dataclass(frozen=True)
class _Game:
    game_pk: int
    location: Floats
    is_strike: np.ndarray
    to_hand: dict[str, np.ndarray]


def _measure(games: Sequence[_Game], alpha: float) -> tuple[pa.Table, pa.Table]:
    rows: list[dict[str, Any]] = []
    shapes = []
    for game in games:
        location, is_strike = game.location, game.is_strike
        sides = {
            hand: indices.measure_side(location[to_hand & ~is_strike], location[to_hand & is_strike], alpha)
            for hand, to_hand in game.to_hand.items()
        }
        rows.append({"game_pk": game.game_pk, **indices.game_indices(list(sides.values()))})
        if (zone := game_zones.estimated_zone(location, is_strike)) is not None:
            rows[-1] |= {
                "consistency": contours.agreement(zone, location, is_strike).mean(),
                "zone_wkt": contours.as_wkt(zone),
            }
        shapes += [
            {"game_pk": game.game_pk, "stand": hand} | {name: getattr(side, name).round(3).tolist() for name in _SHAPES}
            for hand, side in sides.items()
        ]
    return pa.Table.from_pylist(rows, _GAME_SCHEMA), pa.Table.from_pylist(shapes, _SHAPE_SCHEMA)


def measure_games(calls: pd.DataFrame, alpha: float) -> tuple[pa.Table, pa.Table]:
    """One table with a row a game, and one with the shapes for each game and batter's hand."""
    location = calls[["plate_x", "scaled_z"]].to_numpy(dtype=float)
    is_strike = calls["is_called_strike"].to_numpy(dtype=bool)
    to_hand = {hand: (calls["stand"] == hand).to_numpy(dtype=bool) for hand in HANDS}
    games = [
        _Game(game_pk, location[rows], is_strike[rows], {hand: chosen[rows] for hand, chosen in to_hand.items()})
        for game_pk, rows in calls.groupby("game_pk").indices.items()
    ]
    parts = parallel.each(partial(_measure, alpha=alpha), parallel.in_chunks(games, GAMES_A_TASK) or [[]])
    measured, shapes = map(pa.concat_tables, zip(*parts, strict=True))
    return measured, shapes
