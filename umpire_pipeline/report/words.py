"""Numbers and situations in a fan's words. The terminal, cards and pages all use these."""

from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

from umpire_pipeline.baseball import clubs
from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import ABS_RULE, GRADED_GAME_TYPES, TOLERANCE_RULE

Row = dict[str, Any]

UNKNOWN = "n/a"
MINUS = "\N{MINUS SIGN}"
SIMULATED = "SIMULATED DATA: these teams, players and umpires are invented."
ZONE_RULES = {TOLERANCE_RULE: "rule-book zone with tracking tolerance", ABS_RULE: "ABS zone, no tolerance"}
EDGES_KEY = (
    "From the catcher's view. The dashed line is the league's zone, and shifts from it are drawn twice as large. "
    "Bands and brackets are 90% intervals; a grey edge is not clearly off the league's."
)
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
    return fixed(value, 3)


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


@cache
def fit(label: str) -> str:
    return Fit.from_label(label).games


def team(code: str, season: int) -> str:
    return f"{code} {clubs.nickname(code, season)}".strip()


def date_span(first: date, last: date) -> str:
    return f"on {long_date(last)}" if first == last else f"from {first:%B} {first.day} to {long_date(last)}"


def printable(text: str) -> str:
    """Without control characters, which XML forbids and a terminal would obey."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@cache
def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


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
    return ("under 0.1" if distance < 0.05 else f"{distance:.1f}") + "\N{DOUBLE PRIME}"


def ruling(call: Row) -> str:
    return ("strike" if call["is_called_strike"] else "ball") + (" overturned" if call["is_overturned"] else " upheld")


def mistake(call: Row) -> str:
    distance = inches(abs(call["edge_distance_in"]))
    ball, strike = (
        "ball four" if call["balls"] == 3 else "a ball",
        "strike three" if call["strikes"] == 2 else "a strike",
    )
    right, called, side = (ball, strike, "out") if call["is_called_strike"] else (strike, ball, "in")
    # A challenge's ruling counts even where Savant's location disagrees.
    by_location = (call["edge_distance_in"] > 0) == call["is_called_strike"]
    return f"{right.removeprefix('a ')} called {called}, {f'{distance} {side}' if by_location else 'by the ruling'}"


def person(name: str | None, player_id: int | None, role: str) -> str:
    return name or (f"{role} {player_id}" if player_id else f"unknown {role}")


def duel(call: Row) -> str:
    pitcher = person(call["pitcher_name"], call["pitcher"], "pitcher")
    return f"{pitcher} to {person(call['batter_name'], call['batter'], 'batter')}"
