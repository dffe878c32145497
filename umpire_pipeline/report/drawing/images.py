"""Turns an SVG into a file that looks the same anywhere."""

import html

import resvg_py

from umpire_pipeline.report.drawing import typeface


def to_png(svg: str, width: int) -> bytes:
    fonts = [str(file) for file in typeface.FILES.values()]
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=str(svg),
            width=width,
            background="white",
            font_files=fonts,
            skip_system_fonts=typeface.covers(str(svg)),
        )
    )


def with_its_font(svg: str) -> str:
    return f"{str(svg).removesuffix('</svg>')}<style>{typeface.embedded_css(html.unescape(str(svg)))}</style></svg>"
