"""The typeface of every picture, and text fitted to a width in it. SVG cannot wrap or shrink text itself."""

import base64
import io
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path

import font_source_sans_pro
from fontTools.ttLib import TTFont

from umpire_pipeline.report.words import printable

FAMILY = "Source Sans Pro"
FOLDER = Path(font_source_sans_pro.font_directory)
FILES = {400: FOLDER / "SourceSansPro-Regular.ttf", 700: FOLDER / "SourceSansPro-Bold.ttf"}
# Text shrinks to this share of its size before it is cut.
_SMALLEST = 0.7


@cache
def _advances(weight: int) -> dict[str, float]:
    with TTFont(FILES[weight]) as font:
        units, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[glyph][0] / units for code, glyph in font.getBestCmap().items()}


def covers(text: str) -> bool:
    return set(text) - {"\n"} <= _advances(400).keys()


def width(text: str, size: float, weight: int = 400) -> float:
    advances = _advances(weight)
    return size * sum(map(advances.get, text, repeat(1.0)))


def fit(text: str, room: float, size: float, weight: int = 400) -> tuple[str, float]:
    """The text and the size at which it fits: smaller if need be, then cut short."""
    text = printable(text)
    if (needed := width(text, size, weight)) <= room:
        return text, size
    size = max(size * room / needed, size * _SMALLEST) - 0.05
    while width(text, size, weight) > room:
        text = text[: min(len(text), 200) - 2] + "\N{HORIZONTAL ELLIPSIS}"
    return text, round(size, 2)


@lru_cache(maxsize=4096)
def wrap(text: str, room: float, size: float, weight: int = 400) -> list[str]:
    if text and width(text, size, weight) <= room:
        return [text]
    lines, used = [], room
    for word in text.split():
        needed = width(f" {word}", size, weight)
        if used + needed > room:
            lines.append(word)
            used = needed
        else:
            lines[-1] += f" {word}"
            used += needed
    return lines


def embedded_css(text: str) -> str:
    """Font rules that carry just the letters of the text, for an SVG that travels alone."""
    from fontTools import subset

    rules = []
    for weight, file in FILES.items():
        subsetter, packed = subset.Subsetter(subset.Options(hinting=False, layout_features=["kern"])), io.BytesIO()
        subsetter.populate(text=text)
        with TTFont(file) as font:
            subsetter.subset(font)
            font.save(packed)
        source = f"url(data:font/ttf;base64,{base64.b64encode(packed.getvalue()).decode()})"
        rules.append(f"@font-face{{font-family:'{FAMILY}';font-weight:{weight};src:{source}}}")
    return "".join(rules)
