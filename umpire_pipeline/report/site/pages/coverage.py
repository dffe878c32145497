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
        complete = counted(found["complete_games"], "regular-season game")
        return cls(
            f"{counted(found['games'], 'game')} {words.date_span(*found['dates'])}",
            f"{complete} {words.date_span(*found['complete_dates'])}" if found["complete_games"] else complete,
            sorted(found["teams"], key=lambda code: words.team(code, season)),
            [kind for kind in GRADED_GAME_TYPES if kind in found["game_types"]],
        )
