"""Seasons of close calls in which every umpire, catcher, pitcher, batter and park really moves the zone's edges."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

UMPIRES, TEAMS, MONTHS, CALLS_A_GAME = 30, 16, (4, 5, 6), 80
HALF_WIDTH, HALF_HEIGHT = 10.0, 12.0


def gap(x, z, left=0, right=0, bottom=0, top=0):
    """Inches outside a square-cornered zone whose edges are moved out by these."""
    return np.max([x - HALF_WIDTH - right, -x - HALF_WIDTH - left, z - HALF_HEIGHT - top, -z - HALF_HEIGHT - bottom], 0)


def umpires_edges(rng):
    """By umpire, hand and edge: top, bottom, inside, outside."""
    return sum(
        rng.normal(0, sd, shape)
        for sd, shape in ((0.15, (UMPIRES, 1, 1)), (0.25, (UMPIRES, 1, 4)), (0.25, (UMPIRES, 2, 4)))
    )


@dataclass
class Season:
    calls: pd.DataFrame
    extra_strikes: np.ndarray
    wrong_strike_shares: np.ndarray
    """At the top edge to right-handed batters."""
    framing_runs: pd.Series
    park_offsets: np.ndarray
    """By team, month and axis."""


def drifting(rng, lasting, games):
    """By game: every umpire's edges. Half of their variance lasts, and half fades in 60 days."""
    kept, drift, by_game = np.exp(-90 / games / 60), umpires_edges(rng), []
    for _ in range(games):
        drift = kept * drift + np.sqrt(1 - kept**2) * umpires_edges(rng)
        by_game.append((lasting + drift) / np.sqrt(2))
    return np.array(by_game)


def play(rng, edges, games, year=2024):
    """`edges` are the same all season, or are given by game. The truths are those at its end."""
    by_game = np.broadcast_to(edges, (games, UMPIRES, 2, 4))
    edges, nights = by_game[-1], rng.normal(0, 0.15, (games, 1))
    game = np.arange(games).repeat(CALLS_A_GAME)
    home = rng.integers(TEAMS, size=games)
    away, is_top = (home + rng.integers(1, TEAMS, size=games)) % TEAMS, rng.random(len(game)) < 0.5
    fielding, batting = np.where(is_top, home[game], away[game]), np.where(is_top, away[game], home[game])
    # Catchers and pitchers stay with their teams and last the game, which makes them hard to tell apart.
    catcher = 2 * fielding + (rng.random(games) < 0.3)[game]
    pitcher, batter = 6 * fielding + rng.integers(6, size=games)[game], 9 * batting + rng.integers(9, size=len(game))
    umpire, month, bats_right = game % UMPIRES, game * len(MONTHS) // games, batter % 3 > 0
    x, z = rng.normal(0, [[8], [10]], (2, len(game)))

    offsets = rng.normal(0, 0.5, (TEAMS, 1, 2)) + rng.normal(0, 0.2, (TEAMS, len(MONTHS), 2))
    catchers = rng.normal(0, 0.15, (2 * TEAMS, 1)) + rng.normal(0, 0.25, (2 * TEAMS, 4))
    size = rng.normal(0, 0.15, 6 * TEAMS)[pitcher] + rng.normal(0, 0.1, 9 * TEAMS)[batter]
    true_x, true_z = (
        x - offsets[home[game], month, 0],
        z - offsets[home[game], month, 1] - rng.normal(0, 0.3, 9 * TEAMS)[batter],
    )

    def chance(its_edges=None, its_catchers=None):
        top, bottom, inside, outside = (
            by_game[game, umpire, bats_right * 1] + nights[game] if its_edges is None else its_edges
        ).T
        moved = np.array([np.where(bats_right, inside, outside), np.where(bats_right, outside, inside), bottom, top])
        moved += size + (catchers[catcher] if its_catchers is None else its_catchers[None]).T
        return expit(-1.25 * gap(true_x, true_z, *moved))

    def network(x, z):
        return -1.1 * gap(x, z)

    calls = pd.DataFrame(
        {
            "game_pk": game,
            "day": game * 90 // games,
            "game_date": pd.Timestamp(year, 4, 1) + pd.to_timedelta(game * 90 // games, "D"),
            "in_season_totals": True,
            "is_abs_rule": False,
            "called_strike_probability": expit(network(x, z)),
            "is_called_strike": rng.random(len(game)) < chance(),
            "network_log_odds": network(x, z),
            "slope_x": network(x + 0.5, z) - network(x - 0.5, z),
            "slope_z": network(x, z + 0.5) - network(x, z - 0.5),
            "edge_distance_in": gap(x, z),
            "is_right": x > 0,
            "is_high": z > 0,
            "balls": rng.integers(4, size=len(game)),
            "strikes": rng.integers(3, size=len(game)),
            "stand": np.where(bats_right, "R", "L"),
            "call_value": rng.uniform(0.05, 0.25, len(game)),
            "umpire_id": umpire,
            "catcher": catcher,
            "fielding_team": fielding.astype(str),
            "pitcher": pitcher,
            "batter": batter,
            "home_team": home[game],
            "park": home[game],
            "month": np.array(MONTHS)[month],
            "venue_id": None,
            "venue_name": None,
        }
    )
    is_near_top = bats_right & (abs(gap(x, z)) <= 2) & (gap(x, z) == z - HALF_HEIGHT)
    by_umpire = np.array([chance(own[bats_right * 1]) for own in edges])
    framed = (chance() - chance(its_catchers=catchers[catcher].mean(axis=0))) * calls["call_value"]
    return Season(
        calls[calls["network_log_odds"].abs() < 7].reset_index(drop=True),
        extra_strikes=(by_umpire - chance(np.zeros((len(game), 4)))).sum(axis=1) / games,
        wrong_strike_shares=by_umpire @ (is_near_top & (gap(x, z) > 0)) / (by_umpire @ is_near_top),
        framing_runs=framed.groupby(catcher).sum(),
        park_offsets=offsets,
    )
