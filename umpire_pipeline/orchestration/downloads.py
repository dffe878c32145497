"""The raw assets. They download what is missing or may have changed; `umpire import` adds to the same store."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import dagster as dg
from pydantic import Field

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import holdings
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.mlb import backlog, failures
from umpire_pipeline.ingest.mlb.backlog import Backlog
from umpire_pipeline.ingest.mlb.downloading import Downloader
from umpire_pipeline.ingest.mlb.failures import Subject
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.results import Finding, Result, checked, materialized
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.home import DATA_LOCK
from umpire_pipeline.store.schema import Table

GROUP = "downloads"
# What materializing each asset asks for, besides the schedule.
_SUBJECTS = {
    tables.RAW_SCHEDULE: [],
    tables.RAW_UMPIRES: [],
    tables.RAW_PITCHES: [Subject.PITCHES],
    tables.RAW_CHALLENGES: [Subject.CHALLENGES],
    tables.RAW_PLAYERS: [Subject.PLAYERS],
    tables.RAW_FETCHES: list(Subject),
}
_NO_OVERDUE_GAMES = dg.AssetCheckSpec(
    "no_overdue_games",
    asset=tables.RAW_PITCHES.name,
    description="Every game that was played is here, by noon Eastern on the next day.",
    partitions_def=SEASONS,
)
_DOWNLOADS_SUCCEEDED = dg.AssetCheckSpec(
    "downloads_succeeded",
    asset=tables.RAW_PITCHES.name,
    description="Every request that has failed was made good since.",
    partitions_def=SEASONS,
)


class Window(dg.Config):
    since: str | None = Field(default=None, description="Only games from this date on, as YYYY-MM-DD.")
    until: str | None = Field(default=None, description="Only games up to this date, as YYYY-MM-DD.")
    stored: bool = Field(default=False, description="Only complete the games that are already here.")
    again: bool = Field(default=False, description="Ask also for the games that are settled.")


@dg.multi_asset(
    specs=[
        metadata.spec(
            table, GROUP, [] if table is tables.RAW_SCHEDULE else [dg.AssetDep("raw_schedule")], {"python", "parquet"}
        )
        for table in _SUBJECTS
    ],
    check_specs=[_NO_OVERDUE_GAMES, _DOWNLOADS_SUCCEEDED],
    pool="mlb",
    can_subset=True,
)
def download(
    context: dg.AssetExecutionContext,
    config: Window,
    build: dg.ResourceParam[Build],
    mlb: dg.ResourceParam[Mlb],
) -> Iterator[Result]:
    """Ask MLB's services for what the season lacks. What arrives is passed on, even if the step then fails."""
    raw, now = RawStore(build.home), calendar.now()
    selected = [table for table in _SUBJECTS if dg.AssetKey(table.name) in context.selected_asset_keys]
    is_online = bool(selected) and not (mlb.offline or raw.home.is_simulated)
    known = {*raw.seasons_with(tables.RAW_SCHEDULE), *raw.seasons_with(tables.RAW_FAILURES)}
    seasons = [int(context.partition_key)] if context.has_partition_key else sorted(known)
    with known_failures():
        if is_online:
            ledger.drop_damaged_downloads(raw, seasons[0])
        # Any download also asks again for what is missing, and so may change tables that were not selected.
        others = {table: _version(raw, table, seasons[0]) for table in _SUBJECTS if is_online and table not in selected}
        backlogs = {
            each: _fetch(raw, each, selected, mlb, config) if is_online else _backlog(raw, each) for each in seasons
        }
        missing = {each: failures.outstanding(raw, lacking, now.date()) for each, lacking in backlogs.items()}
        changed = [table for table, version in others.items() if version != _version(raw, table, seasons[0])]
        passed_on = [
            table for table in (*selected, *changed) if not (any(missing.values()) and table is tables.RAW_FETCHES)
        ]
        with raw.home.lock(DATA_LOCK):
            results = [_materialization(context, raw, table, seasons[0]) for table in passed_on]
    yield from results

    def overdue(season: int) -> Finding:
        games = backlogs[season].overdue(now)
        return Finding(not games, backlog.overdue_message(season, games) if games else "")

    def failed(season: int) -> Finding:
        return Finding(
            not missing[season],
            "".join(f"Missing: {each}." for each in missing[season][:1]),
            list(map(vars, missing[season])),
        )

    yield from checked(context, _NO_OVERDUE_GAMES.key, False, seasons, overdue)
    yield from checked(context, _DOWNLOADS_SUCCEEDED.key, True, seasons, failed)
    if is_online and missing[seasons[0]]:
        raise dg.Failure(failures.message(seasons[0], missing[seasons[0]]), allow_retries=False)


def _backlog(raw: RawStore, season: int) -> Backlog:
    """Without a schedule, no game is known to be missing."""
    is_scheduled = season in raw.seasons_with(tables.RAW_SCHEDULE)
    return Backlog.of(raw, season, holdings.stored_games(raw.home, season) if is_scheduled else [])


def _fetch(raw: RawStore, season: int, selected: list[Table], mlb: Mlb, window: Window) -> Backlog:
    """Returns what is lacking afterwards."""
    since, until = _date(window.since, date.min), _date(window.until, date.max)
    # The pool keeps Dagster's queue to one download at a time; the lock covers the CLI too.
    with raw.home.lock("download"):
        before, now = Backlog.of(raw, season, holdings.stored_games(raw.home, season)), calendar.now()
        subjects = {subject for table in selected for subject in _SUBJECTS[table]}
        subjects |= {failure.subject for failure in failures.outstanding(raw, before, now.date())}
        games = list(before.games.values())
        Downloader(
            raw, season, mlb.savant(), mlb.stats_api(), now, games, since, until, window.stored, window.again
        ).fetch(subjects)
        after = Backlog.of(raw, season, games)
    untouched = {pk: game for pk, game in after.games.items() if after.fetches.get(pk) == before.fetches.get(pk)}
    return replace(after, games=untouched)


def _date(text: str | None, default: date) -> date:
    try:
        return date.fromisoformat(text) if text else default
    except ValueError as error:
        raise UmpireError(f"The run configuration of download is wrong: write {text} as YYYY-MM-DD.") from error


def _version(raw: RawStore, table: Table, season: int) -> str:
    with raw.home.lock(DATA_LOCK):
        return digest(RawSeason(raw, season).version(table))


def _materialization(context: dg.AssetExecutionContext, raw: RawStore, table: Table, season: int) -> Result:
    stored = {year: RawSeason(raw, year) for year in {season, *raw.seasons(), *raw.seasons_with(table)}}
    counts = {year: each.read(table).value("count(*)") for year, each in stored.items()}
    shown = metadata.contents(raw.home, stored[season].read(table), season, counts)
    return materialized(context, table.name, _version(raw, table, season), shown)
