"""Whether the site shows each season as the database has it, and bringing it up to date."""

from dataclasses import dataclass, replace
from pathlib import Path

from umpire_pipeline.builds import database
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report.site import addresses
from umpire_pipeline.store import code, records
from umpire_pipeline.store.fingerprint import Fingerprint
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.seals import FolderSeal


@dataclass(frozen=True)
class Pages:
    """One season's folder."""

    fingerprint: Fingerprint
    seal: FolderSeal


@dataclass(frozen=True)
class Manifest:
    seasons: dict[int, Pages]
    shared: FolderSeal


def _manifest_file(home: Home) -> Path:
    return home.built / "site.json"


def _manifest(home: Home) -> Manifest:
    return records.load(_manifest_file(home), Manifest) or Manifest({}, FolderSeal("", ""))


def _shared(home: Home) -> list[Path]:
    return [home.site / name for name in addresses.SHARED]


def _sound_pages(home: Home, season: int) -> Pages | None:
    pages = _manifest(home).seasons.get(season)
    return pages if pages and pages.seal.holds(home.site / str(season)) else None


def code_version() -> str:
    return code.digest(code.Name("umpire_pipeline.report.site.building", "build"))


def fingerprint(freshness: Freshness, season: int) -> Fingerprint | None:
    rows = database.fingerprint(freshness, season)
    return rows and replace(rows, code=code_version())


def seasons(home: Home) -> set[int]:
    return {int(folder.name) for folder in home.site.glob(addresses.SEASON_FOLDERS)}


def why_stale(freshness: Freshness, season: int) -> str | None:
    """The site comes last, so this is also whether anything of the season is out of date."""
    home = freshness.home
    if database_reason := database.why_stale(freshness, season):
        return database_reason
    if not _manifest(home).shared.holds(*_shared(home)):
        return "the site is missing or damaged"
    if season not in freshness.seasons:
        return "its pitches are no longer stored" if season in seasons(home) else None
    if not (pages := _sound_pages(home, season)):
        return "its pages are missing or damaged"
    if pages.fingerprint != fingerprint(freshness, season):
        return "its pages are older than the database or the code"
    return None


def publish(freshness: Freshness, season: int) -> None:
    from umpire_pipeline.report.site import building

    home = freshness.home
    if reason := database.why_stale(freshness, season):
        raise UmpireError(f"The {season} pages are not written, because {reason}. The last good ones stay.")
    reuse = _sound_pages(home, season) is not None
    outdated = database.seasons_of_other_declarations(home)
    building.build(database.private_file(home), season, home.site, home.is_simulated, code_version(), reuse, outdated)
    held = {year: pages for year, pages in _manifest(home).seasons.items() if year != season}
    if made_from := fingerprint(freshness, season):
        held[season] = Pages(made_from, FolderSeal.of(home.site / str(season)))
    records.save(_manifest_file(home), Manifest(held, FolderSeal.of(*_shared(home))))
