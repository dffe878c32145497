"""What users open: the database and the site."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from umpire_pipeline.builds import database, site, status
from umpire_pipeline.builds.catalog import PUBLISHED
from umpire_pipeline.orchestration import metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.results import SIMULATED, Finding, Result, checked, seasons_of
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
_UP_TO_DATE = metadata.check(
    "site", "up_to_date", "Asks whether the season is current, and names parameters that are not the home's."
)


@dg.multi_asset(
    specs=[_DATABASE, _SITE],
    check_specs=[_UP_TO_DATE],
    partitions_def=metadata.SEASONS,
    group_name="publication",
    can_subset=True,
)
def publication(context: dg.AssetExecutionContext, build: dg.ResourceParam[Build]) -> Iterator[Result]:
    home = build.home
    for spec, target, path in ((_DATABASE, database, home.database), (_SITE, site, home.site / "index.html")):
        if spec.key in context.selected_asset_keys:
            with build.of(season := int(context.partition_key)) as freshness:
                if is_new := bool(build.is_forced or target.why_stale(freshness, season)):
                    log.info("%d: %s", season, spec.key.to_user_string())
                    target.publish(freshness, season, build.is_forced)
                shown: dict[str, Any] = {
                    "path": dg.MetadataValue.path(path),
                    "recomputed": is_new,
                    **(SIMULATED if home.is_simulated else {}),
                }
                shown |= metadata.pictures(previews.of_site(home.database, season) if target is site else {})
            version = dg.DataVersion(digest(database.wanted(freshness, season)))
            yield dg.MaterializeResult(asset_key=spec.key, data_version=version, metadata=shown)
    if _UP_TO_DATE.key in context.selected_asset_check_keys:
        with known_failures():
            findings = {season: _finding(build, season) for season in seasons_of(context, build.freshness.seasons)}
        yield from checked(context, _UP_TO_DATE.key, findings, is_error=False)


def _finding(build: Build, season: int) -> Finding:
    reason = site.why_stale(build.freshness, season)
    return Finding(reason and f"{season}: {reason}.", remark=" ".join(status.own_parameters(build.freshness, season)))
