"""What users open: the database and the site."""

from collections.abc import Iterator

import dagster as dg

from umpire_pipeline.builds import database
from umpire_pipeline.builds import site as pages
from umpire_pipeline.builds.catalog import PUBLISHED
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.check_results import Reported, report, seasons_to_check
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.warehouse import Warehouse, known_failures
from umpire_pipeline.progress import log
from umpire_pipeline.store.fingerprint import digest

GROUP = "publication"


@dg.asset(
    deps=[table.name for table in PUBLISHED],
    partitions_def=SEASONS,
    group_name=GROUP,
    kinds={"duckdb"},
    code_version=database.code_version(),
)
def published_database(
    context: dg.AssetExecutionContext, warehouse: dg.ResourceParam[Warehouse]
) -> dg.MaterializeResult:
    """The season's rows in `umpires.duckdb`, replaced together once all are current and have passed their checks."""
    season = int(context.partition_key)
    with warehouse.building(season) as freshness:
        log.info("%d: published_database", season)
        if is_stale := bool(database.why_stale(freshness, season)):
            database.publish(freshness, season)
        records = {table.name: freshness.record(table, season) for table in PUBLISHED}
        rows = [{"table": name, "rows": record.rows if record else 0} for name, record in records.items()]
        return dg.MaterializeResult(
            data_version=dg.DataVersion(digest(database.fingerprint(freshness, season))),
            metadata={
                "recomputed": is_stale,
                "tables": metadata.markdown_table(rows),
                "path": dg.MetadataValue.path(warehouse.home.database),
                **metadata.provenance(warehouse.home),
            },
        )


@dg.asset(
    deps=[published_database],
    partitions_def=SEASONS,
    group_name=GROUP,
    kinds={"python", "html"},
    code_version=pages.code_version(),
)
def site(context: dg.AssetExecutionContext, warehouse: dg.ResourceParam[Warehouse]) -> dg.MaterializeResult:
    """The season's pages of the static site: a card for every game, and pages for umpires, teams and the model."""
    from umpire_pipeline.report.cards import previews

    season, home = int(context.partition_key), warehouse.home
    with warehouse.building(season) as freshness:
        log.info("%d: site", season)
        if is_stale := bool(pages.why_stale(freshness, season)):
            pages.publish(freshness, season)
        return dg.MaterializeResult(
            data_version=dg.DataVersion(digest(pages.fingerprint(freshness, season))),
            metadata={
                **metadata.pictures(previews.of_site(database.private_file(home), season)),
                "recomputed": is_stale,
                "location": dg.MetadataValue.path(home.site / "index.html"),
                "pages": len(list(home.site.glob(f"{season}/**/*.html"))),
                **metadata.provenance(home),
            },
        )


UP_TO_DATE = dg.AssetCheckSpec(
    "up_to_date",
    asset=site,
    description="The season's tables, database and pages are those of today's code, parameters and data.",
    partitions_def=SEASONS,
)


@dg.multi_asset_check(specs=[UP_TO_DATE], can_subset=True)
def up_to_date(context: dg.AssetCheckExecutionContext, warehouse: dg.ResourceParam[Warehouse]) -> Iterator[Reported]:
    with known_failures():
        freshness = warehouse.freshness
        seasons = seasons_to_check(context, freshness.seasons)
        stale = [f"{season}: {reason}." for season in seasons if (reason := pages.why_stale(freshness, season))]
    yield report(context, UP_TO_DATE.key, " ".join(stale) or None, is_error=False)
