"""Finds games by what people know of them."""

import duckdb

from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.report import names, queries
from umpire_pipeline.report.words import Row


def games(
    connection: duckdb.DuckDBPyConnection,
    umpire: str | None = None,
    team: str | None = None,
    dates: Dates | None = None,
    season: int | None = None,
) -> list[Row]:
    """The scorecards that meet all that is given, in the order played."""
    umpire_id = names.find(umpire, queries.umpires(connection), "umpire") if umpire is not None else None
    codes = names.find_team(team, queries.teams(connection)) if team is not None else None
    seasons = [
        each
        for each in queries.seasons(connection)
        if season in (None, each) and (not dates or dates.first.year <= each <= dates.last.year)
    ]
    return [
        card
        for each in reversed(seasons)
        for card in reversed(queries.rows(connection, "season_cards", season=each))
        if umpire_id in (None, card["umpire_id"])
        and (not dates or dates.first <= card["game_date"] <= dates.last)
        and (codes is None or card["home_team"] in codes or card["away_team"] in codes)
    ]


def on_dates(connection: duckdb.DuckDBPyConnection, dates: Dates, codes: list[str] | None) -> list[int]:
    """The ids of those dates' games, or of those that one of these teams played."""
    played = games(connection, dates=dates)
    return [card["game_pk"] for card in played if codes is None or {card["home_team"], card["away_team"]} & set(codes)]
