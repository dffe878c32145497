"""A table of the site, as HTML."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from markupsafe import Markup

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.report import templating
from umpire_pipeline.report.words import Row

_NUMERIC, _PROSE = ' class="n"', ' class="prose"'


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
    has_bar: bool = False
    """Whether its interval is also drawn."""
    is_prose: bool = False
    """Whether its cells may take several lines."""

    def shown(self, row: Row) -> str:
        if self.text:
            return self.text(row)
        return self.number(row[self.column]) if self.number else str(row[self.column] or "")


def most(*columns: str) -> Callable[[Row], list[float]]:
    """A sort key: the largest first, and the unknown last."""
    return lambda row: [float("inf") if row[column] is None else -row[column] for column in columns]


def _teams(row: Row) -> list[str]:
    codes = [row.get("home_team"), row.get("away_team"), *(row.get("team") or "").split("/")]
    return [code for code in codes if code]


def _cell(heading: Heading, row: Row, base: str, reach: float) -> Markup:
    value, content = row[heading.column], escape(heading.shown(row))
    if heading.link and (page := heading.link(row)):
        content = f'<a href="{escape(base + page)}">{content}</a>'
    if heading.has_bar:
        low, middle, high = (round(50 + 46 * row[heading.column + end] / reach, 1) for end in ("_low", "", "_high"))
        bar = f'<i style="left:{low}%;width:{high - low:.1f}%"></i><b style="left:{middle}%"></b>'
        content = f'<span class="interval" aria-hidden="true">{bar}</span>{content}'
    attributes = _NUMERIC if heading.number else _PROSE if heading.is_prose else ""
    # Sorting and downloads use the number itself, not its rounded text.
    if isinstance(value, int | float) or heading.number:
        attributes += f' data-value="{"" if value is None else round(value, 6)}"'
    return Markup(f"<td{attributes}>{content}</td>")


def draw(name: str, headings: Sequence[Heading], rows: Sequence[Row], base: str = "", tools: bool = True) -> Markup:
    """A table that sorts; with `tools`, it also filters and downloads. `base` leads to the season's folder."""
    if not rows:
        return Markup()
    codes = [_teams(row) for row in rows]
    kinds = {row.get("game_type") for row in rows}
    ends = [
        abs(row[each.column + end]) for each in headings if each.has_bar for row in rows for end in ("_low", "_high")
    ]
    return templating.render(
        "grid.html",
        name=name,
        headings=[each for each in headings if not each.optional or any(row[each.column] for row in rows)],
        rows=list(zip(rows, codes, strict=True)),
        cell=partial(_cell, base=base, reach=max(ends, default=0)),
        tools=tools,
        teams=sorted({team for row in codes for team in row}),
        has_dates="game_date" in rows[0],
        game_types={kind: label for kind, label in GRADED_GAME_TYPES.items() if kind in kinds},
    )
