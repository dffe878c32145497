"""Each day's story: the call that mattered most, and the best and the worst game."""

import datetime
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.drawing import zone_maps
from umpire_pipeline.report.words import Row
from umpire_pipeline.wording import counted


@dataclass(frozen=True)
class Day:
    date: datetime.date
    cards: list[Row]
    call: Row | None
    before: datetime.date | None
    after: datetime.date | None

    @cached_property
    def extremes(self) -> dict[str, Row]:
        """By accuracy above expected. It takes two games that can be compared."""
        ranked = sorted(
            (
                card
                for card in self.cards
                if card["accuracy_above_expected"] is not None and not card["is_incomparable"]
            ),
            key=lambda card: card["accuracy_above_expected"],
        )
        return {"Best game": ranked[-1], "Worst game": ranked[0]} if len(ranked) > 1 else {}

    @property
    def headline(self) -> str:
        if not (call := self.call):
            graded = [card for card in self.cards if card["accuracy"] is not None]
            missed, calls = (sum(card[name] for card in graded) for name in ("incorrect_calls", "called_pitches"))
            return f"Umpires missed {missed} of {counted(calls, 'call')}" if graded else "No game is graded yet"
        when, wins = words.ordinal(call["inning"]), call["call_value_wins"]
        club = teams.loser_of(call)
        if wins is not None:
            return f"A missed call in the {when} costs the {club} {words.of_win_probability(wins)}"
        return f"A call in the {when} misses by {words.inches(call['miss_distance_in'])} against the {club}"

    @property
    def left_out(self) -> str:
        games = sum(card["is_off_the_lists"] for card in self.cards)
        return f"Not counting {counted(games, 'game')} with provisional zones or thin tracking." if games else ""

    @property
    def picture(self) -> Markup:
        return zone_maps.one_miss(f"The call, {words.how_far_off(self.call)}", self.call) if self.call else Markup()


def of(cards: list[Row], calls: list[Row]) -> list[Day]:
    """In order, from a season's cards and its calls of the day."""
    by_date, call_on = queries.grouped(reversed(cards), "game_date"), {call["game_date"]: call for call in calls}
    dates = sorted(by_date)
    return [
        Day(day, by_date[day], call_on.get(day), before, after)
        for before, day, after in zip([None, *dates], dates, [*dates[1:], None], strict=False)
    ]
