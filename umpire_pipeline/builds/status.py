"""What is published, season by season, and what is missing or has gone wrong."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from umpire_pipeline.builds import database, holdings, outcomes, planning, run_config, site
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.mlb import backlog, failures
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_FAILURES, RAW_SCHEDULE
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.home import DATA_LOCK, Home


@dataclass(frozen=True)
class Status:
    seasons: list[Row]
    notes: list[Row]
    """Rows of `season`, `how_many`, `what` and `why`: things to know of the games that are no failure."""
    remarks: list[str] = field(default_factory=list)
    """Things to know of the builds that are no failure."""
    problems: list[str] = field(default_factory=list)


def published(home: Home) -> Status:
    """Each published season's totals, and the notes on them."""
    files = (Path(__file__).with_name(name) for name in ("status_seasons.sql", "status_notes.sql"))
    seasons, notes = (database.query(home, file.read_text(encoding="utf-8")) for file in files)
    return Status(seasons, notes)


def read(home: Home, now: datetime) -> Status:
    status = published(home)
    if home.is_of_earlier_format:
        status.problems.append("The results are those of an earlier release. Run `umpire build`.")
        return status
    for add in (_add_builds, partial(_add_downloads, now=now)):
        try:
            add(status, home)
        except UmpireError as error:
            status.problems.append(str(error))
    return status


def _add_builds(status: Status, home: Home) -> None:
    freshness = Freshness(home)
    status.problems.extend(f"{season}: the last run failed. {why}" for season, why in outcomes.failures(home).items())
    if ignored := freshness.config.ignored:
        status.remarks.append(run_config.ignored_message(home.run_config, ignored))
    if home.is_locked(DATA_LOCK):
        status.remarks.append("A run is in progress.")
        return
    for season in planning.known_seasons(home):
        freshness.raw.require_sound(freshness.raw.pitch_log(season))
        status.remarks.extend(own_parameters(freshness, season))
        if reason := site.why_stale(freshness, season):
            status.problems.append(f"{season} needs building, because {reason}. Run `umpire build`.")


def own_parameters(freshness: Freshness, season: int) -> Iterator[str]:
    for step, own in database.held(freshness.home, season).own_parameters.items():
        for name, value in own.items():
            if value != (usual := freshness.config.parameters.get(step, {}).get(name, value)):
                yield (
                    f"{season} was built with one run's own {name} of {step}: {json.dumps(value)}, "
                    f"not the home's {json.dumps(usual)}. "
                    "It goes back to the home's when it gets new data, or you build it."
                )


def _add_downloads(status: Status, home: Home, now: datetime) -> None:
    raw = RawStore(home)
    for season in sorted({*raw.seasons_with(RAW_SCHEDULE), *raw.seasons_with(RAW_FAILURES)}):
        lacking = holdings.unpublished(home, season)
        if missing := failures.outstanding(raw, lacking, now.date()):
            status.problems.append(f"{season}: {failures.message(season, missing)}")
        if overdue := lacking.overdue(now):
            status.problems.append(backlog.overdue_message(season, overdue))
        if absent := [game for game in lacking.played_before(now.date()) if game["game_pk"] not in lacking.games]:
            status.notes.append(
                {"season": season, "how_many": len(absent), "what": "games", "why": "played but not stored"}
            )
