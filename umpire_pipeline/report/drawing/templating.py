"""The template engine. Everything is escaped, in pages and in SVG alike."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from umpire_pipeline.report import teams, words
from umpire_pipeline.report.drawing import svg, typeface
from umpire_pipeline.wording import counted

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(sorted(Path(__file__).parents[1].glob("*/templates"))),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {
    "words": words,
    "teams": teams,
    "counted": counted,
    "typeface": typeface,
    "colour": svg.COLOURS,
}
_environment.filters["within"] = lambda value, limit: max(-limit, min(value, limit))
_environment.globals |= {"start": svg.start, "text": svg.text, "mark": svg.mark, "ring": svg.ring}


def render(template: str, **values: object) -> Markup:
    return Markup(_environment.get_template(template).render(values).strip())
