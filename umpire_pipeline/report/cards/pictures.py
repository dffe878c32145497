"""Cards: drawn as SVG, and written as files that are ready to post."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.report.drawing import images, templating
from umpire_pipeline.report.drawing.zone_plot import ZonePlot

PNG_WIDTH = 1440
_PICTURES = (".png", ".svg")


def draw(game: Game) -> Markup:
    plot = ZonePlot.around(game.misses, width=280, height=328, zones=[game.card["zone_wkt"]])
    return templating.render("card.svg", game=game, plot=plot)


def write(svg: str, file: Path) -> Path:
    if file.suffix.lower() not in _PICTURES:
        raise UmpireError(f"Cannot write a picture to {file}. Name a file that ends in .png or .svg.")
    picture = images.to_png(svg, PNG_WIDTH) if file.suffix.lower() == ".png" else images.with_its_font(svg).encode()
    with atomic.replacing_file(file) as draft:
        draft.write_bytes(picture)
    return file


def write_several(games: Sequence[Game], output: Path) -> list[Path]:
    """A picture for each game, with its alt text in a file of the same name.

    `output` is a folder, or a picture's name. Several games share that name, each with its id.
    """
    written = []
    for game in games:
        if output.suffix.lower() not in (*_PICTURES, ".jpg", ".jpeg", ".pdf", ".gif", ".webp"):
            file = output / f"{game.file_stem}.png"
        else:
            file = output.with_stem(f"{output.stem}-{game.card['game_pk']}") if len(games) > 1 else output
        atomic.write_text(write(draw(game), file).with_suffix(".txt"), game.alt_text + "\n")
        written += [file, file.with_suffix(".txt")]
    return written


def png(game: Game) -> bytes:
    return images.to_png(draw(game), PNG_WIDTH)
