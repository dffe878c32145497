"""The static site. A season's pages are written into a copy, which then takes the old site's place in one step."""

import json
import operator
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import duckdb

from umpire_pipeline import atomic, parallel
from umpire_pipeline.report import (
    challenge_page,
    game_pages,
    queries,
    season_pages,
    templating,
    typeface,
    umpire_pages,
    words,
)
from umpire_pipeline.report.pages import SeasonFolder, share
from umpire_pipeline.store import engine

STATIC = Path(__file__).parent / "static"
GAMES_A_TASK = 300


def build(
    database: Path, season: int, site: Path, is_simulated: bool, code_version: str, reuse: bool, outdated: set[int]
) -> None:
    """Write the season's pages and those that all seasons share.

    With `reuse`, a game that has not changed keeps its page. `outdated` seasons were published by another release,
    and have no part in the shared pages until they are built again.
    """
    with engine.open_read_only(database) as connection, atomic.replacing_folder(site) as draft:
        seasons = [year for year in queries.seasons(connection) if year == season or (site / str(year)).exists()]
        for other in set(seasons) - {season}:
            shutil.copytree(site / str(other), draft / str(other), copy_function=share)
        _write_static(connection, draft / "static", seasons)

        if not (current := [year for year in seasons if year not in outdated]):
            empty = templating.render("empty.html", root="", season=None, is_simulated=is_simulated)
            (draft / "index.html").write_text(empty, encoding="utf-8")
            return
        folder = SeasonFolder(database, draft, season, is_simulated, site if reuse else None, code_version)
        listed = connection.sql(f"select game_pk from game_scorecards where season = {season:d}").fetchall()
        run: Callable[..., Iterator[None]] = parallel.each if len(listed) > GAMES_A_TASK else map
        tasks = (
            [partial(write, folder) for write in (umpire_pages.write, season_pages.write, challenge_page.write)]
            if listed
            else []
        )
        tasks.append(partial(season_pages.write_front_page, replace(folder, season=current[0]), current[1:]))
        tasks.append(partial(umpire_pages.write_scouting_reports, folder, current))
        # The workers start on these while this process finds the games that have changed.
        begun = run(operator.call, tasks)
        changed = game_pages.reuse_unchanged(connection, folder, [game_pk for (game_pk,) in listed])
        list(chain(begun, run(partial(game_pages.write, folder), parallel.in_chunks(changed, GAMES_A_TASK))))


def _write_static(connection: duckdb.DuckDBPyConnection, folder: Path, seasons: list[int]) -> None:
    folder.mkdir()
    for file in [*STATIC.iterdir(), *typeface.FILES.values()]:
        shutil.copyfile(file, folder / file.name)
    shutil.copyfile(typeface.FOLDER / "LICENSE.txt", folder / "font-licence.txt")
    # What spans seasons is in one file, so that building one season leaves no other's pages out of date.
    careers = defaultdict(list)
    for row in engine.as_dicts(connection.sql("from umpire_seasons order by season desc, umpire_id")):
        if row["season"] in seasons:
            skill = words.with_interval(row, "skill", words.points)
            careers[row["umpire_id"]].append(
                [
                    row["season"],
                    row["games"],
                    skill,
                    words.percentile(row["skill_percentile"]),
                    row["zone_rule"].replace("abs", "ABS"),
                ]
            )
    (folder / "seasons.js").write_text(
        f"const SEASONS = {seasons};\nconst CAREERS = {json.dumps(careers)};\n", encoding="utf-8"
    )
