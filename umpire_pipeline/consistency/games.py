"""Shares a month's games among the cores, to be measured."""

from functools import partial

import pandas as pd
import pyarrow as pa

from umpire_pipeline import parallel
from umpire_pipeline.baseball.situations import HANDS
from umpire_pipeline.consistency import indices, one_game

_GAME_SCHEMA = pa.schema(
    {"game_pk": pa.int64(), "zone_wkt": pa.string()} | dict.fromkeys((*indices.NAMES, "consistency"), pa.float64())
)
_SHAPE_SCHEMA = pa.schema(
    {"game_pk": pa.int64(), "stand": pa.string()} | dict.fromkeys(one_game.SHAPES, pa.list_(pa.list_(pa.float64())))
)


def measure_games(calls: pd.DataFrame, alpha: float) -> tuple[pa.Table, pa.Table]:
    """One table with a row a game, and one with the shapes for each game and batter's hand."""
    location = calls[["plate_x", "scaled_z"]].to_numpy(dtype=float)
    is_strike = calls["is_called_strike"].to_numpy(dtype=bool)
    to_hand = {hand: (calls["stand"] == hand).to_numpy(dtype=bool) for hand in HANDS}
    games = [
        one_game.Game(
            game_pk, location[rows], is_strike[rows], {hand: chosen[rows] for hand, chosen in to_hand.items()}
        )
        for game_pk, rows in calls.groupby("game_pk").indices.items()
    ]
    parts = list(
        parallel.each(partial(one_game.measure, alpha=alpha), parallel.in_chunks(games, parallel.GAMES_A_TASK))
    )
    return (
        pa.Table.from_pylist([row for rows, _ in parts for row in rows], _GAME_SCHEMA),
        pa.Table.from_pylist([row for _, shapes in parts for row in shapes], _SHAPE_SCHEMA),
    )
