"""How to read an umpire's figures off his terms. Each is linear in them, so its interval follows from theirs.

All are for the league's pitches, not his own, so that no umpire is charged with the games that he was given.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from umpire_pipeline.baseball.situations import COUNTS, count_index
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects import design, evidence
from umpire_pipeline.effects.design import HAND_EDGES
from umpire_pipeline.effects.tables import COUNT_GROUPS, EDGES

NEAR_THE_EDGE_IN = 2


class Reading(NamedTuple):
    at_league: float
    gradient: Floats
    league_variance: float = 0


def name_of(*parts: str) -> str:
    return ", ".join(parts)


def of_season(calls: pd.DataFrame, moves: pd.DataFrame) -> pd.DataFrame:
    """The rows of `umpire_readings`, from the close calls."""
    chance = calls["called_strike_probability"].to_numpy(dtype=float)
    edges = _edges(calls, chance)
    found = _shifts(calls, edges) | _extras(calls, moves) | _wrong_shares(calls, chance, edges)
    rows = [each._replace(gradient=each.gradient.round(6).tolist()) for each in found.values()]
    return pd.DataFrame(rows).round(6).assign(reading=list(found))


def on_their_edges(calls: pd.DataFrame) -> pa.Table:
    """The close calls' players, with each call's nearest edge and what an inch there is worth."""
    who = calls[["pitcher", "batter", "fielding_team", "batting_team", "stand", "game_date"]]
    edges = pa.array(EDGES).take(evidence.nearest_edge(calls) % len(EDGES))
    worth = pa.Table.from_pandas(who.assign(strikes_per_inch=_strikes_per_inch(calls)))
    return worth.append_column("edge", edges)


def _strikes_per_inch(calls: pd.DataFrame) -> Floats:
    chance = calls["called_strike_probability"].to_numpy(dtype=float)
    return chance * (1 - chance) * evidence.per_inch(calls)


def _sum_of(*terms: int) -> Floats:
    return np.eye(len(evidence.TERMS))[list(terms)].sum(axis=0)


def _edges(calls: pd.DataFrame, chance: Floats) -> list[Floats]:
    """In the order of `HAND_EDGES`. An edge to both hands lies nearer that of the hand which sees more of its calls."""
    weights = chance * (1 - chance) * evidence.per_inch(calls) ** 2
    left, right = np.bincount(evidence.nearest_edge(calls), weights, len(HAND_EDGES)).reshape(2, -1) + 1e-9
    return [
        _sum_of(evidence.SIZE, evidence.FIRST_EDGE + edge) + share[edge] * _sum_of(evidence.FIRST_HAND_EDGE + edge)
        for share in (right / (left + right), -left / (left + right))
        for edge in range(len(EDGES))
    ]


def _shifts(calls: pd.DataFrame, edges: list[Floats]) -> dict[str, Reading]:
    groups = np.eye(len(COUNT_GROUPS))[design.count_group(calls)]
    # How the league's own zone changes with the count is in the network: its rise in log-odds, over its slope.
    is_near = calls["edge_distance_in"].abs() <= NEAR_THE_EDGE_IN
    inputs = np.column_stack([groups, calls["edge_distance_in"]])[is_near]
    *levels, slope = np.linalg.lstsq(inputs, calls["network_log_odds"][is_near])[0]
    is_measured = groups[is_near].sum(axis=0) >= 100
    return {name_of("shift_in", *edge): Reading(0.0, edges[place]) for place, edge in enumerate(HAND_EDGES)} | {
        name_of("shift_in", group): Reading(
            (levels[0] - levels[place]) / slope if is_measured[0] and is_measured[place] else np.nan,
            _sum_of(evidence.SIZE, evidence.FIRST_COUNT + place),
        )
        for place, group in enumerate(COUNT_GROUPS)
    }


def _extras(calls: pd.DataFrame, moves: pd.DataFrame) -> dict[str, Reading]:
    strikes_per_inch = _strikes_per_inch(calls)

    def in_a_game(worth_of_a_strike: Floats) -> Reading:
        total = np.nansum(strikes_per_inch * worth_of_a_strike)
        return Reading(0.0, _sum_of(evidence.SIZE) * total / calls["game_pk"][np.isfinite(worth_of_a_strike)].nunique())

    count = (3 * calls["balls"] + calls["strikes"]).to_numpy()
    walks, strikeouts = _change_from_a_strike(moves)
    worths = {"strikes": np.ones(len(calls)), "walks": walks[count], "strikeouts": strikeouts[count]}
    if calls["call_value"].notna().any():
        worths["runs"] = -calls["call_value"].to_numpy(dtype=float)
    return {f"extra_{name}_per_game": in_a_game(worth) for name, worth in worths.items()}


def _change_from_a_strike(moves: pd.DataFrame) -> Floats:
    """By count, what a strike in place of a ball does to the chances of a walk and of a strikeout, with nobody on."""
    first_state = moves[moves["cell"] < len(COUNTS)].groupby("cell").sum()
    ends, changes = np.zeros((5, 4, 2)), np.empty((len(COUNTS), 2))
    ends[4, :, 0] = ends[:, 3, 1] = 1
    for balls, strikes in reversed(COUNTS):
        ball, strike = first_state.loc[count_index(balls, strikes), ["chance_as_called_ball", "chance_as_strike"]]
        ends[balls, strikes] = ball * ends[balls + 1, strikes] + strike * ends[balls, strikes + 1]
        changes[count_index(balls, strikes)] = ends[balls, strikes + 1] - ends[balls + 1, strikes]
    return changes.T


def _wrong_shares(calls: pd.DataFrame, chance: Floats, edges: list[Floats]) -> dict[str, Reading]:
    """Near each edge, the log-odds that a called strike, or a called ball, is wrong."""
    distance, nearest = calls["edge_distance_in"].to_numpy(), evidence.nearest_edge(calls)
    features = np.column_stack([evidence.per_inch(calls), calls["network_log_odds"]])
    is_strike, found = calls["is_called_strike"].to_numpy(dtype=bool), {}
    for place, edge in enumerate(HAND_EDGES):
        rows = np.flatnonzero((nearest == place) & (np.abs(distance) <= NEAR_THE_EDGE_IN))
        near, strike, is_out = features[rows], chance[rows], distance[rows] > 0
        if is_out.all() or not is_out.any():
            continue
        for call, made, is_wrong, sign in (("strike", strike, is_out, 1), ("ball", 1 - strike, ~is_out, -1)):
            # The league's own calls say where it stands. The network only breaks the fall where they are few.
            counted = 0.99 * (is_strike[rows] == (sign > 0)) + 0.01 * made
            wrong, right = made @ is_wrong, made @ ~is_wrong
            gradient = sign * (strike * (1 - strike) * np.where(is_wrong, 1 / wrong, -1 / right)) @ near
            found[name_of(f"wrong_{call}_share", *edge)] = Reading(
                np.log(counted @ is_wrong / (counted @ ~is_wrong)),
                gradient @ [edges[place], _sum_of(evidence.SHARPNESS)],
                1 / wrong + 1 / right,
            )
    return found
