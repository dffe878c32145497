"""What to expect of an umpire. A sentence claims a difference from the league only if its whole interval does."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from umpire_pipeline.baseball.rules import ABS_RULE
from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection
from umpire_pipeline.wording import counted

HANDS = {"L": "lefties", "R": "righties"}
WAYS = {"top": "high", "bottom": "low", "inside": "inside", "outside": "away"}
_COUNTS = {"two strikes": "with two strikes", "batter ahead": "with the batter ahead"}
# A smaller shift, in inches, is not worth a sentence.
_LEAST_SHIFT = 0.15


def spot(edge: Row) -> str:
    return f"{WAYS[edge['edge']]} {'from' if edge['edge'] == 'outside' else 'against'} {HANDS[edge['stand']]}"


def _doubt(call: str, edge: Row) -> str:
    if call == "strike":
        return f"{words.HANDS[edge['stand']]} should doubt a close strike {WAYS[edge['edge']]}."
    return f"Catchers should doubt a close ball {spot(edge)}."


def _moves(row: Row) -> int:
    return words.clear_sign(row, "shift_in") if abs(row["shift_in"]) >= _LEAST_SHIFT else 0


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
        years = [str(season["season"]) for season in self.seasons]
        when = f"from {years[0]} to {years[-1]}" if len(years) > 3 else f"of {words.listed(years)}"
        return f"{counted(self.latest['career_games'], 'game')} {when}"

    @property
    def zone(self) -> list[str]:
        """One sentence on its size, and one on its edges if any stands out."""
        column = "extra_strikes_per_game"
        strikes, leaning = self.latest[column], "big" if self.latest[column] > 0 else "small"
        if words.clear_sign(self.latest, column):
            size = f"a {leaning} zone"
        else:
            size = f"a zone on the {leaning} side" if abs(strikes) >= 1 else "an ordinary zone"
        reach = words.span(self.latest[f"{column}_low"], self.latest[f"{column}_high"], words.signed)
        said = [f"Expect {size}: {words.signed(strikes)} called strikes a game ({reach})."]
        furthest = sorted(self.edges, key=lambda edge: -abs(edge["shift_in"]))
        changes = [
            f"{verb} {words.inches(abs(edge['shift_in']))} {spot(edge)}"
            for sign, verb in ((1, "get an extra"), (-1, "lose"))
            for edge in [edge for edge in furthest if _moves(edge) == sign][:1]
        ]
        return [*said, f"Pitchers {' and '.join(changes)}."] if changes else said

    @property
    def accuracy(self) -> list[str]:
        if not (sign := words.clear_sign(self.latest, "career_skill")):
            return []
        gap = f"{100 * abs(self.latest['career_skill']):.1f} points {'above' if sign > 0 else 'below'}"
        return [f"Accuracy is {gap} a typical umpire's on the same pitches."]

    @property
    def consequences(self) -> list[str]:
        changes = [
            f"{abs(change):.1f} {'more' if change > 0 else 'fewer'} {what}"
            for what in ("strikeouts", "walks", "runs")
            if round((change := self.latest[f"extra_{what}_per_game"]) or 0, 1)
            and words.clear_sign(self.latest, f"extra_{what}_per_game")
        ]
        said = [f"Expect {words.listed(changes)} a game, for both teams together."] if changes else []
        by_count = [
            f"{words.inches(abs(row['shift_in']))} {'outside' if row['shift_in'] > 0 else 'inside'} the league's {when}"
            for group, when in _COUNTS.items()
            for row in self.counts
            if row["count_group"] == group and _moves(row)
        ]
        return [*said, f"The edges lie {', and '.join(by_count)}."] if by_count else said

    @property
    def where_to_challenge(self) -> list[str]:
        said = []
        for call in ("strike", "ball"):
            own, league = f"wrong_{call}_share", f"league_wrong_{call}_share"
            clear = [edge for edge in self.edges if edge[own] is not None and edge[f"{own}_low"] > edge[league]]
            said += [
                f"{_doubt(call, edge)} The model puts its chance of being wrong at {edge[own]:.0%}, "
                f"against {edge[league]:.0%} with a typical umpire."
                for edge in sorted(clear, key=lambda edge: edge[own] - edge[league])[-1:]
            ]
        if said and self.latest["zone_rule"] != ABS_RULE:
            said.append(f"That is on the zone of {self.latest['season']}, before there were challenges.")
        return said


def load(connection: Connection, seasons: Collection[int]) -> dict[int, Report]:
    """By umpire's id, as of the latest of these seasons that he worked."""
    careers = queries.grouped(queries.rows(connection, "careers", seasons=list(seasons)), "umpire_id")
    edges, counts = (defaultdict[Any, list[Row]](list) for _ in range(2))
    for grouped, name in ((edges, "umpire_tendencies"), (counts, "umpire_count_tendencies")):
        for row in queries.of_all_seasons(connection, name):
            grouped[row["umpire_id"], row["season"]].append(row)
    latest = {umpire_id: (umpire_id, rows[-1]["season"]) for umpire_id, rows in careers.items()}
    return {
        umpire_id: Report(careers[umpire_id], edges[key], counts[key])
        for umpire_id, key in latest.items()
        if key in edges
    }
