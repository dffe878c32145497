"""The columns of the site's tables: what each means, and how its values read."""

import calendar
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from umpire_pipeline.baseball import clubs
from umpire_pipeline.report import teams, words
from umpire_pipeline.report.glossary import TERMS
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.grids.grid import Heading

_whole_percent, _signed_wins = partial(words.percent, places=0), partial(words.signed, places=2)
_one_place, _two_places = partial(words.fixed, places=1), partial(words.fixed, places=2)


class _Videos(Heading):
    def cells(self, rows: Sequence[words.Row], base: str) -> list[str]:
        return [_video_link(row) if row["play_id"] else "" for row in rows]


def _video_link(call: words.Row) -> str:
    """As `videoLink` in static/page.js. Every such link reads alike, so its name says which call it shows."""
    name = f"Video: {words.inning(call)}, {call['balls']}-{call['strikes']} count"
    return f'<a class="video" href="{addresses.video_page(call)}" aria-label="{escape(name)}">Video</a>'


def _points(wins: float | None) -> str:
    return words.UNKNOWN if wins is None else words.in_points(wins)


def _count(label: str, column: str, meaning: str) -> Heading:
    return Heading(label, column, meaning, words.fixed)


def _estimate(label: str, column: str, meaning: str, number: Callable[[Any], str]) -> Heading:
    low, high = f"{column}_low", f"{column}_high"
    return Heading(
        label,
        column,
        f"{meaning} In parentheses, its 90% interval.",
        number,
        aside=lambda row: "" if row[column] is None else f"({words.span(row[low], row[high], number)})",
        also=(low, high),
    )


def _adjusted(label: str, column: str, meaning: str, number: Callable[[Any], str]) -> Heading:
    return replace(_estimate(label, column, meaning, number), needs_a_difference=True)


def _favor(label: str, column: str, side_name: str, meaning: str, text: Callable[[words.Row], str]) -> Heading:
    meaning += " With a team chosen it is from that team's side; otherwise it sorts by size."
    return Heading(label, column, meaning, str, text, side_name=side_name, optional=True)


def _not_graded(card: words.Row) -> str:
    others = (card["all_calls"] or 0) - (card["called_pitches"] or 0)
    return f"+{others} untracked" if others else ""


UMPIRE = Heading("Umpire", "umpire_name", text=teams.umpire_of, link=addresses.umpire_page, also=("umpire_id",))
TEAM = Heading("Team", "team", link=lambda row: addresses.team_page(row["team"]))
CLUB = replace(TEAM, text=lambda row: clubs.full_name(row["team"], row["season"]))
CHALLENGING_CLUB = replace(CLUB, link=lambda row: addresses.challenges_page(row["team"]))
PLAYER = Heading(
    "Player",
    "player_name",
    text=lambda row: words.person(row["player_name"], row["player_id"], row["role"]),
    also=("player_id", "role"),
)
DATE = Heading("Date", "game_date")
GAME = Heading(
    "Game",
    "away_team",
    text=teams.score_line,
    aside=teams.which_game,
    sorts=False,
    link=addresses.game_page,
    also=("away_final_score", "home_team", "home_final_score", "game_pk", "game_type"),
)
GAMES = _count("Games", "games", "Regular-season games with complete data.")
CALLS = _count("Calls", "called_pitches", "Calls that were graded.")

ACCURACY = Heading("Accuracy", "accuracy", TERMS["Accuracy"], words.percent)
ABOVE_EXPECTED = Heading(
    "Above expected",
    "accuracy_above_expected",
    TERMS["Above expected"],
    words.points,
)
CONSISTENCY = Heading(
    "Consistency",
    "consistency",
    TERMS["Consistency"],
    words.percent,
)
OF_A_GAME = (
    replace(CALLS, aside=_not_graded, also=("all_calls",)),
    _count("Missed", "incorrect_calls", TERMS["Miss"]),
    ACCURACY,
    ABOVE_EXPECTED,
    CONSISTENCY,
    replace(
        _favor(
            "Favor",
            "home_favor_after_challenges",
            "favor_runs",
            TERMS["Favor"],
            teams.favor_of,
        ),
        aside=teams.doubt_of_favor,
        also=("home_favor_after_challenges_low", "home_favor_after_challenges_high", "home_favor_probability"),
    ),
    _favor(
        "Win probability",
        "home_favor_wins",
        "favor_wins",
        TERMS["Win probability"],
        teams.favor_in_wins,
    ),
    replace(
        _favor("As called", "home_favor", "favor_runs_as_called", TERMS["As called"], teams.favor_as_called),
        repeats="home_favor_after_challenges",
    ),
    Heading("Run impact", "total_run_impact", TERMS["Run impact"], words.runs, optional=True),
    Heading(
        "Note",
        "note",
        "Partial games, and those with over a fifth of their calls untracked, sort last by any figure.",
        optional=True,
        is_prose=True,
    ),
)

SKILL = replace(
    _estimate(
        "Skill",
        "skill",
        TERMS["Skill"],
        words.points,
    ),
    has_bar=True,
)
CAREER_SKILL = _estimate(
    "Career skill",
    "career_skill",
    TERMS["Career skill"],
    words.points,
)
RANK = Heading(
    "Rank",
    "skill_rank",
    "Place by skill, with the range that it could really be. It takes 10 games.",
    lambda rank: "unranked" if rank is None else words.fixed(rank),
    aside=lambda row: f"({words.span(row['skill_rank_low'], row['skill_rank_high'])})" if row["skill_rank"] else "",
    also=("skill_rank_low", "skill_rank_high"),
    optional=True,
)
EXTRA_STRIKES = _estimate(
    "Extra strikes",
    "extra_strikes_per_game",
    TERMS["Extra strikes"],
    words.signed,
)
ZONE_FIGURES = (
    Heading(
        "Zone, sq ft",
        "zone_size_sqft",
        "The area in which a strike call is likelier than not. It takes 20 games.",
        words.runs,
        optional=True,
    ),
    Heading(
        "Off consensus",
        "nonconformity_sqft",
        TERMS["Off consensus"],
        words.runs,
        optional=True,
    ),
)
SEASON = Heading("Season", "season", link=lambda row: f"../{row['season']}/{addresses.umpire_page(row)}")

GAINS = (
    Heading(
        "Net runs", "net_runs", "Runs gained on the misses that stood, less runs lost.", words.signed, optional=True
    ),
    Heading(
        "Net wins",
        "net_wins",
        "The same calls in wins, which weighs them by how close the game was.",
        _signed_wins,
        optional=True,
    ),
    Heading(
        "Net runs as called", "net_runs_as_called", "Net runs before any challenge.", words.signed, repeats="net_runs"
    ),
    _count("Misses for", "misses_for", "Missed calls that helped, and stood."),
    _count("Misses against", "misses_against", "Missed calls that hurt, and stood."),
    Heading(
        "Strikes above expected",
        "strikes_above_expected",
        TERMS["Strikes above expected"],
        words.signed,
    ),
    GAMES,
    CALLS,
)
BY_CHANCE = Heading(
    "By chance",
    "chance_net_runs",
    TERMS["By chance"],
    lambda runs: words.UNKNOWN if runs is None else f"\N{PLUS-MINUS SIGN}{runs:.1f}",
    optional=True,
)
WHILE_BATTING = Heading(
    "Strikes above expected, batting", "strikes_above_expected_batting", "The same against its batters.", words.signed
)
FRAMING = (
    replace(
        _estimate(
            "Framing runs that stand",
            "framing_runs_after_challenges",
            "Those that are left after challenges.",
            words.signed,
        ),
        optional=True,
    ),
    _estimate(
        "Framing runs",
        "framing_runs",
        TERMS["Framing runs"],
        words.signed,
    ),
    _estimate("Per 1,000 calls", "framing_runs_per_1000", "Framing runs as a rate.", words.signed),
)

_BY_TYPICAL_PLAYERS = "What typical players would have had from the same calls."
_CHALLENGES = _count("Challenges", "challenges", "Calls challenged.")
_EXPECTED_CHALLENGES = Heading("Expected challenges", "expected_challenges", _BY_TYPICAL_PLAYERS, _one_place)
_OVERTURNED = _count("Overturned", "overturned_calls", "Challenges that changed the call.")
_OVERTURN_RATE = Heading("Overturn rate", "overturn_rate", "The share that changed the call.", _whole_percent)
_RECOVERED = Heading("Wins recovered", "wins_recovered", "What the overturned calls were worth.", words.wins)
CHALLENGES_OF_AN_UMPIRE = (
    _CHALLENGES,
    _EXPECTED_CHALLENGES,
    _OVERTURNED,
    Heading("Expected overturns", "expected_overturns", _BY_TYPICAL_PLAYERS, _one_place),
    _OVERTURN_RATE,
    _adjusted("Adjusted overturn rate", "pooled_overturn_rate", TERMS["Adjusted"], _whole_percent),
    _RECOVERED,
    Heading("Expected wins", "expected_wins", _BY_TYPICAL_PLAYERS, words.wins),
    *(
        replace(each, also=(*each.also, each.column.removeprefix("pooled_")))
        for what, number in (("challenges", words.signed), ("overturns", words.signed), ("wins", _signed_wins))
        for each in [
            _adjusted(
                f"Extra {what}",
                f"pooled_{what}_above_expected",
                f"{what.capitalize()} less those expected, adjusted for luck.",
                number,
            )
        ]
    ),
)
_NET_WINS = Heading(
    "Net wins above expected",
    "net_wins_above_expected",
    "Wins recovered less the cost of failures, beyond a typical player's on the same calls.",
    _signed_wins,
)
_GAINED_AND_LOST = (
    replace(_RECOVERED, also=("expected_wins", "wins_above_expected")),
    Heading("Cost of failures", "cost_of_failures_wins", "Wins given up by losing challenges.", words.wins),
)
CHALLENGES_OF_A_PITCHER = (_NET_WINS, _CHALLENGES, _OVERTURNED, *_GAINED_AND_LOST)
CHALLENGES_OF_A_CHALLENGER = (
    _NET_WINS,
    _adjusted("Adjusted net wins", "pooled_net_wins_above_expected", TERMS["Adjusted"], _signed_wins),
    _CHALLENGES,
    _EXPECTED_CHALLENGES,
    Heading(
        "Challenges by the rule",
        "rule_challenges",
        "Those that typical players would make at the break-even.",
        _one_place,
    ),
    _adjusted("Readiness", "readiness", TERMS["Readiness"], _two_places),
    replace(_OVERTURNED, also=("expected_overturns",)),
    replace(_OVERTURN_RATE, also=("expected_overturn_rate",)),
    _adjusted("Eye", "pooled_overturn_rate_above_expected", TERMS["Eye"], partial(words.points, places=0)),
    *_GAINED_AND_LOST,
)
BY_THE_RULE = Heading(
    "Wins by the rule", "rule_wins_recovered", "Wins that typical players would recover at the break-even.", words.wins
)

INNING = Heading("Inning", "call_number", text=words.inning, link=addresses.call_page, also=("inning", "inning_topbot"))
VIDEO = _Videos("Video", "play_id", optional=True, sorts=False)
SITUATION = Heading(
    "Situation",
    "situation",
    text=teams.situation_at,
    is_prose=True,
    also=("balls", "strikes", "outs", "away_score", "home_score"),
)
STORY = Heading("Missed call", "missed_call", text=teams.story, is_prose=True)
INCHES = Heading(
    "Inches", "miss_distance_in", "How far the ball was from making the call right.", _one_place, is_labeled=True
)
WINS = Heading("Win probability", "call_value_wins", TERMS["Win probability"], _points, optional=True, is_labeled=True)
RUNS = Heading(
    "Runs",
    "call_value",
    "Runs expected after a ball, less those after a strike.",
    words.runs,
    optional=True,
    is_labeled=True,
)
OF_A_LISTED_MISS = (
    replace(STORY, text=teams.story_in_a_list, also=("is_called_strike", "is_overturned")),
    INCHES,
    *(
        replace(each, column=column, meaning=f"{each.meaning} An overturned call moved nothing.", also=(each.column,))
        for each, column in ((WINS, "wins_that_stood"), (RUNS, "runs_that_stood"))
    ),
)
HELPED = Heading("Helped", "helped", text=teams.helped_by, is_prose=True, is_labeled=True)
DUEL = Heading("Pitcher to batter", "pitcher_to_batter", text=words.duel, is_prose=True, also=("pitcher", "batter"))
OF_A_CHALLENGE = (
    Heading("Challenged by", "challenged_by", text=teams.challenger_of, is_prose=True),
    Heading("Result", "result", text=words.ruling, is_prose=True),
    WINS,
    Heading(
        "Break-even",
        "break_even_confidence",
        TERMS["Break-even"],
        _whole_percent,
        is_labeled=True,
    ),
    Heading("Challenges left", "challenges_left", "Those that the team held before it.", words.fixed, is_labeled=True),
)

OF_A_PARK = (
    Heading("Home team", "home_team", text=lambda row: clubs.full_name(row["home_team"], row["season"])),
    Heading("Park", "venue_name", optional=True),
    Heading("Month", "month", text=lambda row: calendar.month_name[row["month"]]),
    _estimate(
        "Inches to the right", "offset_x_in", "How far to the catcher's right pitches were tracked.", words.signed
    ),
    _estimate("Inches too high", "offset_z_in", "How far above their true height.", words.signed),
)
OF_A_MONTH = (
    Heading("Month", "when", text=lambda row: row["name"]),
    GAMES,
    Heading("Area, sq. in.", "zone_area_sqin", "Where a strike call was likelier than not.", words.fixed),
    Heading("Width, in.", "zone_width_in", number=_one_place),
    Heading("Top, in.", "zone_top_in", "Above the ground.", _one_place),
    Heading("Bottom, in.", "zone_bottom_in", "Above the ground.", _one_place),
    Heading(
        "Strict accuracy",
        "accuracy_no_tolerance",
        "With no allowance for tracking error. MLB changed the zone that it is judged by in 2026.",
        words.percent,
    ),
    Heading("Calls challenged", "challenge_rate", number=words.percent, optional=True),
    replace(_OVERTURN_RATE, optional=True),
)
OF_A_SAMPLER = (
    Heading("Model", "model"),
    _count("Chains", "chains", "Independent runs of the sampler."),
    _count("Draws each", "draws_per_chain", "Draws kept from each."),
    Heading("Largest R-hat", "max_r_hat", "Near 1 when the runs agree.", partial(words.fixed, places=3)),
    _count("Smallest ESS", "min_bulk_ess", "How many independent draws they are worth, at worst."),
    _count("Divergences", "divergences", "Steps in which the sampler lost its way."),
)
OF_A_FORECAST = (
    Heading("Forecast", "forecast", text=lambda row: row["forecast"].capitalize()),
    _count("Cases", "cases", "Games or calls that came after the forecast was made."),
    _estimate(
        "Came true", "slope", "What followed, for each unit forecast beyond the baseline. 1 is right.", _two_places
    ),
    Heading(
        "Error, as a share of the baseline's",
        "error_ratio",
        "Its squared error, as a share of the baseline's.",
        _whole_percent,
        also=("error", "baseline_error"),
    ),
    Heading("Baseline", "baseline", is_prose=True),
)
