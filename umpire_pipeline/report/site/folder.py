"""Writes pages into one season's folder of the site."""

import os
from dataclasses import dataclass
from pathlib import Path

from umpire_pipeline.baseball.rules import season_zone_rule
from umpire_pipeline.report.drawing import templating
from umpire_pipeline.report.site import addresses
from umpire_pipeline.report.site.grids import grid, grids


@dataclass(frozen=True)
class SeasonFolder:
    database: Path
    site: Path
    season: int
    is_simulated: bool
    months: dict[int, list[int]]
    """The ids of each month's games that have a scorecard."""

    def write(self, page: str, template: str, **values: object) -> None:
        """Write `page`, a path from the season's folder. Those of all seasons begin with `../`."""
        is_shared, up = page.startswith("../"), "../" * page.removeprefix("../").count("/")
        frame = {
            "season": self.season,
            "is_simulated": self.is_simulated,
            "zone_rule": season_zone_rule(self.season),
            "section": page.removeprefix("../").split("/")[0].removesuffix(".html").replace("days", "index"),
            "root": up if is_shared else f"../{up}",
            "base": f"{up}{self.season}/" if is_shared else up,
            "addresses": addresses,
            "grid": grid.draw,
            "grids": grids,
        }
        file = Path(os.path.normpath(self.site / str(self.season) / page))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(templating.render(template, **frame | values), encoding="utf-8")
