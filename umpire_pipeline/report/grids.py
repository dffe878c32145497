"""The site's tables: which columns each has, and how their values read."""

import calendar
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from umpire_pipeline.report import game, teams, words
from umpire_pipeline.report.grid import Heading
from umpire_pipeline.report.words import Row


def game_page(row: Row) -> str:
    return f"games/{row['game_pk']}.html"


def umpire_page(row: Row) -> str:
    return "" if row["umpire_id"] is None else f"umpires/{row['umpire_id']}.html"


def _pooled(label: str, column: str, number: Callable[[Any], str]) -> Heading:
    return Heading(label, column, str, partial(words.with_interval, column=column, number=number))


_three_places, _whole_percent = partial(words.fixed, places=3), partial(words.percent, places=0)
_one_place, _two_places = partial(words.fixed, places=1), partial(words.fixed, places=2)
_signed_wins = partial(words.signed, places=2)
_UMPIRE = Heading("Umpire", "umpire_name", text=game.umpire_of, link=umpire_page)
_DATE = Heading("Date", "game_date")
_GAME = Heading("Game", "game_pk", text=teams.matchup_of, link=game_page)
_TEAM = Heading("Team", "team")
_PLAYER = Heading(
    "Player", "player_name", text=lambda row: words.person(row["player_name"], row["player_id"], row["role"])
)
_INNING = Heading("Inning", "inning", text=words.inning)
_SITUATION = Heading("Situation", "situation", is_prose=True)
_GAMES = Heading("Games", "games", words.fixed)
_CALLS = Heading("Calls", "called_pitches", words.fixed)
_ACCURACY = (
    Heading("Accuracy", "accuracy", words.percent),
    Heading("Above expected", "accuracy_above_expected", words.points),
    Heading("Consistency", "consistency", words.percent),
)
_GAINS = (
    _GAMES,
    _CALLS,
    Heading("Misses for", "misses_for", words.fixed),
    Heading("Misses against", "misses_against", words.fixed),
    Heading("Net runs", "net_runs", words.signed),
    Heading("Net wins", "net_wins", _signed_wins),
    Heading("Net runs as called", "net_runs_as_called", words.signed),
    Heading("Strikes above expected", "strikes_above_expected", words.signed),
)
_CHALLENGES = (
    Heading("Challenges", "challenges", words.fixed),
    Heading("Expected", "expected_challenges", _one_place),
    Heading("Overturned", "overturned_calls", words.fixed),
    Heading("Expected", "expected_overturns", _one_place),
    Heading("Wins recovered", "wins_recovered", _two_places),
    Heading("Expected", "expected_wins", _two_places),
)
_POOLED_RATE = _pooled("Overturn rate, pooled", "pooled_overturn_rate", _whole_percent)
_POOLED_CHALLENGES = (
    _pooled("Challenges above expected, pooled", "pooled_challenges_above_expected", words.signed),
    _pooled("Overturns above expected, pooled", "pooled_overturns_above_expected", words.signed),
    _pooled("Wins above expected, pooled", "pooled_wins_above_expected", _signed_wins),
)
_MISS = (
    _INNING,
    Heading("Missed call", "miss_distance_in", text=lambda row: row["story"], is_prose=True),
    Heading("Wins", "call_value_wins", words.wins, optional=True),
    Heading("Runs", "call_value", words.runs, optional=True),
    Heading("Helped", "helped"),
    _SITUATION,
    Heading("Pitcher to batter", "duel", is_prose=True),
)

GAME_LOG = (
    _DATE,
    _GAME,
    _CALLS,
    Heading("Missed", "incorrect_calls", words.fixed),
    *_ACCURACY,
    Heading("Favor that stood", "home_favor_after_challenges", str, teams.favor_of),
    Heading("In wins", "home_favor_wins", str, teams.favor_in_wins, optional=True),
    Heading("As called", "home_favor", str, teams.favor_as_called, optional=True),
    Heading("Run impact", "total_run_impact", words.runs),
    Heading("Note", "note", optional=True),
)
GAMES = (*GAME_LOG[:2], _UMPIRE, *GAME_LOG[2:])
SKILL = replace(_pooled("Skill (90% interval)", "skill", words.points), has_bar=True)
_CAREER_SKILL = _pooled("Career skill by then", "career_skill", words.points)
_EXTRA_STRIKES = _pooled("Extra strikes a game", "extra_strikes_per_game", words.signed)
LEADERS = (Heading("Rank", "skill_rank", words.fixed, optional=True), _UMPIRE, SKILL, _GAMES, *_ACCURACY[:2])
UMPIRES = (
    *LEADERS[:3],
    Heading(
        "Could rank",
        "skill_rank_low",
        str,
        lambda row: words.span(row["skill_rank_low"], row["skill_rank_high"]),
        optional=True,
    ),
    _GAMES,
    *_ACCURACY,
    Heading("Career skill", "career_skill", words.points),
    _EXTRA_STRIKES,
    Heading("Zone, sq ft", "zone_size_sqft", words.runs),
    Heading("Off consensus, sq ft", "nonconformity_sqft", words.runs),
)
CAREER = (
    Heading("Season", "season", link=lambda row: f"../{row['season']}/{umpire_page(row)}"),
    _GAMES,
    SKILL,
    _CAREER_SKILL,
    _EXTRA_STRIKES,
    Heading("Zone rule", "zone_rule", text=lambda row: words.ZONE_RULES[row["zone_rule"]]),
)
EDGES = (
    Heading("Batters", "stand", text=lambda row: words.HANDS[row["stand"]].split()[0]),
    Heading("Edge", "edge"),
    replace(_pooled("Inches outside the league's", "shift_in", words.signed), has_bar=True),
    _pooled("Close strikes that are wrong", "wrong_strike_share", _whole_percent),
    Heading("League", "league_wrong_strike_share", _whole_percent),
    _pooled("Close balls that are wrong", "wrong_ball_share", _whole_percent),
    Heading("League", "league_wrong_ball_share", _whole_percent),
)
PARKS = (
    Heading("Home team", "home_team"),
    Heading("Park", "venue_name", optional=True),
    Heading("Month", "month", text=lambda row: calendar.month_name[row["month"]]),
    _pooled("Inches to the catcher's right", "offset_x_in", words.signed),
    _pooled("Inches too high", "offset_z_in", words.signed),
)
TEAMS = (_TEAM, *_GAINS, Heading("The same, batting", "strikes_above_expected_batting", words.signed))
PLAYERS = (_PLAYER, _TEAM, *_GAINS)
CATCHERS = (
    _PLAYER,
    _TEAM,
    _pooled("Framing runs", "framing_runs", words.signed),
    _pooled("For 1,000 calls", "framing_runs_per_1000", words.signed),
    *_GAINS,
)
UMPIRE_CHALLENGES = (_UMPIRE, _GAMES, *_CHALLENGES, _POOLED_RATE, *_POOLED_CHALLENGES)
TEAM_CHALLENGES = (
    _TEAM,
    _GAMES,
    *_CHALLENGES,
    Heading("By the rule", "rule_wins_recovered", _two_places),
    Heading("Cost of failures", "cost_of_failures_wins", _two_places),
    *_POOLED_CHALLENGES,
)
PLAYER_CHALLENGES = (_PLAYER, _TEAM, *_CHALLENGES, *_POOLED_CHALLENGES)
GAME_MISSES = _MISS
GAME_CHALLENGES = (
    _INNING,
    Heading("Challenged by", "challenged_by"),
    Heading("Result", "result"),
    Heading("Wins at stake", "call_value_wins", words.wins),
    Heading("Break-even", "break_even_confidence", _whole_percent),
    Heading("Challenges left", "challenges_left", words.fixed),
    _SITUATION,
)
WORST_CALLS = (_DATE, _GAME, _UMPIRE, *_MISS)
DIAGNOSTICS = (
    Heading("Model", "model"),
    Heading("Chains", "chains", words.fixed),
    Heading("Draws each", "draws_per_chain", words.fixed),
    Heading("Largest R-hat", "max_r_hat", _three_places),
    Heading("Smallest ESS", "min_bulk_ess", words.fixed),
    Heading("Divergences", "divergences", words.fixed),
)


def with_miss_words(miss: Row, of_game: game.Game) -> Row:
    """A missed call, with the columns that the tables of misses show."""
    return miss | {
        "story": of_game.story(miss),
        "situation": teams.situation_at(of_game.card, miss),
        "duel": words.duel(miss),
        "miss_distance_in": abs(miss["edge_distance_in"]),
        "helped": teams.helped_by(of_game.card, miss),
    }


def with_challenge_words(call: Row, card: Row) -> Row:
    called, role = ("strike", "batter") if call["is_called_strike"] else ("ball", "fielder")
    player = words.person(call["challenger_name"], call["challenger_id"], role)
    return call | {
        "challenged_by": f"{player}, {teams.loser_of(card, call)}",
        "result": f"{called} {'overturned' if call['is_overturned'] else 'upheld'}",
        "situation": teams.situation_at(card, call),
    }
