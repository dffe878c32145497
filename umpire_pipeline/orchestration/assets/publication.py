"""What users open: the database and the site. The checks on the night's downloads come last, after both."""

from collections.abc import Iterator

import dagster as dg

from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import metadata, planning
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.resources import Mlb, Warehouse
from umpire_pipeline.progress import log
from umpire_pipeline.report import site as site_builder
from umpire_pipeline.tables.catalog import BUILD_PARAMETERS, GAME_SCORECARDS, PUBLISHED
from umpire_pipeline.warehouse import publishing, status
from umpire_pipeline.warehouse.backlog import Backlog
from umpire_pipeline.warehouse.built import BuiltStore, Record, code_version

GROUP = "publication"


@dg.asset(
    deps=[table.name for table in PUBLISHED if table is not BUILD_PARAMETERS],
    partitions_def=SEASONS,
    group_name=GROUP,
    kinds={"duckdb"},
    code_version=code_version("warehouse"),
    metadata=metadata.declared(GAME_SCORECARDS, [GAME_SCORECARDS]),
)
def published_database(context: dg.AssetExecutionContext, warehouse: Warehouse) -> dg.MaterializeResult:
    """The season's rows in `umpires.duckdb`, replaced together once all have passed their checks.

    The schema shown is that of its main table, `game_scorecards`.
    """
    season = int(context.partition_key)
    with warehouse.working_on(season, context.run.run_id) as home:
        log.info("%d: published_database", season)
        record = publishing.publish(home, season)
        with publishing.read_published(home) as connection:
            shown = metadata.contents(
                home, connection.sql(f"from game_scorecards where season = {season}"), record.rows
            )
    return dg.MaterializeResult(
        data_version=dg.DataVersion(record.digest), metadata=shown | {"path": dg.MetadataValue.path(home.database)}
    )


@dg.asset(
    deps=[published_database],
    partitions_def=SEASONS,
    group_name=GROUP,
    kinds={"python", "html"},
    code_version=code_version("report"),
)
def site(context: dg.AssetExecutionContext, warehouse: Warehouse) -> dg.MaterializeResult:
    """The season's pages of the static site: a card for every game, and pages for umpires, teams and the model."""
    season = int(context.partition_key)
    with warehouse.working_on(season, context.run.run_id) as home:
        log.info("%d: site", season)
        built, database = BuiltStore(home), publishing.private_database(home)
        if not built.record(publishing.DATABASE, season):
            raise UmpireError(f"The site needs {publishing.DATABASE}, which is not built for {season}. Build it first.")
        record = built.record(publishing.SITE, season)
        if record is None or not planning.has_site(home, season):
            versions = {name: built.version(name) for name in (f"{publishing.DATABASE}@{season}", "report@code")}
            pages = site_builder.build(database, season, home.site, home.is_simulated, code_version("report"))
            record = Record(versions, parameters={}, fingerprint="", digest="-".join(versions.values()), rows=pages)
            built.save_record(publishing.SITE, season, record)
        card = site_builder.sample_card(database, season)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(record.digest),
        metadata={
            **({"sample_card": metadata.picture(card)} if card else {}),
            "location": dg.MetadataValue.path(home.site / "index.html"),
            "pages": record.rows,
            **metadata.provenance(home),
        },
    )


@dg.multi_asset_check(
    specs=[
        dg.AssetCheckSpec(
            "no_overdue_games",
            asset=site,
            description="Every game that was played is here, by noon Eastern on the next day.",
            partitions_def=SEASONS,
        ),
        dg.AssetCheckSpec(
            "downloads_succeeded",
            asset=site,
            description="No request of this run failed. If one did, the rest is published first, then the run fails.",
            partitions_def=SEASONS,
            blocking=True,
        ),
    ],
)
def download_checks(
    context: dg.AssetCheckExecutionContext, warehouse: Warehouse, mlb: Mlb
) -> Iterator[dg.AssetCheckResult]:
    season = int(context.partition_key)
    overdue = Backlog.of(warehouse.home, season).overdue(calendar.now())
    games = [{name: game[name] for name in ("game_pk", "game_date", "game_state")} for game in overdue[:20]]
    yield dg.AssetCheckResult(
        check_name="no_overdue_games",
        passed=not overdue,
        severity=dg.AssetCheckSeverity.WARN,
        description=status.overdue_message(season, overdue) if overdue else None,
        metadata={"games": metadata.markdown_table(games)} if overdue else {},
    )
    failures = metadata.markdown_table({"request": failure} for failure in mlb.failures)
    yield dg.AssetCheckResult(
        check_name="downloads_succeeded", passed=not mlb.failures, metadata={"failed": failures} if mlb.failures else {}
    )
    if mlb.failures:
        with warehouse.working_on(season, context.run.run_id, builds=False):
            listed = "".join(f"\n  {failure}" for failure in mlb.failures)
            raise UmpireError(
                f"Some downloads failed. The rest is published; run `umpire update {season}` again later.{listed}"
            )
