"""The columns of the site's tables: what each means, and how its values read."""

import calendar
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from umpire_pipeline.baseball import clubs
from umpire_pipeline.report import teams, words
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


def _count(label: str, column: str, meaning: str) -> Heading:
    return Heading(label, column, meaning, words.fixed)


def _estimate(label: str, column: str, meaning: str, number: Callable[[Any], str]) -> Heading:
    low, high = f"{column}_low", f"{column}_high"
    return Heading(
        label,
        column,
        f"{meaning} The brackets hold its 90% interval.",
        number,
        aside=lambda row: "" if row[column] is None else f"({words.span(row[low], row[high], number)})",
        also=(low, high),
    )


def _favor(label: str, column: str, side_name: str, meaning: str, text: Callable[[words.Row], str]) -> Heading:
    meaning += " With a team chosen it is from that team's side; otherwise it sorts by size."
    return Heading(label, column, meaning, str, text, side_name=side_name, optional=True)


UMPIRE = Heading("Umpire", "umpire_name", text=teams.umpire_of, link=addresses.umpire_page, also=("umpire_id",))
TEAM = Heading(
    "Team",
    "team",
    aside=lambda row: clubs.nickname(row["team"], row["season"]),
    link=lambda row: addresses.team_page(row["team"]),
)
PLAYER = Heading(
    "Player",
    "player_name",
    text=lambda row: words.person(row["player_name"], row["player_id"], row["role"]),
    also=("player_id", "role"),
)
ROLE = Heading("As", "role")
DATE = Heading("Date", "game_date")
GAME = Heading(
    "Game",
    "away_team",
    text=teams.matchup_of,
    aside=teams.matchup_aside,
    link=addresses.game_page,
    also=("away_final_score", "home_team", "home_final_score", "game_pk", "game_type"),
)
GAMES = _count("Games", "games", "Whole, graded games of the regular season.")
CALLS = _count("Calls", "called_pitches", "Pitches that the batter let go, and that were tracked.")

ACCURACY = Heading("Accuracy", "accuracy", "The share of calls that were right.", words.percent)
ABOVE_EXPECTED = Heading(
    "Above expected",
    "accuracy_above_expected",
    "Accuracy less an average umpire's on the same pitches, in percentage points.",
    words.points,
)
CONSISTENCY = Heading(
    "Consistency",
    "consistency",
    "The share of calls that fit the zone which the umpire called that day.",
    words.percent,
)
OF_A_GAME = (
    replace(_count("Calls", "all_calls", "Pitches that the batter let go, tracked or not."), also=("called_pitches",)),
    _count("Missed", "incorrect_calls", "Strikes called balls, and balls called strikes."),
    ACCURACY,
    ABOVE_EXPECTED,
    CONSISTENCY,
    replace(
        _favor(
            "Favor",
            "home_favor_after_challenges",
            "favor_runs",
            "The runs that the misses which stood handed one team, and how likely it is that it really gained. "
            "Under 0.1 is even.",
            teams.favor_of,
        ),
        aside=teams.doubt_of_favor,
        also=("home_favor_after_challenges_low", "home_favor_after_challenges_high", "home_favor_probability"),
    ),
    _favor(
        "In wins",
        "home_favor_wins",
        "favor_wins",
        "The same as a chance of winning: 0.100 is ten points.",
        teams.favor_in_wins,
    ),
    replace(
        _favor(
            "As called", "home_favor", "favor_runs_as_called", "The favor before any challenge.", teams.favor_as_called
        ),
        repeats="home_favor_after_challenges",
    ),
    Heading(
        "Run impact", "total_run_impact", "The runs moved by all misses, whoever gained.", words.runs, optional=True
    ),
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
        "The season's accuracy above expected against the league's, with luck discounted.",
        words.points,
    ),
    has_bar=True,
)
CAREER_SKILL = _estimate(
    "Career skill",
    "career_skill",
    "From this season and, fading, earlier ones, each against its own league.",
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
    "Called strikes that the umpire is expected to add to his next game.",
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
        "Square feet in which that zone and the league's disagree.",
        words.runs,
        optional=True,
    ),
)
SEASON = Heading("Season", "season", link=lambda row: f"../{row['season']}/{addresses.umpire_page(row)}")
ZONE_RULE = Heading("Zone rule", "zone_rule", text=lambda row: words.ZONE_RULES[row["zone_rule"]], is_prose=True)
OF_AN_EDGE = (
    Heading("Edge", "edge", aside=lambda row: words.HANDS[row["stand"]].lower()),
    replace(_estimate("Inches out", "shift_in", "How far it lies outside the league's.", words.signed), has_bar=True),
    _estimate(
        "Wrong strikes",
        "wrong_strike_share",
        "Of called strikes within 2 inches, the share that missed.",
        _whole_percent,
    ),
    Heading("League's wrong strikes", "league_wrong_strike_share", "The same for an average umpire.", _whole_percent),
    _estimate(
        "Wrong balls",
        "wrong_ball_share",
        "Of called balls within 2 inches, the share that were strikes.",
        _whole_percent,
    ),
    Heading("League's wrong balls", "league_wrong_ball_share", "The same for an average umpire.", _whole_percent),
)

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
        "Strikes called, less an average umpire's: good for the defence, bad for batters. A team's are in the field.",
        words.signed,
    ),
    GAMES,
    CALLS,
)
BY_CHANCE = Heading(
    "By chance",
    "chance_net_runs",
    "If each miss were as likely to go either way, net runs would stay within this nine times in ten.",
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
        "Runs saved by his own effect on calls, against the average catcher.",
        words.signed,
    ),
    _estimate("For 1,000 calls", "framing_runs_per_1000", "Framing runs as a rate.", words.signed),
)

_BY_TYPICAL_PLAYERS = "What typical players would have had from the same calls."
_ADJUSTED = "adjusted for luck."
_three_places, _signed_thousandths = partial(words.fixed, places=3), partial(words.signed, places=3)
_CHALLENGES = _count("Challenges", "challenges", "Calls challenged.")
_EXPECTED_CHALLENGES = Heading("Expected challenges", "expected_challenges", _BY_TYPICAL_PLAYERS, _one_place)
_OVERTURNED = _count("Overturned", "overturned_calls", "Challenges that changed the call.")
_OVERTURN_RATE = Heading("Overturn rate", "overturn_rate", "The share that changed the call.", _whole_percent)
_RECOVERED = Heading("Wins recovered", "wins_recovered", "What the overturned calls were worth.", _three_places)
CHALLENGES_OF_AN_UMPIRE = (
    _CHALLENGES,
    _EXPECTED_CHALLENGES,
    _OVERTURNED,
    Heading("Expected overturns", "expected_overturns", _BY_TYPICAL_PLAYERS, _one_place),
    _OVERTURN_RATE,
    _estimate("Adjusted overturn rate", "pooled_overturn_rate", f"The overturn rate, {_ADJUSTED}", _whole_percent),
    replace(_RECOVERED, number=_two_places),
    Heading("Expected wins", "expected_wins", _BY_TYPICAL_PLAYERS, _two_places),
    *(
        replace(each, also=(*each.also, each.column.removeprefix("pooled_")))
        for what, number in (("challenges", words.signed), ("overturns", words.signed), ("wins", _signed_wins))
        for each in [
            _estimate(
                f"Adjusted extra {what}",
                f"pooled_{what}_above_expected",
                f"{what.capitalize()} less those expected, {_ADJUSTED}",
                number,
            )
        ]
    ),
)
_NET_WINS = Heading(
    "Net wins above expected",
    "net_wins_above_expected",
    "Wins recovered less the cost of failures, beyond a typical player's on the same calls.",
    _signed_thousandths,
)
_GAINED_AND_LOST = (
    replace(_RECOVERED, also=("expected_wins", "wins_above_expected")),
    Heading("Cost of failures", "cost_of_failures_wins", "Wins given up by losing challenges.", _three_places),
)
CHALLENGES_OF_A_PITCHER = (_NET_WINS, _CHALLENGES, _OVERTURNED, *_GAINED_AND_LOST)
CHALLENGES_OF_A_CHALLENGER = (
    _NET_WINS,
    _estimate(
        "Adjusted net wins",
        "pooled_net_wins_above_expected",
        f"Net wins above expected, {_ADJUSTED}",
        _signed_thousandths,
    ),
    _CHALLENGES,
    _EXPECTED_CHALLENGES,
    _estimate("Readiness", "readiness", f"Challenges for each one by a typical player, {_ADJUSTED}", _two_places),
    replace(_OVERTURNED, also=("expected_overturns",)),
    replace(_OVERTURN_RATE, also=("expected_overturn_rate",)),
    _estimate(
        "Eye",
        "pooled_overturn_rate_above_expected",
        f"Points of overturn rate above a typical player who challenged as often, {_ADJUSTED}",
        partial(words.points, places=0),
    ),
    *_GAINED_AND_LOST,
)
BY_THE_RULE = Heading(
    "By the rule", "rule_wins_recovered", "Wins that typical players would recover at the break-even.", _three_places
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
    "Inches", "miss_distance_in", "How far the ball was from making the call right.", words.inches, is_labelled=True
)
WINS = Heading(
    "Wins",
    "call_value_wins",
    "How far the call moved the chance of winning: 0.100 is ten points.",
    words.wins,
    optional=True,
    is_labelled=True,
)
RUNS = Heading(
    "Runs",
    "call_value",
    "Runs expected after a ball, less those after a strike.",
    words.runs,
    optional=True,
    is_labelled=True,
)
OF_A_LISTED_MISS = (
    replace(STORY, text=teams.story_in_a_list, also=("is_called_strike", "is_overturned")),
    INCHES,
    *(
        replace(each, column=column, meaning=f"{each.meaning} An overturned call moved nothing.", also=(each.column,))
        for each, column in ((WINS, "wins_that_stood"), (RUNS, "runs_that_stood"))
    ),
)
HELPED = Heading("Helped", "helped", text=teams.helped_by, is_prose=True, is_labelled=True)
DUEL = Heading("Pitcher to batter", "pitcher_to_batter", text=words.duel, is_prose=True, also=("pitcher", "batter"))
OF_A_CHALLENGE = (
    Heading("Challenged by", "challenged_by", text=teams.challenger_of, is_prose=True),
    Heading("Result", "result", text=words.ruling, is_prose=True),
    replace(WINS, label="Wins at stake", meaning="How far the call would move the chance of winning."),
    Heading(
        "Break-even",
        "break_even_confidence",
        "How sure of a miss the player had to be for the challenge to pay.",
        _whole_percent,
        is_labelled=True,
    ),
    Heading("Challenges left", "challenges_left", "Those that the team held before it.", words.fixed, is_labelled=True),
)

OF_A_PARK = (
    Heading("Home team", "home_team", aside=lambda row: clubs.nickname(row["home_team"], row["season"])),
    Heading("Park", "venue_name", optional=True),
    Heading("Month", "month", text=lambda row: calendar.month_name[row["month"]]),
    _estimate(
        "Inches to the right", "offset_x_in", "How far to the catcher's right pitches were tracked.", words.signed
    ),
    _estimate("Inches too high", "offset_z_in", "How far above their true height.", words.signed),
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
        "Error",
        "error_ratio",
        "Its squared error, as a share of the baseline's.",
        _whole_percent,
        also=("error", "baseline_error"),
    ),
    Heading("Baseline", "baseline", is_prose=True),
)
