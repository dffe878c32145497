"""What each party can do to a call.

Moving an edge out by an inch changes a call's log-odds as moving the pitch in by an inch would, and the network says
by how much. So with its slopes as the features, every coefficient but sharpness is in inches.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.situations import HANDS
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects.tables import COUNT_GROUPS, EDGES

HAND_EDGES = list(product(HANDS, EDGES))
ZONE_TERMS = [*HAND_EDGES, *COUNT_GROUPS, "sharpness"]
"""The coefficients of an umpire, and of the league."""
_FIRST_COUNT_TERM, SHARPNESS = len(HAND_EDGES), len(ZONE_TERMS) - 1

# For each call, one term's place among a member's terms, and its value.
Entry = tuple[np.ndarray | int, Floats]


@dataclass(frozen=True)
class Pattern:
    """One way in which members differ: each column of `loadings` is what one normal draw does to the terms."""

    loadings: Floats
    likely_spread: float


@dataclass(frozen=True)
class Effect:
    members: pd.Index
    matrix: "scipy.sparse.csr_array"
    """A row a call, and a column for each term of each member."""
    patterns: Mapping[str, Pattern]

    @property
    def terms(self) -> int:
        return len(next(iter(self.patterns.values())).loadings)


def _effect(who: pd.Series, entries: Sequence[Entry], **patterns: Pattern) -> Effect:
    member, members = pd.factorize(who, sort=True)
    terms = len(next(iter(patterns.values())).loadings)
    columns = np.column_stack([member * terms + place for place, _ in entries])[member >= 0].astype(np.int32)
    values = np.column_stack([value for _, value in entries])[member >= 0]
    row_starts = np.append(0, np.cumsum(member >= 0) * len(entries)).astype(np.int32)
    matrix = scipy.sparse.csr_array((values.ravel(), columns.ravel(), row_starts), (len(who), len(members) * terms))
    return Effect(members, matrix, patterns)


def count_group(calls: pd.DataFrame) -> np.ndarray:
    """Each call's place in `COUNT_GROUPS`."""
    return np.select([calls["strikes"] == 2, calls["balls"] > calls["strikes"]], [2, 1])


def outward_slopes(calls: pd.DataFrame) -> tuple[Floats, Floats]:
    """The rise in log-odds when the nearer side, or the nearer end, moves out an inch."""
    sideways = np.where(calls["is_right"], -calls["slope_x"], calls["slope_x"])
    return sideways, np.where(calls["is_high"], -calls["slope_z"], calls["slope_z"])


def nearer_edges(calls: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The places in `HAND_EDGES` of each call's nearer side and nearer end. An unknown hand counts as the right."""
    bats_right = (calls["stand"] != "L").to_numpy()
    is_outside = calls["is_right"].to_numpy() == bats_right
    first = len(EDGES) * bats_right
    return first + EDGES.index("inside") + is_outside, first + EDGES.index("bottom") - calls["is_high"].to_numpy()


def _zone_effect(who: pd.Series, calls: pd.DataFrame) -> Effect:
    (side, end), (sideways, vertical), terms = nearer_edges(calls), outward_slopes(calls), np.eye(len(ZONE_TERMS))
    edges = terms[:, :_FIRST_COUNT_TERM]
    top, bottom, inside, outside = (edges[:, place :: len(EDGES)] for place in range(len(EDGES)))
    counts = terms[:, _FIRST_COUNT_TERM:SHARPNESS]
    entries = [
        (side, sideways),
        (end, vertical),
        (_FIRST_COUNT_TERM + count_group(calls), sideways + vertical),
        (SHARPNESS, calls["network_log_odds"].to_numpy()),
    ]
    return _effect(
        who,
        entries,
        size=Pattern(edges.sum(axis=1, keepdims=True), 0.2),
        edge=Pattern(edges[:, : len(EDGES)] + edges[:, len(EDGES) :], 0.2),
        height=Pattern(top.sum(axis=1, keepdims=True) - bottom.sum(axis=1, keepdims=True), 0.15),
        lean_by_hand=Pattern(outside - inside, 0.2),
        edge_by_hand=Pattern(edges, 0.2),
        count=Pattern(counts, 0.1),
        sharpness=Pattern(terms[:, [SHARPNESS]], 0.08),
    )


def effects(calls: pd.DataFrame) -> dict[str, Effect]:
    """Those that are only allowed for come first. A party that no call names has no members."""
    sideways, vertical = outward_slopes(calls)
    size, (month, months) = sideways + vertical, pd.factorize(calls["month"], sort=True)
    slope_x, slope_z, one, two = calls["slope_x"].to_numpy(), calls["slope_z"].to_numpy(), np.eye(1), np.eye(2)
    across, up = np.hsplit(np.eye(2 * len(months)), 2)
    return {
        "pitcher": _effect(calls["pitcher"], [(0, size)], size=Pattern(one, 0.15)),
        "batter": _effect(
            calls["batter"], [(0, size), (1, -slope_z)], size=Pattern(two[:, :1], 0.15), height=Pattern(two[:, 1:], 0.3)
        ),
        "league": _zone_effect(pd.Series(0, calls.index), calls),
        "umpire": _zone_effect(calls["umpire_id"], calls),
        "catcher": _effect(
            calls["catcher"],
            [(calls["is_right"].to_numpy(dtype=int), sideways), (2 + calls["is_high"].to_numpy(dtype=int), vertical)],
            size=Pattern(np.ones((4, 1)), 0.2),
            edge=Pattern(np.eye(4), 0.2),
        ),
        "park": _effect(
            calls["park"],
            [(month, -slope_x), (len(months) + month, -slope_z)],
            sideways=Pattern(across.sum(axis=1, keepdims=True), 0.3),
            vertical=Pattern(up.sum(axis=1, keepdims=True), 0.3),
            sideways_by_month=Pattern(across, 0.15),
            vertical_by_month=Pattern(up, 0.15),
        ),
    }
