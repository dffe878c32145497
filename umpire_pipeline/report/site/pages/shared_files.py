"""The files that all pages share. What spans seasons is here, so that one's build leaves no other stale."""

import base64
import json
import shutil
from collections import defaultdict
from pathlib import Path

import duckdb

from umpire_pipeline.baseball import clubs, intervals, rules
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.drawing import typeface
from umpire_pipeline.report.site import addresses

STATIC = Path(__file__).parents[1] / "static"


def write(connection: duckdb.DuckDBPyConnection, folder: Path, seasons: list[int]) -> None:
    folder.mkdir()
    for file in [*STATIC.iterdir(), *typeface.FILES.values()]:
        shutil.copyfile(file, folder / file.name)
    shutil.copyfile(typeface.FOLDER / "LICENSE.txt", folder / "font-licence.txt")
    # A page that is opened from disk can load scripts, but cannot read files.
    fonts = {weight: base64.b64encode(file.read_bytes()).decode() for weight, file in typeface.FILES.items()}
    _write_script(folder / "fonts.js", FONTS=fonts)
    [(games,)] = connection.execute(queries.select("findable_games", seasons=seasons)).fetchall()
    _write_script(folder / "search-index.js", FINDABLE=_findable(connection, seasons), GAMES=json.loads(games))
    spellings = {code: clubs.spellings(code) for code in queries.teams(connection)}
    _write_script(
        folder / "seasons.js",
        SEASONS=seasons,
        CAREERS=_careers(connection, seasons),
        TEAM_NAMES=spellings,
        EVEN_UNDER_RUNS=rules.EVEN_UNDER_RUNS,
        Z_OF_INTERVAL=intervals.Z,
        RUNNERS=list(words.RUNNERS.values()),
        VIDEO_PAGE=addresses.VIDEO_PAGE,
    )


def _write_script(file: Path, **constants: object) -> None:
    lines = (f"const {name} = {json.dumps(value, separators=(',', ':'))};\n" for name, value in constants.items())
    file.write_text("".join(lines), encoding="utf-8")


def _careers(connection: duckdb.DuckDBPyConnection, seasons: list[int]) -> dict[int, list[list[object]]]:
    careers = defaultdict(list)
    for row in reversed(queries.rows(connection, "careers", seasons=seasons)):
        skill = words.with_interval(row, "skill", words.points)
        place = words.percentile(row["skill_percentile"]) if row["skill_rank"] else "unranked"
        careers[row["umpire_id"]].append([row["season"], row["games"], skill, place])
    return careers


def _findable(connection: duckdb.DuckDBPyConnection, seasons: list[int]) -> list[list[object]]:
    """For each: its kind, id, name, page in a season's folder, and seasons."""
    found: list[list[object]] = []
    for row in queries.rows(connection, "search_index", seasons=seasons):
        kind, its_id = row["kind"], row["id"]
        name, page = {
            "umpire": (words.person(row["name"], its_id, kind), addresses.umpire_page({"umpire_id": its_id})),
            "team": (clubs.full_name(its_id, row["seasons"][0]), addresses.team_page(its_id)),
        }.get(kind, (words.person(row["name"], its_id, kind), "players.html"))
        if page:
            found.append([kind, its_id, name, page, row["seasons"]])
    return found
