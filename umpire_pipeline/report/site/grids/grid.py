"""A table of the site, as HTML. Its exact values follow it, for static/grids.js to sort and download."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from markupsafe import Markup

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.report import words
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.words import Row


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
    needs_a_difference: bool = False
    """Shown only if two rows' intervals lie apart. It is downloaded either way."""
    has_bar: bool = False
    """Whether its interval is also drawn."""
    is_prose: bool = False
    """Whether it is words that take several lines. They are downloaded as they read."""

    is_labeled: bool = False
    """Whether a phone, which stacks the cells of a list of calls, puts the label before it."""
    sorts: bool = True

    def says_something_in(self, rows: Sequence[Row]) -> bool:
        if self.needs_a_difference:
            known = [row for row in rows if row[self.column] is not None]
            lows, highs = ([row[self.column + end] for row in known] for end in ("_low", "_high"))
            return bool(known) and max(lows) > min(highs)
        if self.repeats:
            return any(row[self.column] != row[self.repeats] for row in rows)
        return not self.optional or any(row[self.column] for row in rows)

    def texts(self, rows: Sequence[Row]) -> list[str]:
        if self.text:
            return list(map(self.text, rows))
        values = [row[self.column] for row in rows]
        # Counts and dates recur, and each is worded once.
        said = {value: self.number(value) if self.number else str(value or "") for value in set(values)}
        return [said[value] for value in values]

    def cells(self, rows: Sequence[Row], base: str) -> list[str]:
        """What is inside each row's cell, as HTML."""
        cells = _escaped(self.texts(rows))
        if self.link:
            pages = zip(map(self.link, rows), cells, strict=True)
            cells = [f'<a href="{escape(base + page)}">{cell}</a>' if page else cell for page, cell in pages]
        if self.aside:
            asides = zip(cells, _escaped(list(map(self.aside, rows))), strict=True)
            cells = [f"{cell} <small>{aside}</small>" if aside else cell for cell, aside in asides]
        if self.has_bar:
            cells = [bar + cell for bar, cell in zip(self._bars(rows), cells, strict=True)]
        return cells

    def _bars(self, rows: Sequence[Row]) -> Iterator[str]:
        reach = max(abs(row[self.column + end] or 0) for end in ("_low", "_high") for row in rows) or 1
        for row in rows:
            if row[self.column] is None:
                yield ""
                continue
            low, middle, high = (round(50 + 46 * row[self.column + end] / reach, 1) for end in ("_low", "", "_high"))
            bar = f'<i style="left:{low}%;width:{high - low:.1f}%"></i><b style="left:{middle}%"></b>'
            yield f'<span class="interval" aria-hidden="true">{bar}</span>'


def _escaped(texts: list[str]) -> list[str]:
    """Hardly any column needs it, so the whole of one is looked at first."""
    whole = "".join(texts)
    return [escape(text, quote=False) for text in texts] if "<" in whole or ">" in whole or "&" in whole else texts


def most(*columns: str) -> Callable[[Row], list[float]]:
    """A sort key: the largest first, and the unknown last."""
    return lambda row: [float("inf") if row[column] is None else -row[column] for column in columns]


def fields_of(headings: Sequence[Heading]) -> list[str]:
    """The values that are downloaded, besides the prose."""
    fields = [name for each in headings for name in (each.also if each.is_prose else (each.column, *each.also))]
    return list(dict.fromkeys(fields))


def values_of(field: str, rows: Sequence[Row]) -> list[object]:
    return [round(value, 6) if isinstance(value := row[field], float) else value for row in rows]


def _body(headings: Sequence[Heading], rows: Sequence[Row], base: str) -> Markup:
    """Rows and cells need no end tags, and static/grid-rows.js gives each cell its heading's class."""
    starts = ["<tr>"] * len(rows)
    for name, start in _FLAGGED.items():
        starts = [start if row.get(name) else other for row, other in zip(rows, starts, strict=True)]
    columns = [each.cells(rows, base) for each in headings]
    return Markup("".join(map("<td>".join, zip(starts, *columns, strict=True))))


# A stint is a traded player's part with one team, and is shown once that team is chosen.
_FLAGGED = {"is_stint": "<tr data-stint hidden>", "is_incomparable": "<tr data-incomparable>"}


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
    shown = tuple(each for each in headings if each.says_something_in(rows))
    if holds:
        saved = [each for each in headings if each in shown or each.needs_a_difference]
        fields = fields_of(saved) + (["zone_rule"] if "zone_rule" in rows[0] else [])
        options = _filters(rows) | options
    else:
        # A table that only sorts needs no more than what it sorts by.
        fields = [each.column for each in shown if each.sorts and not each.is_prose]
    return templating.render(
        "grid.html",
        name=name,
        holds=holds,
        fields=fields,
        head=_head(shown),
        rows=_body(shown, rows, base),
        values=templating.as_json({field: values_of(field, rows) for field in fields}),
        **{"team": "", "more": [], "lists_calls": False} | options,
    )


def _filters(rows: Sequence[Row]) -> dict[str, object]:
    named = {row[side] for side in ("home_team", "away_team", "team") if side in rows[0] for row in rows}
    kinds, season = {row.get("game_type") for row in rows}, rows[0]["season"]
    return {
        "season": season,
        "team_codes": sorted(
            {code for codes in named if codes for code in codes.split("/")}, key=lambda code: words.team(code, season)
        ),
        "game_types": [kind for kind in GRADED_GAME_TYPES if kind in kinds],
    }
