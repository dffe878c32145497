"""Where the pages are. Those of a season are given from its folder."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import quote

from umpire_pipeline.report.words import Row

# The one address on another host. Pages link to it, and load nothing from it.
VIDEO_PAGE = "https://baseballsavant.mlb.com/sporty-videos?playId="

# All that a build writes besides `index.html`. Any other file is the user's own.
_SHARED = ("static/*", "trends.html", "umpires/[0-9]*.html")
_IN_A_SEASON = (
    *(f"{page}.html" for page in ("index", "umpires", "games", "teams", "players", "calls", "challenges", "model")),
    *("break-even.js", "calls/*.js", "games/[0-9]*.html", "umpires/[0-9]*.html", "teams/*.html"),
    *("club-games.js", "challenges/*.html", "days/[0-9]*.html"),
)


def seasons_listed_in(site: Path) -> list[int]:
    """Those that the site's own picker offers."""
    with suppress(OSError):
        return list(map(int, re.findall(rb"\b\d{4}\b", (site / "static" / "seasons.js").read_bytes().split(b";")[0])))
    return []


def remove_others(site: Path, season: int | None, kept: set[str]) -> None:
    """Remove the shared pages, and the season's, that an earlier build wrote and this one does not keep."""
    patterns = [*_SHARED, *(f"{season}/{page}" for page in _IN_A_SEASON if season)]
    for file in [file for pattern in patterns for file in site.glob(pattern)]:
        if file.relative_to(site).as_posix() not in kept and file.is_file():
            file.unlink()
            # A folder goes with its last file.
            with suppress(OSError):
                file.parent.rmdir()
                (site / str(season)).rmdir()


def game_page(row: Row) -> str:
    return f"games/{row['game_pk']}.html"


def call_page(row: Row) -> str:
    """Or its game's, for a row that is of no one call."""
    return f"{game_page(row)}?call={row['call_number']}" if "call_number" in row else game_page(row)


def day_page(day: date) -> str:
    return f"days/{day}.html"


def video_page(row: Row) -> str:
    return VIDEO_PAGE + quote(row["play_id"], safe="") if row["play_id"] else ""


def umpire_page(row: Row) -> str:
    return "" if row["umpire_id"] is None else f"umpires/{row['umpire_id']}.html"


def team_page(code: str | None) -> str:
    """Codes come from users' files, so anything but letters and digits is spelled out. Several teams have no page."""
    if not code or "/" in code:
        return ""
    name = re.sub("[^A-Za-z0-9]", lambda found: f"-{ord(found[0]):x}", code[:30])
    return f"teams/{name}.html"


def challenges_page(code: str) -> str:
    return team_page(code).replace("teams/", "challenges/", 1)
