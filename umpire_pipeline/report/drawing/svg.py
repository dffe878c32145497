"""The SVG elements that templates use by the thousand, where a macro would take most of the rendering time."""

from html import escape

from markupsafe import Markup

from umpire_pipeline.report import words
from umpire_pipeline.report.drawing import typeface

# Blue and vermilion stay apart without red-green vision. Circles and diamonds say the same again.
COLOURS = {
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
        f'aria-label="{escape(words.printable(label))}" font-family="{typeface.FAMILY}, Helvetica, Arial, sans-serif">'
    )


def text(
    content: str,
    x: float,
    y: float,
    size: float,
    room: float,
    weight: int = 400,
    fill: str = COLOURS["ink"],
    anchor: str = "",
) -> Markup:
    """Text that takes at most `room` of width."""
    shown, size = typeface.fit(content, room, size, weight)
    style = f' font-weight="{weight}"' if weight != 400 else ""
    if anchor:
        style += f' text-anchor="{anchor}"'
    return Markup(f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{style}>{escape(shown)}</text>')


def mark(is_strike: bool, x: float, y: float, r: float, number: int | None = None) -> Markup:
    """A diamond for a called strike and a circle for a called ball."""
    if is_strike:
        shape = f'<path d="M{x} {y}m0 -{r}l{r} {r} -{r} {r} -{r} -{r}z" fill="{COLOURS["strike"]}" stroke="#fff"/>'
    else:
        shape = f'<circle cx="{x}" cy="{y}" r="{r}" fill="{COLOURS["ball"]}" stroke="#fff"/>'
    label = (
        text(str(number), x, round(y + 0.38 * r, 1), round(1.15 * r, 1), 2 * r, 700, "#fff", "middle") if number else ""
    )
    return Markup(f"{shape}{label}")


def ring(x: float, y: float, r: float) -> Markup:
    """Marks a call that was overturned."""
    return Markup(
        f'<circle cx="{x}" cy="{y}" r="{r:.1f}" fill="none" '
        f'stroke="{COLOURS["ink"]}" stroke-width="1.6" stroke-dasharray="3 2.4"/>'
    )
