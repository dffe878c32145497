"""The worst calls. The page has the first hundred, and its filters load the rest from a script for each month."""

from collections import Counter

from umpire_pipeline.report import queries
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.grids import grid, grids, headings
from umpire_pipeline.report.site.pages.coverage import Coverage
from umpire_pipeline.report.site.pages.packing import without_repeats
from umpire_pipeline.report.words import Row

ON_THE_PAGE = 100
_OF_A_GAME = (headings.GAME, headings.DATE, headings.UMPIRE)


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        first = queries.rows(connection, "worst_misses", season=folder.season, most=ON_THE_PAGE)
        [total], coverage = (
            queries.rows(connection, "count_of_misses", season=folder.season),
            Coverage.of(connection, folder.season),
        )
    more = list(map(script_of, folder.months))
    folder.write(
        "calls.html",
        "calls.html",
        misses=first,
        more=more,
        total=total["misses"],
        videos=total["videos"],
        coverage=coverage,
    )


def write_month(folder: SeasonFolder, month: int) -> None:
    """The month's misses by column, as `monthRows` in static/grid-rows.js reads them.

    What is the same for a whole game is sent once, and so is each text. Every column is sent, since only the season
    decides which of them the page shows. The videos are sent only if the month has some.
    """
    with queries.connect_beside_other_workers(folder.database) as connection:
        rows = queries.rows(connection, "misses_in_games", season=folder.season, game_pks=folder.months[month])
    by_game = list({row["game_pk"]: row for row in rows}.values())
    of_a_miss = [each for each in grids.WORST_CALLS if each not in (*_OF_A_GAME, headings.VIDEO)]
    data: Row = {
        "games": {
            "misses": list(Counter(row["game_pk"] for row in rows).values()),
            "values": {field: grid.values_of(field, by_game) for field in (*grid.fields_of(_OF_A_GAME), "zone_rule")},
            "cells": {each.column: each.cells(by_game, "") for each in _OF_A_GAME},
        },
        "values": {field: without_repeats(grid.values_of(field, rows)) for field in grid.fields_of(of_a_miss)},
        "texts": {each.column: without_repeats(each.texts(rows)) for each in of_a_miss},
    }
    if headings.VIDEO.says_something_in(rows):
        data["videos"] = [row["play_id"] for row in rows]
    folder.write(script_of(month), "more_rows.js", rows=templating.as_json(data))


def script_of(month: int) -> str:
    return f"calls/{month:02}.js"
