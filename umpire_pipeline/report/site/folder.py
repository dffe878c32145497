"""Writes pages into one season's folder of the site."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from umpire_pipeline.baseball.rules import season_zone_rule
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.grids import grid, grids

_STAMP_WITHIN_BYTES = 4096


def share(old: Path | str, new: Path | str) -> None:
    """Pages are never changed in place, so the old site and the new can hold the same file."""
    try:
        os.link(old, new)
    except OSError:
        # Some file systems have no hard links.
        shutil.copy2(old, new)


@dataclass(frozen=True)
class SeasonFolder:
    database: Path
    site: Path
    season: int
    is_simulated: bool
    old_site: Path | None
    code_version: str

    def stamp(self, *content: object) -> str:
        """Identifies all that a page is made from."""
        return hashlib.sha256(repr((self.code_version, content)).encode()).hexdigest()[:24]

    def reuse(self, page: str, stamp: str) -> bool:
        """Take the page from the old site, if it was made from the same."""
        if self.old_site is None:
            return False
        old, new = (site / f"{self.season}/{page}" for site in (self.old_site, self.site))
        if not old.exists():
            return False
        with old.open("rb", buffering=0) as opened:
            if stamp.encode() not in opened.read(_STAMP_WITHIN_BYTES):
                return False
        new.parent.mkdir(parents=True, exist_ok=True)
        share(old, new)
        return True

    def write(self, page: str, template: str, **values: object) -> None:
        """Write `page`, a path from the season's folder. Those of all seasons begin with `../`."""
        is_shared, up = page.startswith("../"), "../" * page.removeprefix("../").count("/")
        frame = {
            "season": self.season,
            "is_simulated": self.is_simulated,
            "zone_rule": season_zone_rule(self.season),
            "section": page.removeprefix("../").split("/")[0].removesuffix(".html"),
            "root": up if is_shared else f"../{up}",
            "base": f"{up}{self.season}/" if is_shared else up,
            "addresses": addresses,
            "grid": grid.draw,
            "grids": grids,
        }
        file = Path(os.path.normpath(self.site / str(self.season) / page))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(templating.render(template, **frame | values), encoding="utf-8")
