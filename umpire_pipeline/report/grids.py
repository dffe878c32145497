"""The site's tables: which columns each has, and how their values read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from markupsafe import Markup

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.report import game, templating, words
from umpire_pipeline.report.words import Row


@dataclass(frozen=True)
class Heading:
    label: str
    column: str
    """The value that is sorted by and downloaded, under its name in the database."""
    number: Callable[[Any], str] | None = None
    text: Callable[[Row], str] | None = None
    """What the cell says, where that is more than its value."""
    link: Callable[[Row], str] | None = None
    """A page of the season, from the season's folder."""
    optional: bool = False
    """Left out of a table in which no row has a value."""

    def shown(self, row: Row) -> str:
        if self.text:
            return self.text(row)
        return self.number(row[self.column]) if self.number else str(row[self.column] or "")


def game_page(row: Row) -> str:
    return f"games/{row['game_pk']}.html"


def umpire_page(row: Row) -> str:
    return "" if row["umpire_id"] is None else f"umpires/{row['umpire_id']}.html"


def _interval(column: str, number: Callable[[Any], str]) -> Callable[[Row], str]:
    return partial(words.with_interval, column=column, number=number)


_NUMERIC = ' class="n"'
_three_places, _whole_percent = partial(words.fixed, places=3), partial(words.percent, places=0)
_UMPIRE = Heading("Umpire", "umpire_name", text=game.umpire_of, link=umpire_page)
_DATE = Heading("Date", "game_date")
_GAME = Heading("Game", "game_pk", text=game.matchup_of, link=game_page)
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
    Heading("Strikes above expected", "strikes_above_expected", words.signed),
)
_CHALLENGES = (
    _GAMES,
    Heading("Challenges", "challenges", words.fixed),
    Heading("Overturned", "overturned_calls", words.fixed),
    Heading("Rate", "overturn_rate", _whole_percent),
    Heading(
        "Pooled rate (90% interval)", "pooled_overturn_rate", str, _interval("pooled_overturn_rate", _whole_percent)
    ),
    Heading("Runs recovered", "runs_recovered", partial(words.fixed, places=1)),
    Heading("Misses left unchallenged", "unchallenged_misses", words.fixed),
)
_MISS = (
    Heading("Inning", "inning", text=words.inning),
    Heading("Missed call", "miss_distance_in", text=words.mistake),
    Heading("Runs", "call_value", words.runs, optional=True),
    Heading("Helped", "helped"),
    Heading("Situation", "situation"),
    Heading("Pitcher to batter", "duel"),
)

GAME_LOG = (
    _DATE,
    _GAME,
    _CALLS,
    Heading("Missed", "incorrect_calls", words.fixed),
    *_ACCURACY,
    Heading("Favor", "home_favor", str, game.favor_of),
    Heading("Run impact", "total_run_impact", words.runs),
    Heading("Note", "note", optional=True),
)
GAMES = (*GAME_LOG[:2], _UMPIRE, *GAME_LOG[2:])
SKILL = Heading("Skill (90% interval)", "skill", str, _interval("skill", words.points))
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
    Heading("Zone, sq ft", "zone_size_sqft", words.runs),
    Heading("Off consensus, sq ft", "nonconformity_sqft", words.runs),
)
TEAMS = (Heading("Team", "team"), *_GAINS, Heading("The same, batting", "strikes_above_expected_batting", words.signed))
PLAYERS = (
    Heading("Player", "player_name", text=lambda row: words.person(row["player_name"], row["player_id"], row["role"])),
    Heading("Team", "team"),
    *_GAINS,
)
UMPIRE_CHALLENGES = (_UMPIRE, *_CHALLENGES)
TEAM_CHALLENGES = (Heading("Team", "team"), *_CHALLENGES)
GAME_MISSES = _MISS
WORST_CALLS = (_DATE, _GAME, _UMPIRE, *_MISS)
DIAGNOSTICS = (
    Heading("Model", "model"),
    Heading("Chains", "chains", words.fixed),
    Heading("Draws each", "draws_per_chain", words.fixed),
    Heading("Largest R-hat", "max_r_hat", _three_places),
    Heading("Smallest ESS", "min_bulk_ess", words.fixed),
    Heading("Divergences", "divergences", words.fixed),
)


def with_miss_words(miss: Row, card: Row) -> Row:
    """A missed call, with the columns that the tables of misses show."""
    return miss | {
        "situation": words.situation(miss),
        "duel": words.duel(miss),
        "miss_distance_in": abs(miss["edge_distance_in"]),
        "helped": game.gainer_of(card, miss) + (" (overturned)" if miss["is_overturned"] else ""),
    }


def _teams(row: Row) -> list[str]:
    codes = [row.get("home_team"), row.get("away_team"), *(row.get("team") or "").split("/")]
    return [code for code in codes if code]


def _cell(heading: Heading, row: Row, base: str, skill_reach: float) -> Markup:
    value, content = row[heading.column], escape(heading.shown(row))
    if heading.link and (page := heading.link(row)):
        content = f'<a href="{escape(base + page)}">{content}</a>'
    if heading is SKILL:
        low, middle, high = (
            round(50 + 46 * row[name] / skill_reach, 1) for name in ("skill_low", "skill", "skill_high")
        )
        bar = f'<i style="left:{low}%;width:{high - low:.1f}%"></i><b style="left:{middle}%"></b>'
        content = f'<span class="interval" aria-hidden="true">{bar}</span>{content}'
    # Sorting and downloads use the number itself, not its rounded text.
    if isinstance(value, int | float) or heading.number:
        exact = "" if value is None else round(value, 6)
        return Markup(f'<td{_NUMERIC if heading.number else ""} data-value="{exact}">{content}</td>')
    return Markup(f"<td>{content}</td>")


def draw(name: str, headings: Sequence[Heading], rows: Sequence[Row], base: str = "", tools: bool = True) -> Markup:
    """A table that sorts; with `tools`, it also filters and downloads. `base` leads to the season's folder."""
    if not rows:
        return Markup()
    teams = [_teams(row) for row in rows]
    kinds = {row.get("game_type") for row in rows}
    ends = [abs(row[end]) for row in rows for end in ("skill_low", "skill_high")] if SKILL in headings else []
    return templating.render(
        "grid.html",
        name=name,
        headings=[each for each in headings if not each.optional or any(row[each.column] for row in rows)],
        rows=list(zip(rows, teams, strict=True)),
        cell=partial(_cell, base=base, skill_reach=max(ends, default=0)),
        tools=tools,
        teams=sorted({team for row in teams for team in row}),
        has_dates="game_date" in rows[0],
        game_types={kind: label for kind, label in GRADED_GAME_TYPES.items() if kind in kinds},
    )
