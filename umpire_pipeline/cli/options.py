"""The kinds of value that commands take."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import click

from umpire_pipeline.baseball import calendar
from umpire_pipeline.baseball.calendar import Dates

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SEASON = click.IntRange(calendar.FIRST_SEASON, calendar.now().year)


with_run_config = click.option(
    "--config", type=FILE, help="Run configuration as YAML, in place of the home's run_config.yaml."
)


DAY_OR_MONTH = "YYYY-MM-DD, a month as YYYY-MM, `today` or `yesterday`"


class Day(click.ParamType):
    name = "date"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> date:
        if value == "today":
            return calendar.game_day()
        if value == "yesterday":
            return calendar.now().date() - timedelta(days=1)
        day: datetime = click.DateTime(["%Y-%m-%d"]).convert(value, param, ctx)
        return day.date()


class DayOrMonth(click.ParamType):
    name = "date"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Dates:
        with suppress(click.BadParameter):
            first = click.DateTime(["%Y-%m"]).convert(value, param, ctx).date()
            return Dates(first, first.replace(day=monthrange(first.year, first.month)[1]))
        try:
            return Dates(day := Day().convert(value, param, ctx), day)
        except click.BadParameter:
            self.fail(f"{value} is not a date. Write {DAY_OR_MONTH}.")


def window(since: Dates | None, until: Dates | None) -> tuple[date | None, date | None]:
    """From the start of the one to the end of the other."""
    if since and until and since.first > until.last:
        raise click.UsageError("--since is after --until.")
    return since.first if since else None, until.last if until else None


class Ids(click.ParamType):
    name = "id"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> range:
        found = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", value)
        if not (found and (ids := range(int(found[1]), int(found[2] or found[1]) + 1))):
            self.fail(f"{value} is neither an id nor a range such as 5-9.")
        return ids
