"""The template engine. Everything is escaped, in pages and in SVG alike."""

import json
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from umpire_pipeline.report import teams, words
from umpire_pipeline.report.drawing import svg
from umpire_pipeline.wording import counted

_encode = json.JSONEncoder(default=str, ensure_ascii=False, separators=(",", ":")).encode


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Most lookups are of a row's column, which Jinja would try only after failing to find an attribute."""
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


_environment = _Environment(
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
    "color": svg.COLORS,
}
_environment.filters["within"] = lambda value, limit: max(-limit, min(value, limit))
_environment.globals |= {"start": svg.start, "text": svg.text, "mark": svg.mark, "ring": svg.ring, "gauge": svg.gauge}
_environment.globals |= {"Flow": svg.Flow, "swatch": svg.swatch}


def render(template: str, **values: object) -> Markup:
    return Markup(_environment.get_template(template).render(values).strip())


def as_json(value: object) -> Markup:
    """For a script element, in which only a less-than sign could end the JSON early."""
    return Markup(_encode(value).replace("<", "\\u003c"))
