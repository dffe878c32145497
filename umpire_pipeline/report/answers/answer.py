"""What an answer is made of. `cli/terminal.py`, `templates/answer.svg` and the site's `answer.html` each show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from umpire_pipeline.report import teams, words
from umpire_pipeline.report.words import Row

CALLS_SHOWN = 5


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    detail: str


@dataclass(frozen=True)
class Panel:
    picture: str
    """From `drawing/zone_maps.py`, or of that size."""
    caption: str


@dataclass(frozen=True)
class Line:
    label: str
    detail: str
    figures: Sequence[str]
    game: Row | None = None
    """A game or a call, for a page to link to."""


@dataclass(frozen=True)
class Section:
    heading: str
    sentences: Sequence[str] = ()
    columns: Sequence[str] = ()
    """The names of each line's figures."""
    lines: Sequence[Line] = ()
    afterword: str = ""


@dataclass(frozen=True)
class Answer:
    kind: str
    title: str
    basis: str
    """The games that it rests on."""
    is_simulated: bool
    finding: list[str]
    figures: Sequence[Figure] = ()
    panels: Sequence[Panel] = ()
    key: Sequence[tuple[str, str]] = ()
    """For the panels: each kind of `svg.swatch`, and what it stands for."""
    legend: str = ""
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()

    @property
    def alt_text(self) -> str:
        warning = [words.SIMULATED] if self.is_simulated else []
        return " ".join([*warning, f"{self.kind}: {self.title}, {self.basis}.", *self.finding])


def with_content(*sections: Section) -> list[Section]:
    return [each for each in sections if each.sentences or each.lines]


def list_of_misses(heading: str, misses: Sequence[Row], with_years: bool = False) -> Section:
    """Misses that went against one team, by the most telling figure that all of them have."""
    column, name, number = next(
        each
        for each in (
            ("call_value_wins", "Win probability", words.in_points),
            ("call_value", "Runs", words.runs),
            ("miss_distance_in", "Missed by, in.", partial(words.fixed, places=1)),
        )
        if all(miss[each[0]] is not None for miss in misses)
    )
    dated = words.long_date if with_years else words.short_date
    lines = [
        Line(
            f"{dated(miss['game_date'])} {teams.opponent(miss, not teams.helped_home(miss))}",
            f"{words.inning(miss)}, {teams.situation_at(miss)}; {words.duel(miss)}: {teams.story_in_a_list(miss)}",
            [number(miss[column])],
            miss,
        )
        for miss in misses
    ]
    return Section(heading, columns=[name], lines=lines)
