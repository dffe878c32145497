"""Numbers and situations in a fan's words. The terminal, cards and pages all use these."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from typing import Any

from umpire_pipeline.baseball import clubs, zone
from umpire_pipeline.baseball.rules import ABS_RULE, GRADED_GAME_TYPES, TOLERANCE_RULE

Row = dict[str, Any]

UNKNOWN = "n/a"
MINUS = "\N{MINUS SIGN}"
SIMULATED = "SIMULATED DATA: these teams, players and umpires are invented."
ZONE_RULES = {TOLERANCE_RULE: "the rule-book zone, allowing for tracking error", ABS_RULE: "the ABS zone"}
GAME_TYPES = GRADED_GAME_TYPES
HANDS = {"L": "Left-handed batters", "R": "Right-handed batters"}
RUNNERS = {
    "---": "bases empty",
    "1--": "runner on 1st",
    "-2-": "runner on 2nd",
    "--3": "runner on 3rd",
    "12-": "1st and 2nd",
    "1-3": "1st and 3rd",
    "-23": "2nd and 3rd",
    "123": "bases loaded",
}
# By decimal places. Building one takes as long as using it.
_FORMATS = [f"z,.{places}f" for places in range(10)]


def fixed(value: float | None, places: int = 0) -> str:
    return UNKNOWN if value is None else format(value, _FORMATS[places]).replace("-", MINUS)


def signed(value: float | None, places: int = 1) -> str:
    text = fixed(value, places)
    return f"+{text}" if value is not None and value > 0 and text.strip("0.") else text


def percent(share: float | None, places: int = 1) -> str:
    return UNKNOWN if share is None else f"{100 * share:.{places}f}%"


def points(difference: float | None, places: int = 1) -> str:
    """A difference of shares, in percentage points."""
    return signed(difference and 100 * difference, places)


def runs(value: float | None) -> str:
    return fixed(value, 2)


def wins(value: float | None) -> str:
    return fixed(value, 2)


def win_points(wins: float | None) -> str:
    """A call's value in points of win probability."""
    return "under 1" if wins and not round(100 * wins) else fixed(wins and 100 * wins)


def in_points(wins: float) -> str:
    points = win_points(wins)
    return f"{points} point" if points in ("1", "under 1") else f"{points} points"


def of_win_probability(wins: float) -> str:
    return f"{in_points(wins)} of win probability"


def ordinal(number: int) -> str:
    return f"{number:,}" + (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )


def percentile(share: float | None) -> str:
    return UNKNOWN if share is None else ordinal(min(max(round(100 * share), 1), 99))


def span(low: Any, high: Any, number: Callable[[Any], str] = fixed) -> str:
    return UNKNOWN if low is None else f"{number(low)} to {number(high)}"


def with_interval(row: Row, column: str, number: Callable[[Any], str]) -> str:
    interval = span(row[f"{column}_low"], row[f"{column}_high"], number)
    return UNKNOWN if row[column] is None else f"{number(row[column])} ({interval})"


def clear_sign(row: Row, column: str) -> int:
    """1 or -1 if the whole interval lies on that side of zero, and else 0."""
    return int(row[f"{column}_low"] > 0) - int(row[f"{column}_high"] < 0)


def team(code: str, season: int) -> str:
    return clubs.nickname(code, season) or code


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def date_span(first: date, last: date) -> str:
    if first == last:
        return f"on {long_date(last)}"
    return f"from {short_date(first) if first.year == last.year else long_date(first)} to {long_date(last)}"


def printable(text: str) -> str:
    """Without control characters, which XML forbids and a terminal would obey."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def short_date(day: date) -> str:
    return f"{day:%B} {day.day}"


@cache
def long_date(day: date) -> str:
    return f"{short_date(day)}, {day.year}"


def inning(call: Row) -> str:
    return f"{call['inning_topbot']} {call['inning']}"


def half_inning(call: Row) -> str:
    return f"{'top' if call['inning_topbot'] == 'Top' else 'bottom'} of the {ordinal(call['inning'])}"


def situation(call: Row) -> str:
    return _situation(call["balls"], call["strikes"], call["outs"], call["bases"])


@cache
def _situation(balls: int, strikes: int, outs: int | None, bases: str) -> str:
    said = (f"{balls}-{strikes} count", None if outs is None else f"{outs} out", RUNNERS.get(bases))
    return ", ".join(filter(None, said))


def inches(distance: float) -> str:
    return ("under 0.1" if distance < 0.05 else f"{distance:.1f}") + " in."


def ruling(call: Row) -> str:
    return ("strike" if call["is_called_strike"] else "ball") + (" overturned" if call["is_overturned"] else " upheld")


def mistake(call: Row) -> str:
    return f"{wrong_call(call)}, {how_far_off(call)}"


def wrong_call(call: Row) -> str:
    ball = "ball four" if call["balls"] == 3 else "a ball"
    strike = "strike three" if call["strikes"] == 2 else "a strike"
    right, called = (ball, strike) if call["is_called_strike"] else (strike, ball)
    return f"{right.removeprefix('a ')} called {called}"


def how_far_off(call: Row) -> str:
    """As `placeOf` in static/calls.js."""
    gap, edge = call["edge_distance_in"], _nearest_edge(call)
    # A challenge's ruling counts even where Savant's location disagrees.
    if (gap > 0) != call["is_called_strike"]:
        return "by the ruling"
    if gap > 0:
        return f"{inches(gap)} " + {"top": "high", "bottom": "low"}.get(edge, f"off the {edge} edge")
    if gap < -2 * zone.BALL_RADIUS_IN:
        return f"{inches(-gap)} into the zone"
    return f"caught {inches(-gap)} of the {edge} edge"


def _nearest_edge(call: Row) -> str:
    x, z, top, bottom = call["plate_x"], call["plate_z"], call["sz_top"], call["sz_bot"]
    if abs(x) - zone.PLATE_HALF_WIDTH_IN / zone.INCHES_PER_FOOT > max(z - top, bottom - z):
        return "near" if call["stand"] is None else "inside" if (x > 0) == (call["stand"] == "L") else "outside"
    return "top" if 2 * z > top + bottom else "bottom"


def person(name: str | None, player_id: int | None, role: str) -> str:
    return name or (f"{role} {player_id}" if player_id else f"unknown {role}")


def duel(call: Row) -> str:
    pitcher = person(call["pitcher_name"], call["pitcher"], "pitcher")
    return f"{pitcher} to {person(call['batter_name'], call['batter'], 'batter')}"
