"""The SVG elements that templates use by the thousand, where a macro would take most of the rendering time."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape

from markupsafe import Markup

from umpire_pipeline.report import words
from umpire_pipeline.report.drawing import typeface

# Blue and orange stay apart without red-green vision. Circles and diamonds say the same again.
COLORS = {
    "ball": "#0b6fb3",
    "strike": "#cf4f00",
    "navy": "#13263f",
    "ink": "#17202b",
    "muted": "#596575",
    "line": "#d7dde5",
    "wash": "#f3f5f8",
    "zone": "#e9b949",
}


def start(width: float, height: float, label: str, css_class: str, has_links: bool = False) -> Markup:
    role = "group" if has_links else "img"
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{css_class}" viewBox="0 0 {width} {height}" role="{role}" '
        f'aria-label="{escape(words.printable(label))}" fill="{COLORS["ink"]}" '
        f'font-family="{typeface.FAMILY}, Helvetica, Arial, sans-serif">'
    )


# Most of a card's lines are on other cards too.
@lru_cache(maxsize=4096)
def text(
    content: str,
    x: float,
    y: float,
    size: float,
    room: float,
    weight: int = 400,
    fill: str = COLORS["ink"],
    anchor: str = "",
) -> Markup:
    """Text that takes at most `room` of width."""
    shown, size = typeface.fit(content, room, size, weight)
    style = f' fill="{fill}"' if fill != COLORS["ink"] else ""
    if weight != 400:
        style += f' font-weight="{weight}"'
    if anchor:
        style += f' text-anchor="{anchor}"'
    return Markup(f'<text x="{x:g}" y="{y:g}" font-size="{size:g}"{style}>{escape(shown, quote=False)}</text>')


@dataclass
class Flow:
    """Text that runs down a picture. `y` is the baseline of the last line written."""

    y: float

    def write(
        self, content: str, size: int = 16, weight: int = 400, fill: str = COLORS["ink"], x: int = 20, right: int = 520
    ) -> Markup:
        drawn = []
        for line in typeface.wrap(content, right - x, size, weight):
            self.y += round(1.25 * size)
            drawn.append(text(line, x, self.y, size, right - x, weight, fill))
        return Markup("".join(drawn))

    def heading(self, content: str) -> Markup:
        self.y += 18
        return self.write(content.upper(), 16, 700, COLORS["muted"])

    def skip(self, height: float) -> str:
        self.y += height
        return ""


def shape(is_strike: bool, x: float, y: float, r: float) -> str:
    """A diamond for a called strike and a circle for a called ball. It takes its outline from its group."""
    if not is_strike:
        return f'<circle cx="{x:g}" cy="{y:g}" r="{r:g}" fill="{COLORS["ball"]}"/>'
    side = f"{r:g}"
    return f'<path d="M{x:g} {y - r:g}l{side} {side}-{side} {side}-{side}-{side}z" fill="{COLORS["strike"]}"/>'


@lru_cache(maxsize=256)
def mark(is_strike: bool, x: float, y: float, r: float, number: int | None = None) -> Markup:
    """A call's shape on its own, outlined in white."""
    label = (
        text(str(number), x, round(y + 0.38 * r, 1), round(1.15 * r, 1), 2 * r, 700, "#fff", "middle") if number else ""
    )
    return Markup(f'<g stroke="#fff">{shape(is_strike, x, y, r)}</g>{label}')


@lru_cache(maxsize=1024, typed=True)
def gauge(share: float, x: float, y: float, width: float) -> Markup:
    """A bar that is filled up to a knob."""
    filled = round(width * share, 1)
    return Markup(
        f'<g transform="translate({x} {y - 3})" fill="{COLORS["navy"]}">'
        f'<rect width="{width}" height="6" rx="3" fill="{COLORS["line"]}"/><rect width="{filled}" height="6" rx="3"/>'
        f'<circle cx="{filled}" cy="3" r="6" stroke="#fff" stroke-width="1.5"/></g>'
    )


def ring(x: float, y: float, r: float) -> Markup:
    """Marks a call that was overturned."""
    return Markup(
        f'<circle cx="{x}" cy="{y}" r="{r:.1f}" fill="none" '
        f'stroke="{COLORS["ink"]}" stroke-width="1.6" stroke-dasharray="3 2.4"/>'
    )


@lru_cache(maxsize=64)
def swatch(kind: str, x: float, y: float) -> Markup:
    """A sample for a picture's key. The site's pages have a class of the same name for each kind."""
    if kind in ("strike", "ball"):
        return mark(kind == "strike", x, y, 7.5)
    if kind == "ring":
        return ring(x, y, 6.5)
    style = {
        "area": f'fill="{COLORS["zone"]}" fill-opacity=".3" stroke="#b98a1a"',
        "dashes": f'fill="none" stroke="{COLORS["navy"]}" stroke-width="2" stroke-dasharray="4 2.5"',
        "box": f'fill="none" stroke="{COLORS["muted"]}"',
    }[kind]
    return Markup(f'<rect x="{x - 6.5}" y="{y - 6.5}" width="13" height="13" {style}/>')
