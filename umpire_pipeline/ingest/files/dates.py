"""Reads a file's game dates, in whatever way they are spelled, and refuses to guess between day and month."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Literal

from dateutil import parser

from umpire_pipeline.baseball import calendar
from umpire_pipeline.ingest.files.formats import UnreadableFile

DateOrder = Literal["mdy", "dmy"]

_EXCEL_DAY_ZERO = date(1899, 12, 30)
_WEEKDAY = r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* *)?"
# As in 6/4/24, 6.4.24, 6 4 24 and 060424.
_STARTS_WITH_DAY_OR_MONTH = re.compile(rf"{_WEEKDAY}(\d\d?)(?:(?:[/. -]+\d\d?[/., -])|(?<=\d\d)\d{{4}}$)")


def _read(text: str, order: DateOrder) -> date | None:
    if re.fullmatch(r"\d{5}([.,]0+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    numbers = _STARTS_WITH_DAY_OR_MONTH.match(text)
    try:
        # A part that the text lacks would come from the default, which then shows in the result.
        day, again = (
            parser.parse(text, default=default, dayfirst=bool(numbers) and order == "dmy", ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
        )
    except (ValueError, OverflowError):
        return None
    # dateutil swaps day and month when the order asked for is impossible.
    is_swapped = numbers and int(numbers[1]) != (day.day if order == "dmy" else day.month)
    return day if day == again and not is_swapped else None


def read_dates(texts: Collection[str], order: DateOrder | None = None) -> dict[str, date]:
    """The date that each readable text stands for. One order of day and month must hold for the whole file."""
    orders: list[DateOrder] = [order] if order else ["mdy", "dmy"]
    readings = [{text: day for text in texts if (day := _read(text, each))} for each in orders]
    first, last = readings[0], readings[-1]
    if first == last:
        return first
    if first.keys() - last.keys() and last.keys() - first.keys():
        raise UnreadableFile(
            f"game_date mixes month-first ({min(first.keys() - last.keys())}) and day-first "
            f"({min(last.keys() - first.keys())}) dates. Write them as YYYY-MM-DD."
        )
    if len(first) != len(last):
        return max(readings, key=len)
    # Only a reading that puts a game in midwinter is ruled out: spring games start in February.
    possible = [
        reading
        for reading in readings
        if all(date(day.year, 2, 15) <= day <= calendar.last_possible_game(day.year) for day in reading.values())
    ]
    if len(possible) == 1:
        return possible[0]
    text = min(text for text in first if first[text] != last[text])
    raise UnreadableFile(
        f"game_date {text} is ambiguous: {first[text]} or {last[text]}. "
        "Write dates as YYYY-MM-DD, or give `umpire import` --date-order mdy or --date-order dmy."
    )
