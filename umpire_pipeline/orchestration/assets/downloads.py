"""The raw assets. They download what is missing or may have changed; `umpire import` adds to the same store."""

from collections.abc import Iterator
from datetime import date

import dagster as dg

from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import configs, metadata, planning
from umpire_pipeline.orchestration.downloading import Downloader
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.resources import Mlb, Warehouse
from umpire_pipeline.tables.catalog import RAW_CHALLENGES, RAW_PITCHES, RAW_PLAYERS, RAW_SCHEDULE, RAW_UMPIRES
from umpire_pipeline.tables.schema import Table
from umpire_pipeline.warehouse import engine
from umpire_pipeline.warehouse.backlog import Backlog
from umpire_pipeline.warehouse.built import code_version
from umpire_pipeline.warehouse.raw import RawStore

GROUP = "downloads"
_TABLES = (RAW_SCHEDULE, RAW_UMPIRES, RAW_PITCHES, RAW_CHALLENGES, RAW_PLAYERS)


@dg.multi_asset(
    specs=[
        dg.AssetSpec(
            table.name,
            description=table.description,
            deps=[] if table is RAW_SCHEDULE else [RAW_SCHEDULE.name],
            group_name=GROUP,
            kinds={"python", "parquet"},
            code_version=code_version("sources"),
            partitions_def=SEASONS,
            metadata=metadata.declared(table, [] if table is RAW_SCHEDULE else [RAW_SCHEDULE]),
        )
        for table in _TABLES
    ],
    pool="mlb",
    can_subset=True,
)
def download(
    context: dg.AssetExecutionContext, config: configs.Download, warehouse: Warehouse, mlb: Mlb
) -> Iterator[dg.MaterializeResult]:
    """Ask MLB's services for what the season lacks. A failed request does not stop the others."""
    season, now = int(context.partition_key), calendar.now()
    selected = [table for table in _TABLES if dg.AssetKey(table.name) in context.selected_asset_keys]
    with warehouse.working_on(season, context.run.run_id, builds=False) as home:
        raw = RawStore(home)
        if not (mlb.offline or home.is_simulated):
            since, until = _date(config.since, date.min), _date(config.until, date.max)
            downloader = Downloader(
                raw, season, mlb.savant(), mlb.stats_api(), now, mlb.failures, since, until, config.stored
            )
            fetchers = {
                RAW_PITCHES: downloader.pitches,
                RAW_CHALLENGES: downloader.challenges,
                RAW_PLAYERS: downloader.players,
            }
            # The pool keeps Dagster's queue to one download at a time; the lock covers the CLI too.
            with home.lock("download"):
                downloader.schedule()
                for table in fetchers:
                    if table in selected:
                        fetchers[table]()
        if (
            config.stop_if_unchanged
            and not mlb.failures
            and planning.is_up_to_date(home, season)
            and not Backlog.of(home, season).overdue(now)
        ):
            context.log.info("Nothing arrived and nothing is out of date, so the rest of the run is skipped.")
            return
        results = [_materialization(raw, table, season) for table in selected]
    yield from results


def _date(text: str | None, default: date) -> date:
    try:
        return date.fromisoformat(text) if text else default
    except ValueError as error:
        raise UmpireError(f"The run configuration of download is wrong: write {text} as YYYY-MM-DD.") from error


def _materialization(raw: RawStore, table: Table, season: int) -> dg.MaterializeResult:
    with raw.home.lock("raw"), engine.connect() as connection:
        rows = connection.sql(f"from {raw.source(table, season)}")
        return dg.MaterializeResult(
            asset_key=table.name,
            data_version=dg.DataVersion(raw.version(table, season) or "empty"),
            metadata=metadata.contents(raw.home, rows, len(rows)),
        )
