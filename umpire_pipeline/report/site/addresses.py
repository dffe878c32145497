"""Where the pages are, from a season's folder."""

import re

from umpire_pipeline.report.words import Row

# All that a build writes at the top of the site.
SHARED, SEASON_FOLDERS = ("index.html", "static", "umpires"), "[0-9][0-9][0-9][0-9]"


def game_page(row: Row) -> str:
    return f"games/{row['game_pk']}.html"


def call_page(row: Row) -> str:
    return f"{game_page(row)}?call={row['call_number']}"


def umpire_page(row: Row) -> str:
    return "" if row["umpire_id"] is None else f"umpires/{row['umpire_id']}.html"


def team_page(code: str | None) -> str:
    """Codes come from users' files, so anything but letters and digits is spelt out. Several teams have no page."""
    if not code or "/" in code:
        return ""
    name = re.sub("[^A-Za-z0-9]", lambda found: f"-{ord(found[0]):x}", code[:30])
    return f"teams/{name}.html"
