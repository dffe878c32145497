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
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.check_results import Reported, report, seasons_to_check
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.table_asset import WAREHOUSE
from umpire_pipeline.orchestration.warehouse import Warehouse, known_failures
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
        dg.AssetSpec(
            table.name,
            description=table.description,
            deps=[] if table is tables.RAW_SCHEDULE else [tables.RAW_SCHEDULE.name],
            group_name=GROUP,
            kinds={"python", "parquet"},
            partitions_def=SEASONS,
            metadata=metadata.declared(table),
            skippable=True,
        ).with_io_manager_key(WAREHOUSE)
        for table in _SUBJECTS
    ],
    check_specs=[_NO_OVERDUE_GAMES, _DOWNLOADS_SUCCEEDED],
    pool="mlb",
    can_subset=True,
)
def download(
    context: dg.AssetExecutionContext,
    config: Window,
    warehouse: dg.ResourceParam[Warehouse],
    mlb: dg.ResourceParam[Mlb],
) -> Iterator[dg.MaterializeResult | Reported]:
    """Ask MLB's services for what the season lacks. What arrives is passed on, even if the step then fails."""
    raw, now = RawStore(warehouse.home), calendar.now()
    selected = [table for table in _SUBJECTS if dg.AssetKey(table.name) in context.selected_asset_keys]
    is_online = bool(selected) and not (mlb.offline or raw.home.is_simulated)
    with known_failures():
        if is_online:
            backlogs = [_fetch(raw, int(context.partition_key), selected, mlb, config)]
        else:
            known = {*raw.seasons_with(tables.RAW_SCHEDULE), *raw.seasons_with(tables.RAW_FAILURES)}
            backlogs = [_backlog(raw, season) for season in seasons_to_check(context, known) if season in known]
        missing = [each for lacking in backlogs for each in failures.outstanding(raw, lacking, now.date())]
        passed_on = [table for table in selected if not (missing and table is tables.RAW_FETCHES)]
        materialized = [_materialization(raw, table, int(context.partition_key)) for table in passed_on]
    yield from materialized
    overdue = [backlog.overdue_message(each.season, games) for each in backlogs if (games := each.overdue(now))]
    yield report(context, _NO_OVERDUE_GAMES.key, " ".join(overdue) or None, is_error=False)
    problem = f"Missing: {missing[0]}." if missing else None
    listed = {"failed": metadata.markdown_table(map(vars, missing))}
    yield report(context, _DOWNLOADS_SUCCEEDED.key, problem, is_error=True, metadata=listed)
    if missing and is_online:
        raise dg.Failure(failures.message(int(context.partition_key), missing), allow_retries=False)


def _backlog(raw: RawStore, season: int) -> Backlog:
    return Backlog.of(raw, season, holdings.stored_games(raw.home, season))


def _fetch(raw: RawStore, season: int, selected: list[Table], mlb: Mlb, window: Window) -> Backlog:
    """Returns what is lacking afterwards."""
    since, until = _date(window.since, date.min), _date(window.until, date.max)
    # The pool keeps Dagster's queue to one download at a time; the lock covers the CLI too.
    with raw.home.lock("download"):
        ledger.drop_damaged_downloads(raw, season)
        before, now = _backlog(raw, season), calendar.now()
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


def _materialization(raw: RawStore, table: Table, season: int) -> dg.MaterializeResult:
    with raw.home.lock(DATA_LOCK):
        rows = raw.read(table, season)
        return dg.MaterializeResult(
            asset_key=table.name,
            data_version=dg.DataVersion(digest(raw.content(table, season))),
            metadata=metadata.contents(raw.home, rows, rows.count()),
        )
