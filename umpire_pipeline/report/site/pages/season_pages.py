"""A season's own pages: its days, the tables and the model."""

from typing import Any

import duckdb

from umpire_pipeline.baseball.rules import DOUBTFUL_BEYOND_IN
from umpire_pipeline.baseball.situations import CELLS
from umpire_pipeline.report import glossary, queries
from umpire_pipeline.report.drawing import charts
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.folder import SeasonFolder
from umpire_pipeline.report.site.grids.grid import most
from umpire_pipeline.report.site.pages import days, players
from umpire_pipeline.report.site.pages.coverage import Coverage
from umpire_pipeline.report.words import Row

_PAGES = ("index", "umpires", "games", "teams", "players", "model")
_HEAT_MAPS = {
    "expected_runs": "Runs expected in the rest of the half-inning",
    "call_value": "Price of a missed call, in runs",
}


def _overview(connection: duckdb.DuckDBPyConnection, season: int) -> dict[str, Any]:
    cards = queries.rows(connection, "season_cards", season=season)
    graded = [card for card in cards if card["accuracy"] is not None]
    calls = sum(card["called_pitches"] for card in graded)
    return {
        "cards": cards,
        "coverage": Coverage.of(connection, season),
        "days": days.of(
            cards, queries.rows(connection, "calls_of_the_day", season=season, doubtful_in=DOUBTFUL_BEYOND_IN)
        ),
        "totals": {"calls": calls, "accuracy": calls and 1 - sum(card["incorrect_calls"] for card in graded) / calls},
        "umpires": sorted(queries.table(connection, "umpire_seasons", season), key=most("skill")),
        "worst_misses": queries.rows(connection, "worst_misses", season=season, most=5),
        "other_seasons": [],
    }


def _details(connection: duckdb.DuckDBPyConnection, season: int) -> dict[str, Any]:
    def table(name: str, *ordered_by: str) -> list[Row]:
        return sorted(queries.table(connection, name, season), key=most(*ordered_by))

    scores = queries.rows(connection, "component_scores", season=season)
    cells = {(row["bases"], row["outs"], row["balls"], row["strikes"]): row for row in table("run_expectancy")}
    return {
        "team_totals": table("team_seasons", "net_runs", "strikes_above_expected"),
        "players": players.gains(connection, season),
        "umpire_challenges": table("umpire_challenges", "challenges"),
        "team_challenges": table("team_challenges"),
        "components": scores
        and charts.components(scores, "Zone quality", "Pitcher friendliness", addresses.umpire_page),
        "heat_maps": [
            charts.heat_map([cells[cell][name] for cell in CELLS], title) for name, title in _HEAT_MAPS.items()
        ],
        "calibration": charts.calibration(table("calibration_curve")),
        "parks": sorted(table("park_offsets"), key=lambda row: -max(abs(row["offset_x_in"]), abs(row["offset_z_in"]))),
        "record": [row for row in table("forecast_record") if row["cases"]],
        "glossary": glossary.TERMS,
        "diagnostics": table("sampler_diagnostics"),
    }


def write(folder: SeasonFolder) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        values = _overview(connection, folder.season) | _details(connection, folder.season)
    for page in _PAGES:
        folder.write(f"{page}.html", f"{page}.html", **values)
    for day in values["days"]:
        folder.write(addresses.day_page(day.date), "day.html", day=day)


def write_front_page(folder: SeasonFolder, other_seasons: list[int]) -> None:
    with queries.connect_beside_other_workers(folder.database) as connection:
        folder.write(
            "../index.html", "index.html", **_overview(connection, folder.season) | {"other_seasons": other_seasons}
        )
