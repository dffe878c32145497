"""The template engine. Everything is escaped, in pages and in SVG alike."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from umpire_pipeline.report import typeface, words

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

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {"words": words, "typeface": typeface, "colour": COLOURS}


def render(template: str, **values: object) -> Markup:
    return Markup(_environment.get_template(template).render(values).strip())
