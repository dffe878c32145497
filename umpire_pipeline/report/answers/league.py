"""What did ABS change? The zone that the league called, on one ruler across the seasons."""

from collections.abc import Collection, Sequence
from datetime import date

from umpire_pipeline.baseball.rules import FIRST_ABS_SEASON
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.answers.answer import Answer, Figure, Line, Panel, Section, with_content
from umpire_pipeline.report.drawing import charts, zone_maps
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection
from umpire_pipeline.wording import counted

# Each figure's column and places, and the words for less and for more.
_MEASURES = {
    "Area, sq. in.": ("zone_area_sqin", 0, "smaller", "larger"),
    "Width, in.": ("zone_width_in", 1, "narrower", "wider"),
    "Top, in.": ("zone_top_in", 1, "lower", "higher"),
    "Bottom, in.": ("zone_bottom_in", 1, "lower", "higher"),
}


def months(connection: Connection, seasons: Collection[int]) -> list[Row]:
    return [month for month in queries.of_all_seasons(connection, "league_months") if month["season"] in seasons]


def name_of(month: Row) -> str:
    return f"{date(month['season'], month['month'], 1):%B %Y}"


def _compared(measured: Sequence[Row]) -> tuple[Row | None, Row]:
    """The latest season against the last without ABS, or else the one before. In the same month if it can be."""
    seasons = queries.grouped(measured, "season")
    *earlier, latest = sorted(seasons)
    if not earlier:
        return None, max(seasons[latest], key=lambda month: month["called_pitches"])
    other = max(earlier, key=lambda season: (season < FIRST_ABS_SEASON, season))
    return min(
        ((before, after) for before in seasons[other] for after in seasons[latest]),
        key=lambda pair: (abs(pair[0]["month"] - pair[1]["month"]), -min(month["called_pitches"] for month in pair)),
    )


def answer(all_months: Sequence[Row], is_simulated: bool) -> Answer:
    measured = [month for month in all_months if month["zone_wkt"]]
    seasons = queries.grouped(all_months, "season")
    basis = counted(sum(month["games"] for month in all_months), "regular-season game")
    sections = with_content(_by_season(seasons), _challenges(all_months))
    notes = [
        f"{season} has no zone: {its[0]['no_called_zone_reason']} in a month."
        for season, its in seasons.items()
        if not any(month["zone_wkt"] for month in its)
    ]
    if not measured:
        finding = ["No month has enough calls yet to measure the league's zone."]
        return Answer("League trends", "The called zone", basis, is_simulated, finding, sections=sections, notes=notes)
    before, after = _compared(measured)
    spans_abs = before and before["season"] < FIRST_ABS_SEASON <= after["season"]
    return Answer(
        "League trends",
        "What did ABS change?" if spans_abs else "The called zone",
        basis,
        is_simulated,
        _finding(before, after),
        [_figure(label, before, after) for label in _MEASURES],
        [
            Panel(
                zone_maps.outlines(
                    "The league's called zones", after["zone_wkt"], before["zone_wkt"] if before else None
                ),
                "The called zone",
            ),
            Panel(charts.zone_areas(measured, zone_maps.WIDTH, zone_maps.HEIGHT), "Its area"),
        ],
        [
            ("area", name_of(after)),
            *([("dashes", name_of(before))] if before else []),
            ("box", "The plate, 1.5 to 3.5 ft"),
        ],
        "Where umpires called a strike more often than not, before any challenge, from the catcher's view.",
        sections,
        notes,
    )


def _change(label: str, before: Row, after: Row) -> str:
    """Between the figures as they are shown."""
    column, places, less, more = _MEASURES[label]
    change = round(after[column], places) - round(before[column], places)
    return f"{abs(change):.{places}f} {label.split(', ')[1]} {more if change > 0 else less}" if change else "the same"


def _figure(label: str, before: Row | None, after: Row) -> Figure:
    column, places, *_ = _MEASURES[label]
    detail = f"{name_of(before)}: {words.fixed(before[column], places)}" if before else name_of(after)
    return Figure(label, words.fixed(after[column], places), detail)


def _finding(before: Row | None, after: Row) -> list[str]:
    if not before:
        return [
            f"Umpires called a zone of {after['zone_area_sqin']:.0f} square inches in {name_of(after)}.",
            "No other season has one to set against it.",
        ]
    change = after["zone_area_sqin"] / before["zone_area_sqin"] - 1
    size = f"{abs(change):.0%} {'larger' if change > 0 else 'smaller'} than" if round(change, 2) else "the same size as"
    width, top, bottom = (_change(label, before, after) for label in list(_MEASURES)[1:])
    return [
        f"Umpires' zone in {name_of(after)} was {size} in {name_of(before)}.",
        f"It was {width.replace('the same', 'as wide')}, with the top {top} and the bottom {bottom}.",
    ]


def _by_season(seasons: dict[int, list[Row]]) -> Section:
    lines = []
    for season, its in reversed(seasons.items()):
        if measured := [month for month in its if month["zone_wkt"]]:
            calls = sum(month["called_pitches"] for month in measured)
            means = [
                words.fixed(sum(month[column] * month["called_pitches"] for month in measured) / calls, places)
                for column, places, *_ in _MEASURES.values()
            ]
            lines.append(Line(str(season), counted(sum(month["games"] for month in its), "game"), means))
    return Section("By season", columns=[label.split(",")[0] for label in _MEASURES], lines=lines)


def _challenges(all_months: Sequence[Row]) -> Section:
    lines = [
        Line(
            name_of(month),
            counted(month["challenges"], "challenge"),
            [words.percent(month["challenge_rate"]), words.percent(month["overturn_rate"], 0)],
        )
        for month in reversed(all_months)
        if month["challenges"] is not None and month["season"] == all_months[-1]["season"]
    ]
    return Section("Challenges", columns=["Of all calls", "Overturned"], lines=lines)
