"""Measures a game: its indices, the shapes behind them, and its estimated zone. Workers import this, and no pandas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from umpire_pipeline.baseball import contours
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import game_zones, indices

SHAPES = ("rectangles", "strike_hull", "ball_hull", "empty_discs")
Row = dict[str, Any]


@dataclass(frozen=True)
class Game:
    game_pk: int
    location: Floats
    is_strike: np.ndarray
    to_hand: dict[str, np.ndarray]


def measure(games: Sequence[Game], alpha: float) -> tuple[list[Row], list[Row]]:
    rows: list[Row] = []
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
            {"game_pk": game.game_pk, "stand": hand} | {name: getattr(side, name).round(3).tolist() for name in SHAPES}
            for hand, side in sides.items()
        ]
    return rows, shapes
