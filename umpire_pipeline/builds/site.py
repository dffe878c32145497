"""The site, as blocks of pages: a block is written again only if what it shows has changed."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.builds import database
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report.site import addresses
from umpire_pipeline.scorecards.tables import GAME_SCORECARDS
from umpire_pipeline.store import records
from umpire_pipeline.store.fingerprint import code_version, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.seals import Seal


@dataclass(frozen=True)
class Written:
    made_from: str
    files: dict[str, Seal]

    def holds(self, home: Home) -> bool:
        return all(seal.holds(home.site / file) for file, seal in self.files.items())


Manifest = dict[int, dict[str, Written]]
"""By season and block. The pages that span seasons stand under `SHARED`."""
SHARED = 0


def _manifest(home: Home) -> Manifest:
    return dict(records.load(home.built / "pages.json", Manifest) or {})


def _made_from(shows: object) -> str:
    return digest(code_version("report"), shows)


def seasons(home: Home) -> set[int]:
    """Those that a build has written pages for. Any other year's folder is the user's own."""
    return {*_manifest(home), *addresses.seasons_listed_in(home.site)} - {SHARED}


def why_stale(freshness: Freshness, season: int) -> str | None:
    """The site comes last, so this is also whether anything of the season is out of date."""
    if database_reason := database.why_stale(freshness, season):
        return database_reason
    home, manifest = freshness.home, _manifest(freshness.home)
    if SHARED not in manifest or not manifest[SHARED]["shared"].holds(home):
        return "the site is missing or damaged"
    if season not in freshness.seasons:
        return "its pitches are no longer stored" if season in seasons(home) else None
    if season not in manifest or not all(block.holds(home) for block in manifest[season].values()):
        return "its pages are missing or damaged"
    if freshness.count(GAME_SCORECARDS, season) and season not in addresses.seasons_listed_in(home.site):
        return "the site was last written while the database lacked it"
    if manifest[season]["season"].made_from != _made_from(digest(database.wanted(freshness, season))):
        return "its pages are older than the database or the code"
    return None


def publish(freshness: Freshness, season: int, force: bool = False) -> None:
    from umpire_pipeline.report.site import blocks
    from umpire_pipeline.report.site.folder import SeasonFolder

    home, manifest, held = freshness.home, _manifest(freshness.home), database.wanted(freshness, season)
    if reason := database.why_stale(freshness, season):
        raise UmpireError(f"The {season} pages are not written, because {reason}. The last good ones stay.")
    cards = {
        month: freshness.read(GAME_SCORECARDS, season, month) for month in freshness.versions(GAME_SCORECARDS, season)
    }
    games = {month: rows.value("list(game_pk order by game_pk)") for month, rows in cards.items()}
    with_pages, before, written = seasons(home), manifest.pop(season, {}), dict[str, Written]()
    with home.scratch() as scratch, atomic.replacing_folder(home.site) as draft:
        folder = SeasonFolder(home.database, scratch, season, home.is_simulated, games)
        due = [blocks.shared(folder, with_pages | {season}, database.seasons_lacking_columns(home))]
        for block in blocks.of_season(folder, held.versions, digest(held)) if held.versions else []:
            old = before.get(block.name)
            if old and not force and old.made_from == _made_from(block.shows) and old.holds(home):
                written[block.name] = old
            else:
                due.append(block)
        blocks.write(folder, due)

        if home.site.exists():
            shutil.copytree(home.site, draft, symlinks=True, copy_function=atomic.share, dirs_exist_ok=True)
        for block in due:
            written[block.name] = Written(_made_from(block.shows), dict(_move_changed(scratch / block.name, draft)))
        kept = {file for block in written.values() for file in block.files}
        addresses.remove_others(draft, season if held.versions or season in with_pages else None, kept)
    manifest |= {SHARED: {"shared": written.pop("shared")}} | ({season: written} if held.versions else {})
    records.save(home.built / "pages.json", Manifest, manifest)


def _move_changed(pages: Path, site: Path) -> Iterator[tuple[str, Seal]]:
    """A page that comes out the same keeps its file, so that a host is sent only what is new."""
    for page in sorted(file for file in pages.rglob("*") if file.is_file()):
        file = site / page.relative_to(pages)
        if not (file.is_file() and file.read_bytes() == page.read_bytes()):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
            shutil.move(page, file)
        yield page.relative_to(pages).as_posix(), Seal.of(file)
