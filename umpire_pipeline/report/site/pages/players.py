"""Players' rows for a table that can be narrowed to one team."""

import duckdb

from umpire_pipeline.report import queries
from umpire_pipeline.report.site.grids.grid import most
from umpire_pipeline.report.words import Row

ROLES = ("catcher", "pitcher", "batter")


def _by_role(
    connection: duckdb.DuckDBPyConnection, season: int, whole: str, by_team: str, *order: str
) -> dict[str, list[Row]]:
    """Each player's season from the table `whole` and, if he was traded, his stints from `by_team`."""
    rows = queries.table(connection, whole, season)
    traded = {(row["role"], row["player_id"]) for row in rows if "/" in (row["team"] or "")}
    rows += [
        row | {"is_stint": True}
        for row in queries.table(connection, by_team, season)
        if (row["role"], row["player_id"]) in traded
    ]
    rows.sort(key=lambda row: (most(*order, "player_id")(row), row["team"] or ""))
    return {role: [row for row in rows if row["role"] == role] for role in ROLES}


def gains(connection: duckdb.DuckDBPyConnection, season: int) -> dict[str, list[Row]]:
    return _by_role(
        connection,
        season,
        "player_seasons",
        "player_team_seasons",
        "framing_runs_after_challenges",
        "framing_runs",
        "net_runs",
        "misses_for",
    )


def challenges(connection: duckdb.DuckDBPyConnection, season: int) -> dict[str, list[Row]]:
    found = _by_role(
        connection, season, "player_challenges", "player_team_challenges", "net_wins_above_expected", "challenges"
    )
    # Hundreds of players never challenge, and have had no cause to.
    return {
        role: [row for row in rows if row["challenges"] or (role != "pitcher" and (row["rule_challenges"] or 0) >= 1)]
        for role, rows in found.items()
    }
