"""The site, as blocks of pages: a block is written again only if what it shows has changed."""

import filecmp
import shutil
from dataclasses import dataclass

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
    return records.load(home.built / "pages.json", Manifest) or {}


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
    if manifest[season]["season"].made_from != digest(
        code_version("report"), digest(database.wanted(freshness, season))
    ):
        return "its pages are older than the database or the code"
    return None


def publish(freshness: Freshness, season: int, force: bool = False) -> None:
    from umpire_pipeline.report.site import blocks
    from umpire_pipeline.report.site.folder import SeasonFolder

    home, manifest, held = freshness.home, _manifest(freshness.home), database.wanted(freshness, season)
    if reason := database.why_stale(freshness, season):
        raise UmpireError(f"The {season} pages are not written, because {reason}. The last good ones stay.")
    months = freshness.built.versions(GAME_SCORECARDS, season) if held.versions else {}
    games = {
        month: freshness.read(GAME_SCORECARDS, season, month).value("list(game_pk order by game_pk)")
        for month in months
    }
    with_pages, before, written = seasons(home), manifest.pop(season, {}), dict[str, Written]()
    with home.scratch() as scratch, atomic.replacing_folder(home.site) as draft:
        folder = SeasonFolder(home.database, scratch, season, home.is_simulated, games)
        due = [blocks.shared(folder, with_pages | {season}, database.seasons_lacking_columns(home))]
        for block in blocks.of_season(folder, held.versions, digest(held)) if held.versions else []:
            old = before.get(block.name)
            if old and not force and old.made_from == digest(code_version("report"), block.shows) and old.holds(home):
                written[block.name] = old
            else:
                due.append(block)
        blocks.write(folder, due)

        if home.site.exists():
            shutil.copytree(home.site, draft, symlinks=True, copy_function=atomic.share, dirs_exist_ok=True)
        for block in due:
            written[block.name] = Written(digest(code_version("report"), block.shows), {})
            for page in sorted(file for file in (scratch / block.name).rglob("*") if file.is_file()):
                file = draft / (name := page.relative_to(scratch / block.name).as_posix())
                if not (file.is_file() and filecmp.cmp(page, file, shallow=False)):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.unlink(missing_ok=True)
                    shutil.move(page, file)
                written[block.name].files[name] = Seal.of(file)
        kept = {file for block in written.values() for file in block.files}
        addresses.remove_others(draft, season if held.versions or season in with_pages else None, kept)
    manifest |= {SHARED: {"shared": written.pop("shared")}} | ({season: written} if held.versions else {})
    records.save(home.built / "pages.json", Manifest, manifest)
