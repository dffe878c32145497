"""What one game says of its umpire's zone.

The terms are contrasts (an edge against the whole zone, an edge to lefties against the same to righties), so their
errors are independent, and each can be followed through time by itself.
"""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects import design
from umpire_pipeline.effects.design import HAND_EDGES
from umpire_pipeline.effects.tables import COUNT_GROUPS, EDGES

TERMS = [
    ("size", ""),
    *(("edge", edge) for edge in EDGES),
    *(("edge_by_hand", edge) for edge in EDGES),
    *(("count", group) for group in COUNT_GROUPS),
    ("sharpness", ""),
]
"""Each one's pattern and place. All but the last are in inches."""
SIZE, FIRST_EDGE, FIRST_HAND_EDGE, SHARPNESS = 0, 1, 1 + len(EDGES), len(TERMS) - 1
FIRST_COUNT = FIRST_HAND_EDGE + len(EDGES)


def nearest_edge(calls: pd.DataFrame) -> np.ndarray:
    """Each call's place in `HAND_EDGES`."""
    (side, end), (sideways, vertical) = design.nearer_edges(calls), design.outward_slopes(calls)
    return np.where(sideways > vertical, side, end)


def per_inch(calls: pd.DataFrame) -> Floats:
    """The rise in log-odds when the whole zone grows by an inch."""
    return np.add(*design.outward_slopes(calls))


def of_games(calls: pd.DataFrame) -> pd.DataFrame:
    """The rows of `umpire_evidence`, from close calls."""
    calls = calls.dropna(subset="umpire_id")
    if calls.empty:
        return calls
    game, _ = pd.factorize(calls["game_pk"])
    chance = calls["called_strike_probability"].to_numpy(dtype=float)
    surprise, weight, slope = (
        calls["is_called_strike"].to_numpy(dtype=float) - chance,
        chance * (1 - chance),
        per_inch(calls),
    )

    def measured(place: np.ndarray | int, places: int, feature: Floats = slope) -> tuple[Floats, Floats]:
        """By game and place: a Newton step from the league's zone, and its variance."""
        score, information = (
            np.bincount(game * places + place, values, (game.max() + 1) * places).reshape(-1, places)
            for values in (feature * surprise, feature**2 * weight)
        )
        information[information < 1e-6] = np.nan
        return score / information, 1 / information

    def against(part: tuple[Floats, Floats], whole: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        return part[0] - whole[0], part[1] - whole[1]

    nearest = nearest_edge(calls)
    size, edges = measured(0, 1), measured(nearest % len(EDGES), len(EDGES))
    (left, right), variances = (np.hsplit(each, 2) for each in measured(nearest, len(HAND_EDGES)))
    parts = [
        size,
        against(edges, size),
        (left - right, np.add(*variances)),
        against(measured(design.count_group(calls), len(COUNT_GROUPS)), size),
        measured(0, 1, calls["network_log_odds"].to_numpy(dtype=float)),
    ]
    observed, variance = (np.hstack(each) for each in zip(*parts, strict=True))
    # A part that is all of its whole says nothing against it.
    is_known = variance > 1e-4
    return calls.drop_duplicates("game_pk")[["game_pk", "game_date", "umpire_id"]].assign(
        observed=np.where(is_known, observed, 0).round(5).tolist(),
        precision=np.divide(1, variance, out=np.zeros_like(variance), where=is_known).round(5).tolist(),
        strikes_per_inch=np.bincount(game, slope * weight).round(5),
    )
