"""Small pictures of the zone, two of which stand side by side."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.drawing.zone_plot import Point, ZonePlot, true_offset_in
from umpire_pipeline.report.words import Row

WIDTH, HEIGHT = 244, 280
MISSES_KEY = (("strike", "Ball called a strike"), ("ball", "Strike called a ball"))


def _draw(label: str, plot: ZonePlot, **parts: object) -> Markup:
    nothing = {"marks": "", "filled": None, "dashed": None, "name": None}
    return templating.render("zone_map.svg", label=label, plot=plot, **nothing | parts)


def outlines(label: str, filled: str, dashed: str | None) -> Markup:
    """One zone laid over another."""
    return _draw(label, ZonePlot.around([], WIDTH, HEIGHT, [filled, dashed]), filled=filled, dashed=dashed)


def one_miss(label: str, miss: Row) -> Markup:
    plot = ZonePlot.around([miss], WIDTH, HEIGHT)
    return _draw(label, plot, marks=plot.marks([miss], on_top=[]))


def misses(by_label: Mapping[str, Mapping[int, Sequence[Row]]]) -> list[Markup]:
    """A picture for each label, all at one scale. Its misses are given by game, so that a page can hide some."""
    offsets = {
        label: {
            game_pk: [(true_offset_in(each), each["is_called_strike"]) for each in its]
            for game_pk, its in games.items()
        }
        for label, games in by_label.items()
    }
    every = [offset for games in offsets.values() for its in games.values() for offset, _ in its]
    plot = ZonePlot.around_offsets(every, WIDTH, HEIGHT)

    def marks(name: int, game_pk: int, its: list[tuple[Point, bool]]) -> str:
        # A season has over 20,000 marks, so each only refers to its shape.
        places = ((*plot.exactly_at(*offset), "s" if is_strike else "b") for offset, is_strike in its)
        uses = "".join([f'<use href="#{shape}{name}" x="{x:.1f}" y="{y:.1f}"/>' for x, y, shape in places])
        return f'<g data-game="{game_pk:d}">{uses}</g>'

    return [
        _draw(label, plot, name=name, marks=Markup("".join([marks(name, *each) for each in games.items()])))
        for name, (label, games) in enumerate(offsets.items())
    ]


def edges(label: str, its_edges: Sequence[Row], hand: str) -> Markup:
    """An umpire's edges to one hand, against the league's."""
    return templating.render("edges.svg", label=label, edges=its_edges, hand=hand)
