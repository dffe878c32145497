"""The worst calls. The page has the first hundred, and its filters load the rest from a script for each week."""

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
        by_week = f"select week(game_date), count(*), sum(hash(*columns(*))) from ({misses}) group by 1 order by 1"
        weeks = connection.execute(by_week).fetchall()
        if first:
            columns = Columns.of(grids.WORST_CALLS, first)
            stamps = {week: folder.stamp(columns.fields, digest) for week, _, digest in weeks}
            changed = [week for week, stamp in stamps.items() if not folder.reuse(_script(week), stamp)]
            to_write = f"from ({misses}) where list_contains({changed}, week(game_date)) order by {_WORST_FIRST}"
            rows = engine.fetch(connection, to_write)
            for week in changed:
                own = [row for row in rows if row["game_date"].isocalendar().week == week]
                folder.write(
                    _script(week),
                    "more_rows.js",
                    stamp=stamps[week],
                    rows=Markup(json.dumps(columns.html(own, ""), ensure_ascii=False)),
                )
    more = [_script(week) for week, *_ in weeks]
    folder.write(
        "calls.html", "calls.html", misses=first, more=more, total=sum(rows for _, rows, _ in weeks), coverage=coverage
    )


def _script(week: int) -> str:
    return f"calls/week-{week}.js"
