"""Places calls and zones on a picture of the strike zone, from the catcher's view."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from umpire_pipeline.baseball.zone import (
    BALL_RADIUS_IN,
    INCHES_PER_FOOT,
    PLATE_HALF_WIDTH_IN,
    SCALED_BOTTOM_FT,
    SCALED_TOP_FT,
)
from umpire_pipeline.report.drawing import svg
from umpire_pipeline.report.words import Row

Point = tuple[float, float]

_MIDDLE_FT = (SCALED_TOP_FT + SCALED_BOTTOM_FT) / 2
HALF_HEIGHT_IN = (SCALED_TOP_FT - _MIDDLE_FT) * INCHES_PER_FOOT


def true_offset_in(call: Row) -> tuple[float, float]:
    """Inches right of and above the drawn zone's center, at the pitch's true distance from its batter's nearer edge."""
    above_top = (call["plate_z"] - call["sz_top"]) * INCHES_PER_FOOT
    below_bottom = (call["sz_bot"] - call["plate_z"]) * INCHES_PER_FOOT
    is_high = above_top > below_bottom
    up = max(HALF_HEIGHT_IN + above_top, 0) if is_high else -max(HALF_HEIGHT_IN + below_bottom, 0)
    return call["plate_x"] * INCHES_PER_FOOT, up


def _corners_in(wkt: str) -> list[Point]:
    """Two opposite corners of a polygon's bounds, as the centers of balls that would fill them."""
    if not (feet := list(map(float, re.findall(r"-?[\d.]+(?:e-?\d+)?", wkt)))):
        return []
    return [
        (end(feet[::2]) * INCHES_PER_FOOT - inward, (end(feet[1::2]) - _MIDDLE_FT) * INCHES_PER_FOOT - inward)
        for end, inward in ((min, -BALL_RADIUS_IN), (max, BALL_RADIUS_IN))
    ]


@dataclass(frozen=True)
class ZonePlot:
    width: float
    height: float
    px_per_in: float

    @classmethod
    def around(cls, calls: Sequence[Row], width: float, height: float, zones: Sequence[str | None] = ()) -> "ZonePlot":
        """With room for the calls, and for polygons that are given in feet."""
        corners = [corner for wkt in zones if wkt for corner in _corners_in(wkt)]
        return cls.around_offsets([*map(true_offset_in, calls), *corners], width, height)

    @classmethod
    def around_offsets(cls, offsets: Sequence[Point], width: float, height: float) -> "ZonePlot":
        """The usual scale, or a smaller one if a call lies far out."""
        margin = BALL_RADIUS_IN + 0.8
        half_width = max([16.0] + [abs(right) + margin for right, _ in offsets])
        half_height = max([19.0] + [abs(up) + margin for _, up in offsets])
        return cls(width, height, min(width / 2 / half_width, height / 2 / half_height))

    def exactly_at(self, right_in: float, up_in: float) -> Point:
        return self.width / 2 + right_in * self.px_per_in, self.height / 2 - up_in * self.px_per_in

    def at(self, right_in: float, up_in: float) -> Point:
        x, y = self.exactly_at(right_in, up_in)
        return round(x, 1), round(y, 1)

    def place(self, call: Row) -> tuple[float, float]:
        return self.at(*true_offset_in(call))

    def marks(self, misses: Sequence[Row], on_top: Sequence[Row]) -> Markup:
        """Each miss at the size of the ball. The first of `on_top` is uppermost."""
        drawn, raised = [], {miss["call_number"] for miss in on_top}
        for miss in [*(miss for miss in misses if miss["call_number"] not in raised), *reversed(on_top)]:
            x, y = self.place(miss)
            shape = svg.shape(miss["is_called_strike"], x, y, self.ball_radius)
            ring = svg.ring(x, y, self.ball_radius + 3) if miss["is_overturned"] else ""
            drawn.append(f'<g class="miss" data-call="{miss["call_number"]:d}">{shape}{ring}</g>')
        return Markup(f'<g stroke="#fff">{"".join(drawn)}</g>')

    def numbered(self, calls: Sequence[Row]) -> list[tuple[Point, Point]]:
        """For each call, its mark's place and its number's. A number that another mark would hide moves aside."""
        marks, labels, radius = [self.place(call) for call in calls], list[Point](), self.ball_radius
        for number, (x, y) in enumerate(marks):
            if all(math.dist((x, y), other) > 1.4 * radius for other in marks[:number] + labels):
                labels.append((x, y))
                continue
            around = [
                (round(x + 2.4 * radius * math.cos(turn), 1), round(y + 2.4 * radius * math.sin(turn), 1))
                for turn in (math.pi * step / 6 for step in range(12))
            ]
            inside = [
                at
                for at in around
                if radius < at[0] < self.width - radius and 2 * radius < at[1] < self.height - radius
            ]
            labels.append(max(inside or around, key=lambda at: min(math.dist(at, other) for other in marks + labels)))
        return list(zip(marks, labels, strict=True))

    @cached_property
    def ball_radius(self) -> float:
        return round(BALL_RADIUS_IN * self.px_per_in, 1)

    @cached_property
    def zone_path(self) -> str:
        (left, top), (right, bottom) = (self.at(side * PLATE_HALF_WIDTH_IN, -side * HALF_HEIGHT_IN) for side in (-1, 1))
        return f"M{left} {top}H{right}V{bottom}H{left}Z"

    @cached_property
    def plate_path(self) -> str:
        """Home plate along the lower edge, pointing at the catcher."""
        (left, _), (right, _) = (self.at(side * PLATE_HALF_WIDTH_IN, 0) for side in (-1, 1))
        return f"M{left} {self.height - 22}H{right}v7L{self.width / 2} {self.height - 5}L{left} {self.height - 15}Z"

    def outline(self, wkt: str, stroke_px: float) -> Markup:
        """The attributes of a path that draws a polygon given in feet."""
        scale, (left, ground) = self.px_per_in * INCHES_PER_FOOT, self.at(0, -_MIDDLE_FT * INCHES_PER_FOOT)
        rings = "".join(f"M{ring.replace(',', '')}Z" for ring in re.findall(r"\(([-\d.e, ]+)\)", wkt))
        # SVG needs neither a zero before the point nor a space before a minus sign.
        rings = rings.replace(" 0.", " .").replace("-0.", "-.").replace(" -", "-")
        return Markup(
            f'd="{rings}" transform="matrix({scale:.2f} 0 0 {-scale:.2f} {left} {ground})" '
            f'stroke-width="{stroke_px / scale:.4f}" fill-rule="evenodd"'
        )
