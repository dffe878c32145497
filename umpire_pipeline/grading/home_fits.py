"""What a home has fitted for a season, for grading games that it does not hold."""

from dataclasses import dataclass
from typing import Self

from umpire_pipeline.baseball import rules
from umpire_pipeline.builds import database
from umpire_pipeline.builds.catalog import BUILT
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.expected_accuracy.tables import CALL_NETWORKS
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
    are_borrowed: bool
    """Whether they are the previous season's, which says nothing of this one's schedule, parks or peers."""

    @classmethod
    def of(cls, home: Home, season: int) -> Self | None:
        """The season's, or until it is published the previous one's. Games that are only stored do not matter."""
        published = set() if home.is_simulated else database.seasons(home)
        if season in published:
            return cls._checked(home, season, are_borrowed=False)
        if season - 1 in published and _keeps_the_rules(season):
            fits = cls._checked(home, season - 1, are_borrowed=True)
            # Without networks of its own it had too few games.
            return fits if fits._freshness.count(CALL_NETWORKS, season - 1) else None
        return None

    @classmethod
    def _checked(cls, home: Home, season: int, are_borrowed: bool) -> Self:
        built = (freshness := Freshness(home)).built
        for table in BUILT:
            record = built.records(season).get(table.name)
            if (
                not record
                or record.fingerprint.code != code_version(record.subject)
                or built.sound_parts(table, season) != record.parts
            ):
                raise Unusable(f"The {season} fits in {home.root} are out of date. Run `umpire build`.")
        return cls(freshness, season, are_borrowed)

    def read(self, table: Table) -> Stored:
        return self._freshness.read(table, self._season)

    def read_seasons(self, table: Table, seasons: range) -> list[Stored]:
        published = database.seasons(self._freshness.home)
        return [self._freshness.read(table, season) for season in seasons if season in published]

    def parameters(self, kind: type[Parameters]) -> Parameters:
        """Those behind the season's published tables."""
        return kind.model_validate(database.held(self._freshness.home, self._season).parameters.get(kind.step, {}))

    def peers(self) -> dict[str, ranks.Peers]:
        with database.connect(self._freshness.home) as connection:
            return ranks.of_season(connection, self._season + 1 if self.are_borrowed else self._season)


def _keeps_the_rules(season: int) -> bool:
    """Whether its zone and its extra innings are those of the season before."""
    return season not in (rules.FIRST_ABS_SEASON, rules.FIRST_AUTOMATIC_RUNNER_SEASON)
