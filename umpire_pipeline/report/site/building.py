"""The static site. A season's pages are written into a copy, which then takes the old site's place in one step."""

import operator
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from umpire_pipeline import atomic, parallel
from umpire_pipeline.report import queries
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.pages import (
    call_lists,
    challenge_page,
    game_pages,
    season_pages,
    shared_files,
    team_pages,
    umpire_pages,
)
from umpire_pipeline.store import engine

GAMES_A_TASK = 300
_WRITERS = (call_lists.write, umpire_pages.write, season_pages.write, team_pages.write, challenge_page.write)


def build(
    database: Path, season: int, site: Path, is_simulated: bool, code_version: str, reuse: bool, outdated: set[int]
) -> None:
    """Write the season's pages and those that all seasons share.

    With `reuse`, a game that has not changed keeps its page. `outdated` seasons were published by another release,
    and have no part in the shared pages until they are built again.
    """
    with engine.open_read_only(database) as connection, atomic.replacing_folder(site) as draft:
        _keep_users_files(site, draft)
        seasons = [year for year in queries.seasons(connection) if year == season or (site / str(year)).exists()]
        for other in set(seasons) - {season}:
            shutil.copytree(site / str(other), draft / str(other), copy_function=shutil.copy2)
        shared_files.write(connection, draft / "static", seasons)

        if not (current := [year for year in seasons if year not in outdated]):
            empty = templating.render("empty.html", root="", season=None, is_simulated=is_simulated)
            (draft / "index.html").write_text(empty, encoding="utf-8")
            return
        listed = connection.sql(f"select game_pk from game_scorecards where season = {season:d}").fetchall()
        by_month = f"select month(game_date), list(game_pk order by 1) from game_scorecards where season = {season:d} group by 1 order by 1"
        folder = SeasonFolder(database, draft, season, is_simulated, dict(connection.sql(by_month).fetchall()))
        run: Callable[..., Iterator[None]] = parallel.each if len(listed) > GAMES_A_TASK else map
        tasks = [partial(write, folder) for write in _WRITERS] if listed else []
        tasks.append(partial(season_pages.write_front_page, replace(folder, season=current[0]), current[1:]))
        tasks.append(partial(umpire_pages.write_scouting_reports, folder, current))
        tasks += [partial(call_lists.write_month, folder, month) for month in folder.months]
        tasks += [partial(game_pages.write, folder, games) for games in folder.months.values()]
        if queries.table(connection, "challenge_model", season):
            tasks.append(partial(challenge_page.write_break_evens, folder))
        list(run(operator.call, tasks))


def _keep_users_files(site: Path, draft: Path) -> None:
    """Such as the `.git` and `CNAME` of a site that is hosted from its folder."""
    ours = {*site.glob(addresses.SEASON_FOLDERS), *(site / name for name in addresses.SHARED)}
    for path in set(site.glob("*")) - ours:
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, draft / path.name, symlinks=True, copy_function=shutil.copy2)
        else:
            shutil.copy2(path, draft / path.name, follow_symlinks=False)
