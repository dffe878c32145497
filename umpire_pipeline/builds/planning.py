"""Which seasons a command, a night or the sensor has to run. `python -m` prints those that are due, as JSON."""

import sys
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pydantic import TypeAdapter

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.builds import database, holdings, outcomes, run_config, site
from umpire_pipeline.builds.catalog import TABLES
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import migration
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.store.fingerprint import SUBJECTS, code_version, digest
from umpire_pipeline.store.home import Home
from umpire_pipeline.store.schema import Kind


@dataclass(frozen=True)
class Due:
    """A season that needs building."""

    season: int
    reason: str
    situation: str
    """Changes when anything does that could make a failed build end otherwise."""


DUE_LIST = TypeAdapter(list[Due])


def known_seasons(home: Home) -> list[int]:
    """Those that are stored, and those that are published or failed though they no longer are."""
    return sorted({*RawStore(home).seasons(), *database.seasons(home), *site.seasons(home), *outcomes.failures(home)})


def why_due(freshness: Freshness, season: int) -> str | None:
    # After a failure that left the results current, only a run can turn Dagster's assets green again.
    has_failed = season in outcomes.failures(freshness.home)
    return site.why_stale(freshness, season) or ("its last build failed" if has_failed else None)


def needs_building(freshness: Freshness, season: int, config: Path | None) -> bool:
    """Whether a build on request would change anything. It takes the file's parameters, or else the home's."""
    asked_for = run_config.load(config or freshness.home.run_config).parameters
    held = database.wanted(freshness, season)
    return bool(why_due(freshness, season) or (held.versions and held.parameters != asked_for))


def due(home: Home) -> list[Due]:
    freshness, found = Freshness(migration.open_home(home)), list[Due]()
    source = [code_version(folder) for folder in (*SUBJECTS, "report")]
    for season in known_seasons(home):
        if reason := why_due(freshness, season):
            raw = [freshness.versions(table, season) for table in TABLES.values() if table.kind is Kind.RAW]
            waiting_for = [(each.season, each.situation) for each in found]
            found.append(Due(season, reason, digest(raw, freshness.config.parameters, source, waiting_for)))
    return found


def seasons_to_update(home: Home, today: date, since: date | None, until: date | None, stored: bool) -> list[int]:
    """What `umpire update` means when it names no season."""
    latest = calendar.latest_season_with_games(today)
    last = min(until.year, latest) if until else latest
    if stored:
        return [season for season in RawStore(home).seasons() if (since or date.min).year <= season <= last]
    return list(range(max(since.year if since else last, calendar.FIRST_SEASON), last + 1))


def seasons_for_the_night(home: Home, today: date) -> list[int]:
    """The season in progress, and the last one if a machine that was off has left it unsettled."""
    closes = calendar.last_possible_game(today.year) + calendar.REVISION_WINDOW
    in_season = calendar.first_possible_game(today.year) <= today <= closes
    migration.open_home(home)
    ended = today.year if today > closes else today.year - 1
    backlog = holdings.unpublished(home, ended)
    # Only a season that was being downloaded is followed up. A schedule stored in mid-season shows upcoming games.
    is_unsettled = bool(backlog.fetches) and any(
        game["game_state"] not in rules.INTERRUPTED_STATES
        and (
            game["game_state"] not in rules.PLAYED_STATES
            or backlog.lacks_pitches(game)
            or backlog.lacks_challenges(game)
            or backlog.may_have_changed(game, today)
        )
        for game in backlog.schedule
    )
    seasons = [ended] if is_unsettled else []
    return [*seasons, today.year] if in_season else seasons


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(DUE_LIST.dump_json(due(Home(Path(sys.argv[1])))))
    except UmpireError as error:
        raise SystemExit(str(error)) from error
