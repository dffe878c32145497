"""An umpire's scouting report. A sentence claims a difference from the league only if its whole interval does."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import duckdb

from umpire_pipeline.baseball.rules import ABS_RULE
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import names, queries, teams, words
from umpire_pipeline.report.words import Row
from umpire_pipeline.wording import counted

_BATTERS = {"L": "left-handed batters", "R": "right-handed batters"}
_COUNTS = {
    "two strikes": "With two strikes",
    "batter ahead": "With the batter ahead",
    "other counts": "In other counts",
}
_SPOTS_SHOWN = 2


def _inches(row: Row) -> str:
    """The size of a shift whose direction the sentence gives."""
    low, high = sorted(abs(row[f"shift_in_{end}"]) for end in ("low", "high"))
    return f"{abs(row['shift_in']):.1f} inches ({low:.1f} to {high:.1f})"


def _spot(edge: Row) -> str:
    return f"the {edge['edge']} edge to {_BATTERS[edge['stand']]}"


@dataclass(frozen=True)
class Report:
    seasons: list[Row]
    """Rows of `umpire_seasons`, the latest last. The others are of that season, and draw on all."""
    edges: list[Row]
    counts: list[Row]

    @property
    def latest(self) -> Row:
        return self.seasons[-1]

    @property
    def umpire(self) -> str:
        return teams.umpire_of(self.latest)

    @property
    def basis(self) -> str:
        years = ", ".join(str(season["season"]) for season in self.seasons)
        return f"{counted(self.latest['career_games'], 'game')} of {years}, the latest counting most"

    @property
    def sections(self) -> dict[str, list[str]]:
        return {
            "The zone": self._zone,
            "In a game": self._in_a_game,
            "By count": self._by_count,
            "Where to challenge": self._where_to_challenge,
            "Skill": self._skill,
        }

    @property
    def alt_text(self) -> str:
        said = [words.SIMULATED] if self.latest["is_simulated"] else []
        return " ".join([*said, f"Scouting report on {self.umpire}, from {self.basis}.", *self._zone])

    @property
    def line(self) -> str:
        """What to expect, in one sentence."""
        strikes = words.signed(self.latest["extra_strikes_per_game"])
        size = {1: "A big zone", -1: "A small zone", 0: "An ordinary zone"}[
            words.clear_sign(self.latest, "extra_strikes_per_game")
        ]
        clear = [edge for edge in self.edges if words.clear_sign(edge, "shift_in")]
        edges = [
            f"; {abs(edge['shift_in']):.1f} in. {'generous' if edge['shift_in'] > 0 else 'tight'} at {_spot(edge)}"
            for edge in sorted(clear, key=lambda edge: -abs(edge["shift_in"]))[:1]
        ]
        return f"{size}: expect {strikes} called strikes{''.join(edges)}."

    @property
    def _zone(self) -> list[str]:
        size = {1: "is larger than", -1: "is smaller than", 0: "is not clearly larger or smaller than"}[
            words.clear_sign(self.latest, "extra_strikes_per_game")
        ]
        strikes = words.with_interval(self.latest, "extra_strikes_per_game", words.signed)
        said = [f"In all, this zone {size} the league's: expect {strikes} called strikes in his next game."]
        for sign, extreme, side in ((1, "most generous", "outside"), (-1, "tightest", "inside")):
            clear = [edge for edge in self.edges if words.clear_sign(edge, "shift_in") == sign]
            if clear:
                edge = max(clear, key=lambda edge: abs(edge["shift_in"]))
                said.append(f"It looks {extreme} at {_spot(edge)}, {_inches(edge)} {side} the league's line.")
            else:
                said.append(f"No edge lies clearly {side} the league's line.")
        return said

    @property
    def _in_a_game(self) -> list[str]:
        two_places = partial(words.signed, places=2)
        columns = {what: f"extra_{what}_per_game" for what in ("walks", "strikeouts", "runs")}
        known = {what: column for what, column in columns.items() if self.latest[column] is not None}
        figures = (f"{words.with_interval(self.latest, column, two_places)} {what}" for what, column in known.items())
        said = [f"Against an average umpire, for both teams together, expect {', '.join(figures)}."]
        if unclear := [what for what, column in known.items() if not words.clear_sign(self.latest, column)]:
            said.append(f"There is no clear difference in {' or '.join(unclear)}.")
        return said

    @property
    def _by_count(self) -> list[str]:
        said, by_group = [], {row["count_group"]: row for row in self.counts}
        for group, when in _COUNTS.items():
            row = by_group[group]
            sign = words.clear_sign(row, "shift_in")
            own = f"{_inches(row)} {'outside' if sign > 0 else 'inside'}" if sign else "not clearly off"
            sentence = f"{when}, the edges are {own} the league's"
            if league := round(row["league_shift_in"] or 0, 1):
                sentence += (
                    f", whose own zone {'grows' if league > 0 else 'shrinks'} by {abs(league):.1f} inches an edge"
                )
            said.append(f"{sentence}.")
        return said

    @property
    def _where_to_challenge(self) -> list[str]:
        said, whole_percent = [], partial(words.percent, places=0)
        for who, call in (("Batters", "strike"), ("Catchers", "ball")):
            column = f"wrong_{call}_share"
            clear = [
                edge
                for edge in self.edges
                if edge[column] is not None and edge[f"{column}_low"] > edge[f"league_{column}"]
            ]
            clear.sort(key=lambda edge: edge[f"league_{column}"] - edge[column])
            said += [
                f"{who}: {words.with_interval(edge, column, whole_percent)} of the called {call}s "
                f"within 2 inches of {_spot(edge)} are wrong, against "
                f"the league's {whole_percent(edge[f'league_{column}'])}."
                for edge in clear[:_SPOTS_SHOWN]
            ] or [f"{who}: at no edge are close called {call}s clearly wrong more often than the league's."]
        if self.latest["zone_rule"] != ABS_RULE:
            said.append(f"These shares are against the zone of {self.latest['season']}, before there were challenges.")
        return said

    @property
    def _skill(self) -> list[str]:
        standing = {1: "above", -1: "below", 0: "not clearly above or below"}[
            words.clear_sign(self.latest, "career_skill")
        ]
        career = words.with_interval(self.latest, "career_skill", words.points)
        by_season = (
            f"{season['season']}, {words.with_interval(season, 'skill', words.points)}" for season in self.seasons
        )
        return [
            f"Accuracy is {standing} an average umpire's on the same pitches: {career} points.",
            f"Each season alone: {'; '.join(by_season)}.",
        ]


def load_all(connection: duckdb.DuckDBPyConnection, seasons: Collection[int]) -> dict[int, Report]:
    """By umpire's id, as of the latest of these seasons that he worked."""
    careers, edges, counts = (defaultdict[Any, list[Row]](list) for _ in range(3))
    for row in queries.rows(connection, "careers", seasons=list(seasons)):
        careers[row["umpire_id"]].append(row)
    for grouped, name in ((edges, "umpire_tendencies"), (counts, "umpire_count_tendencies")):
        for row in queries.of_all_seasons(connection, name):
            grouped[row["umpire_id"], row["season"]].append(row)
    latest = {umpire_id: (umpire_id, rows[-1]["season"]) for umpire_id, rows in careers.items()}
    return {
        umpire_id: Report(careers[umpire_id], edges[key], counts[key])
        for umpire_id, key in latest.items()
        if key in edges
    }


def load(connection: duckdb.DuckDBPyConnection, name: str) -> Report:
    umpire_id = names.find(name, queries.umpires(connection), "umpire")
    if not (report := load_all(connection, queries.seasons(connection)).get(umpire_id)):
        raise UmpireError(f'"{name}" has no whole, graded regular-season game, so there is nothing to report yet.')
    return report
