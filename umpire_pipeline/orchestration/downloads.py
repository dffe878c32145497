"""The raw assets. They download what is missing or may have changed; `umpire import` adds to the same store."""

from collections.abc import Iterator
from datetime import date

import dagster as dg
from pydantic import Field

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import holdings
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.mlb import backlog, failures
from umpire_pipeline.ingest.mlb.downloading import Downloader
from umpire_pipeline.ingest.mlb.failures import Subject
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.results import Finding, Result, checked, materialized, seasons_of
from umpire_pipeline.store.schema import Table

GROUP = "downloads"
# What materializing each asset asks for, besides the schedule.
_SUBJECTS = {
    tables.RAW_SCHEDULE: set(),
    tables.RAW_UMPIRES: set(),
    tables.RAW_PITCHES: {Subject.PITCHES},
    tables.RAW_CHALLENGES: {Subject.CHALLENGES},
    tables.RAW_PLAY_IDS: {Subject.CHALLENGES},
    tables.RAW_PLAYERS: {Subject.PLAYERS},
    tables.RAW_FETCHES: set(Subject),
}
IN_FEEDS = (tables.RAW_PITCHES, tables.RAW_UMPIRES, tables.RAW_CHALLENGES, tables.RAW_PLAY_IDS, tables.RAW_PLAYERS)
_ON_TIME = metadata.check("raw_pitches", "no_overdue_games", "Every played game is here by noon Eastern the next day.")
_SUCCEEDED = metadata.check("raw_pitches", "downloads_succeeded", "Every request that failed was made good since.")


class Window(dg.Config):
    since: str | None = Field(default=None, description="Only games from this date on, as YYYY-MM-DD.")
    until: str | None = Field(default=None, description="Only games up to this date, as YYYY-MM-DD.")
    stored: bool = Field(default=False, description="Only complete the games that are already here.")
    again: bool = Field(default=False, description="Ask also for the games that are settled.")


def _upstream(table: Table) -> dict[Table, int]:
    sources = {tables.RAW_SCHEDULE: table is not tables.RAW_SCHEDULE, tables.RAW_FEEDS: table in IN_FEEDS}
    return {source: 0 for source, is_read in sources.items() if is_read}


@dg.multi_asset(
    specs=[metadata.spec(table, GROUP, _upstream(table)) for table in _SUBJECTS],
    check_specs=[_ON_TIME, _SUCCEEDED],
    pool="mlb",
    can_subset=True,
)
def download(
    context: dg.AssetExecutionContext, config: Window, build: dg.ResourceParam[Build], mlb: dg.ResourceParam[Mlb]
) -> Iterator[Result]:
    """Ask MLB's services for what the season lacks. What arrives is passed on, even if the step then fails."""
    raw, now = RawStore(build.home), calendar.now()
    seasons = seasons_of(context, {*raw.seasons_with(tables.RAW_SCHEDULE), *raw.seasons_with(tables.RAW_FAILURES)})
    touched = [table for table in _SUBJECTS if dg.AssetKey(table.name) in context.selected_asset_keys]
    with known_failures():
        if is_online := bool(touched) and not (mlb.offline or raw.home.is_simulated):
            fetched = _fetch(raw, seasons[0], {each for table in touched for each in _SUBJECTS[table]}, mlb, config)
            touched = [table for table, subjects in _SUBJECTS.items() if subjects <= fetched]
        backlogs = {season: holdings.stored(raw, season) for season in seasons}
        missing = {season: failures.outstanding(raw, backlogs[season], now.date()) for season in seasons}
        for table in touched:
            if not (table is tables.RAW_FETCHES and missing[seasons[0]]):
                yield materialized(context, build.freshness, table)
    overdue = {season: Finding(backlog.overdue_message(season, backlogs[season].overdue(now))) for season in seasons}
    failed = {season: Finding(failures.message(season, missing[season])) for season in seasons}
    yield from checked(context, _ON_TIME.key, overdue, is_error=False)
    yield from checked(context, _SUCCEEDED.key, failed, is_error=True)
    if is_online and (problem := failed[seasons[0]].problem):
        raise dg.Failure(problem, allow_retries=False)


def _fetch(raw: RawStore, season: int, subjects: set[Subject], mlb: Mlb, window: Window) -> set[Subject]:
    """Returns the subjects asked for: these, and any that has failed before."""
    try:
        since, until = (
            date.fromisoformat(window.since or "0001-01-01"),
            date.fromisoformat(window.until or "9999-12-31"),
        )
    except ValueError as error:
        raise UmpireError(f"The run configuration of download is wrong: {error}. Write YYYY-MM-DD.") from error
    # The pool keeps Dagster's queue to one download at a time; the lock covers the CLI too.
    with raw.home.lock("download"):
        ledger.drop_damaged_downloads(raw, season)
        games, now = holdings.stored_games(raw.home, season), calendar.now()
        services = mlb.savant(), mlb.stats_api()
        return Downloader(raw, season, *services, now, games, since, until, window.stored, window.again).fetch(subjects)
