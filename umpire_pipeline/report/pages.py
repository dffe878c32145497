"""Writes pages into one season's folder of the site."""

from dataclasses import dataclass
from pathlib import Path

from umpire_pipeline.baseball.rules import season_zone_rule
from umpire_pipeline.report import grids, templating


@dataclass(frozen=True)
class SeasonFolder:
    database: Path
    site: Path
    season: int
    is_simulated: bool

    def write(self, page: str, template: str, **values: object) -> None:
        """Write `page`, a path from the season's folder. The site's front page is `../index.html`."""
        is_front, depth = page.startswith("../"), page.count("/")
        frame = {
            "season": self.season,
            "is_simulated": self.is_simulated,
            "zone_rule": season_zone_rule(self.season),
            "section": page.removeprefix("../").split("/")[0].removesuffix(".html"),
            "root": "" if is_front else "../" * (depth + 1),
            "base": f"{self.season}/" if is_front else "../" * depth,
            "grids": grids,
        }
        file = self.site / str(self.season) / page
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(templating.render(template, **frame | values), encoding="utf-8")
