"""What a season's pages rest on, which each of them says."""

from dataclasses import dataclass
from typing import Self

import duckdb

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.report import queries, words
from umpire_pipeline.wording import counted


@dataclass(frozen=True)
class Coverage:
    stored: str
    """All the games that have a page."""
    counted: str
    """Those behind the season's totals."""
    teams: list[str]
    game_types: list[str]

    @classmethod
    def of(cls, connection: duckdb.DuckDBPyConnection, season: int) -> Self:
        [found] = queries.rows(connection, "coverage", season=season)
        whole = counted(found["whole_games"], "whole regular-season game")
        return cls(
            f"the {counted(found['games'], 'stored game')} {words.date_span(*found['dates'])}",
            f"the {whole} {words.date_span(*found['whole_dates'])}" if found["whole_games"] else whole,
            sorted(found["teams"]),
            [kind for kind in GRADED_GAME_TYPES if kind in found["game_types"]],
        )
