"""The game card and the scouting report: drawn as SVG, and written as files that are ready to post."""

import re
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import images, templating
from umpire_pipeline.report.game import Game
from umpire_pipeline.report.scouting import Report
from umpire_pipeline.report.teams import team_of
from umpire_pipeline.report.zone_plot import ZonePlot

PNG_WIDTH = 1440


def draw(game: Game) -> Markup:
    return templating.render("card.svg", game=game, plot=ZonePlot.around(game.misses, width=372, height=420))


def draw_report(report: Report) -> Markup:
    return templating.render("scouting.svg", report=report)


def write(svg: str, file: Path) -> Path:
    if file.suffix.lower() not in (".png", ".svg"):
        raise UmpireError(f"Cannot write a picture to {file}. Name a file that ends in .png or .svg.")
    picture = images.to_png(svg, PNG_WIDTH) if file.suffix.lower() == ".png" else images.with_its_font(svg).encode()
    with atomic.replacing_file(file) as draft:
        draft.write_bytes(picture)
    return file


def write_day(games: Sequence[Game], folder: Path) -> list[Path]:
    """A PNG for each game, with its alt text in a file of the same name."""
    written = []
    for game in games:
        # Team codes come from users' files, so only their letters go into a file's name.
        away, home = (re.sub(r"[^A-Za-z0-9]", "", team_of(game.card, is_home))[:8] for is_home in (False, True))
        picture = write(draw(game), folder / f"{game.card['game_date']}-{away}-at-{home}-{game.card['game_pk']}.png")
        atomic.write_text(picture.with_suffix(".txt"), game.alt_text + "\n")
        written += [picture, picture.with_suffix(".txt")]
    return written
