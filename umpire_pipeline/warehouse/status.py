"""What is published, season by season, and what is missing or has gone wrong."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from umpire_pipeline.tables.catalog import RAW, RAW_PITCHES
from umpire_pipeline.warehouse import engine, outcomes, publishing
from umpire_pipeline.warehouse.backlog import Backlog
from umpire_pipeline.warehouse.built import BuiltStore
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline.warehouse.raw import RawStore


@dataclass(frozen=True)
class Status:
    seasons: list[dict[str, Any]]
    notes: list[dict[str, Any]]
    """Rows of `season`, `how_many`, `what` and `why`: things to know that are no failure."""
    problems: list[str]


def published(home: Home) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Each published season's totals, and the notes on them."""
    if not publishing.has_published(home):
        return [], []
    with publishing.read_published(home) as connection:
        seasons, notes = (
            engine.as_dicts(engine.select(connection, name)) for name in ("status_seasons", "status_notes")
        )
    return seasons, notes


def overdue_message(season: int, games: list[dict[str, Any]]) -> str:
    days = [game["game_date"] for game in games]
    when = f"of {days[0]}" if len(set(days)) == 1 else f"from {min(days)} to {max(days)}"
    return f"{season}: played games {when} are overdue ({len(games):,} in all). Run `umpire update {season}`."


def read(home: Home, now: datetime) -> Status:
    seasons, notes = published(home)
    raw, ran = RawStore(home), outcomes.latest(home)
    loaded = raw.seasons()
    failed = [outcome for outcome in ran if outcome.failure and (outcome is ran[-1] or outcome.season in loaded)]
    problems = [f"{outcome.season}: the last run failed. {outcome.failure}" for outcome in failed]

    # This also shows a run that was stopped between two steps, which leaves no failure on record.
    assets = [*publishing.BUILT_TABLES, publishing.DATABASE, publishing.SITE]
    slow_to_compare = [table for table in RAW if table is not RAW_PITCHES]
    for season in sorted(set(loaded) - {outcome.season for outcome in failed}):
        if not home.is_locked("build") and BuiltStore(home).out_of_date(assets, season, ignoring=slow_to_compare):
            problems.append(f"{season}: the results are older than the data or the code. Run `umpire build {season}`.")

    for season in raw.scheduled_seasons():
        backlog = Backlog.of(home, season)
        if overdue := backlog.overdue(now):
            problems.append(overdue_message(season, overdue))
        if absent := [game for game in backlog.played_before(now.date()) if game["game_pk"] not in backlog.built_games]:
            notes.append({"season": season, "how_many": len(absent), "what": "games", "why": "played but not stored"})
    return Status(seasons, notes, problems)
