"""A season's calls, split into games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import Floats

Result = TypeVar("Result")

HANDS = ("L", "R")
GAMES_A_TASK = 420


@dataclass(frozen=True)
class GameCalls:
    game_pk: int
    location: Floats
    """Rows of x and scaled height."""
    is_strike: np.ndarray
    to_hand: dict[str, np.ndarray]


def _apply(measure: Callable[[GameCalls], Result], games: Sequence[GameCalls]) -> list[Result]:
    return [measure(game) for game in games]


def for_each_game(measure: Callable[[GameCalls], Result], calls: pd.DataFrame) -> list[Result]:
    location = calls[["plate_x", "scaled_z"]].to_numpy(dtype=float)
    is_strike = calls["is_called_strike"].to_numpy(dtype=bool)
    to_hand = {hand: (calls["stand"] == hand).to_numpy(dtype=bool) for hand in HANDS}
    games = [
        GameCalls(game_pk, location[rows], is_strike[rows], {hand: chosen[rows] for hand, chosen in to_hand.items()})
        for game_pk, rows in calls.groupby("game_pk").indices.items()
    ]
    chunks = parallel.each(partial(_apply, measure), parallel.in_chunks(games, GAMES_A_TASK))
    return [result for chunk in chunks for result in chunk]
