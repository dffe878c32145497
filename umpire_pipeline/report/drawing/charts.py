"""Charts as SVG, for pages and for Dagster's UI."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import accumulate

from markupsafe import Markup

from umpire_pipeline.baseball.situations import CELLS, COUNTS, STATES
from umpire_pipeline.report import words
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.words import Row
from umpire_pipeline.wording import counted

Point = tuple[float, float]
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    title: str
    href: str = ""
    label: str = ""


@dataclass(frozen=True)
class Chart:
    """Lines and dots on two axes. Each axis runs between its `limits`, or else its outer ticks."""

    description: str
    x_title: str
    y_title: str
    x_ticks: Ticks
    y_ticks: Ticks
    x_limits: Point | None = None
    lines: Sequence[Sequence[Point]] = ()
    guide: Sequence[Point] = ()
    dots: Sequence[Dot] = field(default_factory=list)
    width: int = 480
    height: int = 300

    @cached_property
    def _scales(self) -> tuple[float, float, float, float]:
        """For each axis: the pixel of zero, and the pixels of one unit."""
        left, right = self.x_limits or (self.x_ticks[0][0], self.x_ticks[-1][0])
        bottom, top = self.y_ticks[0][0], self.y_ticks[-1][0]
        across, down = (self.width - 78) / (right - left), (self.height - 58) / (bottom - top)
        return 58 - left * across, across, self.height - 44 - bottom * down, down

    def x(self, value: float) -> float:
        at_zero, across, _, _ = self._scales
        return round(at_zero + value * across, 1)

    def y(self, value: float) -> float:
        _, _, at_zero, down = self._scales
        return round(at_zero + value * down, 1)

    def points(self, points: Sequence[Point]) -> str:
        x_zero, across, y_zero, down = self._scales
        return " ".join([f"{x_zero + x * across:.1f},{y_zero + y * down:.1f}" for x, y in points])

    def draw(self) -> Markup:
        return templating.render("chart.svg", chart=self)


def round_ticks(values: Sequence[float], least_span: float, label: Callable[[float], str]) -> Ticks:
    """A few round values that span zero and the data."""
    return _ticks(min(-least_span / 2, *values), max(least_span / 2, *values), label)


def _ticks(low: float, high: float, label: Callable[[float], str]) -> Ticks:
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if (high - low) / (power * multiple) <= 6)
    return [(n * step, label(n * step)) for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def heat_map(values: Sequence[float], title: str) -> Markup:
    """One cell for each base-out state and count, in the order of `CELLS`."""
    light, dark, top = (247, 250, 253), (8, 64, 129), max(values)
    cells = []
    for place, (_, value) in enumerate(zip(CELLS, values, strict=True)):
        depth = math.sqrt(max(value, 0) / top)
        fill = "#" + "".join(f"{round(a + (b - a) * depth**1.5):02x}" for a, b in zip(light, dark, strict=True))
        cells.append((*divmod(place, len(COUNTS)), words.runs(value), fill, depth > 0.7))
    return templating.render("heat_map.svg", title=title, states=STATES, counts=COUNTS, cells=cells)


def calibration(buckets: Sequence[Row]) -> Markup:
    ticks = [(n / 4, f"{25 * n}%") for n in range(5)]
    dots = [
        Dot(
            bucket["expected_accuracy"],
            bucket["accuracy"],
            f"{counted(bucket['called_pitches'], 'call')}: "
            f"expected {words.percent(bucket['expected_accuracy'])}, actual {words.percent(bucket['accuracy'])}",
        )
        for bucket in buckets
    ]
    description = "Calibration: actual against expected accuracy in 20 buckets"
    return Chart(
        description, "Expected accuracy", "Actual accuracy", ticks, ticks, guide=[(0, 0), (1, 1)], dots=dots, height=400
    ).draw()


def trend(cards: Sequence[Row], href: Callable[[Row], str]) -> Markup:
    """An umpire's accuracy above expected in each game, and over the season so far."""
    days = [card["game_date"].toordinal() for card in cards]
    above = [100 * card["accuracy_above_expected"] for card in cards]
    calls = [card["called_pitches"] for card in cards]
    so_far = accumulate(value * count for value, count in zip(above, calls, strict=True))
    first, last = cards[0]["game_date"], cards[-1]["game_date"]
    months = [date(first.year, month, 1) for month in range(first.month, min(last.month + 1, 12) + 1)]
    limits = (months[0].toordinal(), max(months[-1].toordinal(), days[-1] + 1))
    return Chart(
        "Accuracy above expected in each game, and its running average",
        "Games (dots) and the season so far (line)",
        "Points above expected",
        x_ticks=[(month.toordinal(), f"{month:%b}") for month in months],
        y_ticks=round_ticks(above, 6, lambda value: words.signed(value, 0)),
        x_limits=limits,
        lines=[[(day, total / count) for day, total, count in zip(days, so_far, accumulate(calls), strict=True)]],
        guide=[(limit, 0) for limit in limits],
        dots=[
            Dot(day, value, f"{words.long_date(card['game_date'])}: {words.signed(value)} points", href(card))
            for day, value, card in zip(days, above, cards, strict=True)
        ],
    ).draw()


def zone_areas(months: Sequence[Row], width: int, height: int) -> Markup:
    """The called zone's area in each month that has one, season after season."""
    seasons: dict[int, list[Dot]] = defaultdict(list)
    for place, month in enumerate(months):
        area, name = month["zone_area_sqin"], f"{date(month['season'], month['month'], 1):%B %Y}"
        dots = seasons[month["season"]]
        # A winter takes the room of a month.
        dots.append(Dot(place + len(seasons), area, f"{name}: {words.fixed(area)} sq in"))
    areas, ticks = [month["zone_area_sqin"] for month in months], list[tuple[float, str]]()
    for season, dots in reversed(seasons.items()):
        middle = (dots[0].x + dots[-1].x) / 2
        # There is room for four years' names.
        if not ticks or ticks[-1][0] - middle >= (len(months) + len(seasons)) / 4:
            ticks.append((middle, str(season)))
    return Chart(
        "The called zone's area, month by month",
        "Month by month",
        "Square inches",
        ticks,
        _ticks(min(areas) - 10, max(areas) + 10, words.fixed),
        x_limits=(0, len(months) + len(seasons)),
        lines=[[(dot.x, dot.y) for dot in dots] for dots in seasons.values()],
        dots=[dot for dots in seasons.values() for dot in dots],
        width=width,
        height=height,
    ).draw()


def components(umpires: Sequence[Row], x_title: str, y_title: str, href: Callable[[Row], str]) -> Markup:
    """Umpires by two principal components, given as `x` and `y`. The outermost are named where there is room."""
    x_ticks, y_ticks = (
        round_ticks([1.12 * umpire[axis] for umpire in umpires], 6, lambda value: words.signed(value, 0))
        for axis in "xy"
    )
    dots: list[Dot] = []
    chart = Chart(
        f"Umpires by {x_title} and {y_title}", x_title, y_title, x_ticks, y_ticks, dots=dots, width=480, height=440
    )
    for place, umpire in enumerate(sorted(umpires, key=lambda umpire: -math.hypot(umpire["x"], umpire["y"]))):
        x, y, name = chart.x(umpire["x"]), chart.y(umpire["y"]), umpire["umpire_name"] or str(umpire["umpire_id"])
        covers_a_dot = any(abs(chart.x(other["x"]) - x) < 52 and 2 < y - chart.y(other["y"]) < 24 for other in umpires)
        is_crowded = any(dot.label and abs(chart.x(dot.x) - x) < 106 and abs(chart.y(dot.y) - y) < 18 for dot in dots)
        label = name if place < 24 and not (covers_a_dot or is_crowded) else ""
        dots.append(Dot(umpire["x"], umpire["y"], name, href(umpire), label))
    return chart.draw()
