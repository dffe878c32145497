"""What users open: the database and the site."""

import shutil
from collections.abc import Iterator
from functools import partial

import dagster as dg

from umpire_pipeline.builds import database, run_config, site, status
from umpire_pipeline.builds.catalog import PUBLISHED
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.partitions import SEASONS
from umpire_pipeline.orchestration.results import Finding, Result, checked, materialized
from umpire_pipeline.progress import log
from umpire_pipeline.report.cards import previews
from umpire_pipeline.store.fingerprint import code_version, digest

_DATABASE = dg.AssetSpec(
    "published_database",
    description="The season's rows in `umpires.duckdb`, replaced together once all are current and checked.",
    deps=[table.name for table in PUBLISHED],
    kinds={"duckdb"},
    code_version=code_version(),
    skippable=True,
)
_SITE = dg.AssetSpec(
    "site",
    description="The season's pages: a card for every game, and pages for umpires, teams and the model.",
    deps=[_DATABASE],
    kinds={"python", "html"},
    code_version=code_version("report"),
    skippable=True,
)
_UP_TO_DATE = dg.AssetCheckSpec(
    "up_to_date",
    asset=_SITE.key,
    description="Nothing of the season is out of date. The result names any parameter that is not the home's.",
    partitions_def=SEASONS,
)


@dg.multi_asset(
    specs=[_DATABASE, _SITE],
    check_specs=[_UP_TO_DATE],
    partitions_def=SEASONS,
    group_name="publication",
    can_subset=True,
)
def publication(context: dg.AssetExecutionContext, build: dg.ResourceParam[Build]) -> Iterator[Result]:
    home = build.home
    for name, target in (("published_database", database), ("site", site)):
        if dg.AssetKey(name) not in context.selected_asset_keys:
            continue
        with build.of(season := int(context.partition_key)) as freshness:
            if is_new := bool(build.is_forced or target.why_stale(freshness, season)):
                log.info("%d: %s", season, name)
                target.publish(freshness, season, build.is_forced)
            if target is database:
                _note_what_is_published(build, season)
                shown: dict[str, dg.MetadataValue] = {"path": dg.MetadataValue.path(home.database)}
            else:
                shown = {"location": dg.MetadataValue.path(home.site / "index.html")}
                shown |= metadata.pictures(previews.of_site(home.database, season))
        version = digest(database.wanted(freshness, season))
        yield materialized(context, name, version, {**shown, "recomputed": is_new, **metadata.provenance(home)})
    if _UP_TO_DATE.key in context.selected_asset_check_keys:
        yield from checked(context, _UP_TO_DATE.key, False, build.freshness.seasons, partial(_finding, build))


def _note_what_is_published(build: Build, season: int) -> None:
    if season in build.freshness.seasons:
        run_config.save_published_own(build.home, season, build.freshness.built.records(season).values())
    else:
        for folder in (build.home.built, build.home.index):
            shutil.rmtree(folder / str(season), ignore_errors=True)


def _finding(build: Build, season: int) -> Finding:
    with known_failures():
        if reason := site.why_stale(build.freshness, season):
            return Finding(False, f"{reason}.")
        return Finding(True, " ".join(status.own_parameters(build.freshness, season)))
