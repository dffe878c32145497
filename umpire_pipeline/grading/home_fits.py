"""What a home has fitted for a season, for grading games that it does not hold."""

from dataclasses import dataclass
from typing import Self

from umpire_pipeline.builds import database
from umpire_pipeline.builds.catalog import BUILT
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report.cards import ranks
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import code_version
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.parameters import Parameters
from umpire_pipeline.store.schema import Table


class Unusable(UmpireError):
    """The home has the season, but its fits are not those that today's code would give."""


@dataclass(frozen=True)
class HomeFits:
    _freshness: Freshness
    _season: int

    @classmethod
    def of(cls, home: Home, season: int) -> Self | None:
        """None if the home has published no such season. Games that it has stored since do not matter."""
        if home.is_simulated or season not in database.seasons(home):
            return None
        built = (freshness := Freshness(home)).built
        for table in BUILT:
            record = built.records(season).get(table.name)
            if (
                not record
                or record.fingerprint.code != code_version(record.subject)
                or built.sound_parts(table, season) != record.parts
            ):
                raise Unusable(f"The {season} fits in {home.root} are out of date. Run `umpire build`.")
        return cls(freshness, season)

    def read(self, table: Table) -> Stored:
        return self._freshness.read(table, self._season)

    def parameters(self, kind: type[Parameters]) -> Parameters:
        """Those behind the season's published tables."""
        return kind.model_validate(database.held(self._freshness.home, self._season).parameters.get(kind.step, {}))

    def peers(self) -> dict[str, ranks.Peers]:
        with database.connect(self._freshness.home) as connection:
            return ranks.of_season(connection, self._season)
