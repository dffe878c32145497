"""A table of the site, as HTML. Each row carries its exact values, for static/grids.js to sort and download."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape
from typing import Any, Self

from markupsafe import Markup

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.words import Row

_as_json = json.JSONEncoder(default=str, ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True, eq=False)
class Heading:
    label: str
    column: str
    """The value that is sorted by and downloaded."""
    meaning: str = ""
    number: Callable[[Any], str] | None = None
    text: Callable[[Row], str] | None = None
    """What the cell says, where that is more than its value."""
    aside: Callable[[Row], str] | None = None
    """Smaller words after it."""
    link: Callable[[Row], str] | None = None
    """A page of the season, from the season's folder."""
    also: tuple[str, ...] = ()
    """More columns to download."""
    side_name: str = ""
    """For a value that is positive for the home team: its name once it is turned to one team's side."""
    optional: bool = False
    """Left out of a table in which no row has a value."""
    repeats: str = ""
    """Left out of a table in which it always equals that column."""
    has_bar: bool = False
    """Whether its interval is also drawn."""
    is_prose: bool = False
    """Whether it is words that take several lines. They are downloaded as they read."""

    is_labelled: bool = False
    """Whether a phone, which stacks the cells of a list of calls, puts the label before it."""

    @cached_property
    def attributes(self) -> str:
        kind = ' class="n"' if self.number else ' class="prose"' if self.is_prose else ""
        return kind + (f' data-label="{escape(self.label)}"' if self.is_labelled else "")

    def says_something_in(self, rows: Sequence[Row]) -> bool:
        if self.repeats:
            return any(row[self.column] != row[self.repeats] for row in rows)
        return not self.optional or any(row[self.column] for row in rows)

    def cell(self, row: Row, base: str, reach: float) -> str:
        if self.text:
            content = escape(self.text(row), quote=False)
        else:
            content = self.number(row[self.column]) if self.number else escape(str(row[self.column] or ""), quote=False)
        if self.link and (page := self.link(row)):
            content = f'<a href="{escape(base + page)}">{content}</a>'
        if self.aside and (aside := self.aside(row)):
            content += f" <small>{escape(aside, quote=False)}</small>"
        if self.has_bar and row[self.column] is not None:
            low, middle, high = (round(50 + 46 * row[self.column + end] / reach, 1) for end in ("_low", "", "_high"))
            bar = f'<i style="left:{low}%;width:{high - low:.1f}%"></i><b style="left:{middle}%"></b>'
            content = f'<span class="interval" aria-hidden="true">{bar}</span>{content}'
        return f"<td{self.attributes}>{content}</td>"


def most(*columns: str) -> Callable[[Row], list[float]]:
    """A sort key: the largest first, and the unknown last."""
    return lambda row: [float("inf") if row[column] is None else -row[column] for column in columns]


@dataclass(frozen=True)
class Columns:
    """Those that a table really has."""

    headings: Sequence[Heading]
    fields: Sequence[str]
    """The values that each row carries."""

    @classmethod
    def of(cls, headings: Sequence[Heading], rows: Sequence[Row]) -> Self:
        shown = [each for each in headings if each.says_something_in(rows)]
        fields = [name for each in shown for name in (each.also if each.is_prose else (each.column, *each.also))]
        if "zone_rule" in rows[0]:
            fields.append("zone_rule")
        return cls(shown, list(dict.fromkeys(fields)))

    def html(self, rows: Sequence[Row], base: str) -> Markup:
        barred = [each.column + end for each in self.headings if each.has_bar for end in ("_low", "_high")]
        reach = max((abs(row[end] or 0) for end in barred for row in rows), default=0)
        return Markup("\n".join(self._row(row, base, reach) for row in rows))

    def _row(self, row: Row, base: str, reach: float) -> str:
        values = [round(value, 6) if isinstance(value := row[name], float) else value for name in self.fields]
        carried = escape(_as_json(values), quote=False).replace("'", "&#39;")
        flags = "".join(attribute for name, attribute in _FLAGS.items() if row.get(name))
        cells = "".join([each.cell(row, base, reach) for each in self.headings])
        return f"<tr data-values='{carried}'{flags}>{cells}</tr>"


# A stint is a traded player's part with one team, and is shown once that team is chosen.
_FLAGS = {"is_stint": " data-stint hidden", "is_incomparable": " data-incomparable"}


@cache
def _head(headings: tuple[Heading, ...]) -> Markup:
    """Thousands of game pages have the same."""
    return templating.render("grid_head.html", headings=headings)


def draw(
    name: str,
    headings: Sequence[Heading],
    rows: Sequence[Row],
    base: str = "",
    holds: str | None = None,
    **options: object,
) -> Markup:
    """A table that sorts. If it says what it `holds`, it also filters, and downloads under that name.

    `base` leads to the season's folder. The options are those that grid.html lists.
    """
    if not rows:
        return Markup()
    columns = Columns.of(headings, rows)
    named = [row.get(side) for row in rows for side in ("home_team", "away_team", "team")]
    kinds = {row.get("game_type") for row in rows}
    usual = {
        "team_codes": sorted({code for codes in set(named) if codes for code in codes.split("/")}),
        "game_types": [kind for kind in GRADED_GAME_TYPES if kind in kinds],
        "team": "",
        "more": [],
        "total": len(rows),
        "lists_calls": False,
    }
    return templating.render(
        "grid.html",
        name=name,
        holds=holds,
        columns=columns,
        head=_head(tuple(columns.headings)),
        rows=columns.html(rows, base),
        season=rows[0].get("season"),
        **usual | options,
    )
