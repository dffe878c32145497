"""The pitchers and batters of a club who live on the edges that an umpire moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from umpire_pipeline.baseball import clubs
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.answers import scouting
from umpire_pipeline.report.answers.answer import Line, Section
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection

WITHIN_DAYS, LEAST_GAMES, _SHOWN = 30, 3, 4
_EDGES = [(stand, edge) for stand in scouting.HANDS for edge in scouting.WAYS]
_SPOTS = {
    "pitchers": [scouting.spot({"stand": stand, "edge": edge}) for stand, edge in _EDGES],
    "batters": [f"{scouting.WAYS[edge]}, batting {'left' if stand == 'L' else 'right'}" for stand, edge in _EDGES],
}


@dataclass(frozen=True)
class Players:
    """Those of one role."""

    names: list[str]
    strikes_per_inch: Floats
    """In a game, by player and edge."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Players":
        strikes = np.zeros((len(rows), len(_EDGES)))
        for place, row in enumerate(rows):
            for each in row["edges"]:
                strikes[place, _EDGES.index((each["stand"], each["edge"]))] = each["strikes"] / row["games"]
        return cls([words.person(row["player_name"], row["player_id"], row["role"]) for row in rows], strikes)

    def most_affected(self, shifts: Floats, spots: Sequence[str]) -> list[Line]:
        by_edge = self.strikes_per_inch * shifts
        totals = by_edge.sum(axis=1)
        main_edges = (by_edge * np.sign(totals)[:, None]).argmax(axis=1)
        return [
            Line(self.names[place], f"mostly {spots[main_edges[place]]}", [words.signed(totals[place])])
            for place in np.argsort(-np.abs(totals), kind="stable")[:_SHOWN].tolist()
            if abs(totals[place]) >= 0.05
        ]


@dataclass(frozen=True)
class Roster:
    name: str
    season: int
    pitchers: Players
    batters: Players

    def sections(self, shifts: Floats) -> list[Section]:
        sections = []
        for role, players, column in (
            ("pitchers", self.pitchers, "Strikes gained a game"),
            ("batters", self.batters, "Strikes against, a game"),
        ):
            lines = players.most_affected(shifts, _SPOTS[role])
            none = "None gains or loses a tenth of a strike." if players.names else f"None has {LEAST_GAMES} games yet."
            sections.append(Section(f"{self.name} {role}, {self.season}", [] if lines else [none], [column], lines))
        return sections


def shifts_of(report: scouting.Report) -> Floats:
    """An umpire's edges, in the order of a roster's."""
    inches = {(edge["stand"], edge["edge"]): edge["shift_in"] for edge in report.edges}
    return np.array([inches[each] for each in _EDGES])


def load(connection: Connection, seasons: Collection[int]) -> dict[str, Roster]:
    """By `clubs.club_of`, as of the latest of these seasons that it played."""
    rows = queries.rows(connection, "rosters", seasons=list(seasons), within_days=WITHIN_DAYS, least_games=LEAST_GAMES)
    rosters = dict[str, Roster]()
    for team, players in queries.grouped(rows, "team").items():
        roles, season = queries.grouped(players, "role"), players[0]["season"]
        if clubs.club_of(team) not in rosters or rosters[clubs.club_of(team)].season < season:
            rosters[clubs.club_of(team)] = Roster(
                words.team(team, season), season, Players.of(roles["pitcher"]), Players.of(roles["batter"])
            )
    return rosters
