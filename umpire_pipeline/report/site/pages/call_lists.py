"""The worst calls. The page has the first hundred, and its filters load the rest from a script for each month."""

import json

import duckdb
from markupsafe import Markup

from umpire_pipeline.report import queries
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.grids import grids
from umpire_pipeline.report.site.grids.grid import Columns
from umpire_pipeline.report.site.pages.coverage import Coverage
from umpire_pipeline.report.words import Row
from umpire_pipeline.store import engine

ON_THE_PAGE = 100
_WORST_FIRST = "wins_that_stood desc, runs_that_stood desc, miss_distance_in desc, game_pk desc, call_number desc"


def worst(connection: duckdb.DuckDBPyConnection, season: int, how_many: int) -> list[Row]:
    """By wins; where those are not known by runs, and else by size."""
    misses = queries.select("listed_misses", season=season)
    return engine.fetch(connection, f"from ({misses}) order by {_WORST_FIRST} limit {how_many:d}")


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        first, coverage = worst(connection, folder.season, ON_THE_PAGE), Coverage.of(connection, folder.season)
        misses = queries.select("listed_misses", season=folder.season)
        [(total,)] = connection.execute(f"select count(*) from ({misses})").fetchall()
    more = list(map(_script, folder.months))
    folder.write("calls.html", "calls.html", misses=first, more=more, total=total, coverage=coverage)


def write_month(folder: SeasonFolder, month: int) -> None:
    misses, games = queries.select("listed_misses", season=folder.season), folder.months[month]
    with queries.connect_beside_other_workers(folder.database) as connection:
        rows = engine.fetch(connection, f"from ({misses}) where game_pk in {games} order by {_WORST_FIRST}")
    html = Columns.of(grids.WORST_CALLS, rows).html(rows, "") if rows else ""
    folder.write(_script(month), "more_rows.js", rows=Markup(json.dumps(html, ensure_ascii=False)))


def _script(month: int) -> str:
    return f"calls/{month:02}.js"
