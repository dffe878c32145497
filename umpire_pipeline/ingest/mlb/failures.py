"""The requests that failed. They are stored, so that a download stays missing until it is fetched, whatever runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from umpire_pipeline.ingest.mlb.backlog import Backlog
from umpire_pipeline.ingest.raw import book, storing
from umpire_pipeline.ingest.raw.store import RawStore, games_in
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_FAILURES, RAW_SCHEDULE

SHOWN = 12


class Subject(StrEnum):
    SCHEDULE = "the schedule"
    PITCHES = "pitches"
    CHALLENGES = "challenges"
    PLAYERS = "players' names"


@dataclass(frozen=True)
class Failure:
    subject: Subject
    item: str
    cause: str
    failed_after: int

    def __str__(self) -> str:
        item = f"game {self.item}" if self.subject is Subject.CHALLENGES else self.item
        return f"{self.subject} of {item}: {self.cause}"


def _stored(raw: RawStore, season: int) -> list[Failure]:
    return [
        Failure(Subject(row["subject"]), row["item"], row["cause"], row["failed_after"] or 0)
        for row in raw.downloaded(RAW_FAILURES, season).to_dicts()
    ]


def update(raw: RawStore, season: int, subject: Subject, causes: Mapping[str, str | None]) -> None:
    """Record how the request for each item ended: with the cause of its failure, or None if it arrived."""
    others = [each for each in _stored(raw, season) if each.subject is not subject or each.item not in causes]
    arrival = book.read(raw.home).last_arrival
    failed = [Failure(subject, item, cause, arrival) for item, cause in causes.items() if cause]
    if others or failed:
        storing.update_season(raw, RAW_FAILURES, season, [vars(each) for each in others + failed], keep_others=False)
    else:
        raw.season_file(RAW_FAILURES, season).unlink(missing_ok=True)


def forget_if_never_downloaded(raw: RawStore) -> None:
    """A user without a network has turned to files. Without a schedule, no game is known to be missing."""
    for season in set(raw.seasons_with(RAW_FAILURES)) - set(raw.seasons_with(RAW_SCHEDULE)):
        raw.season_file(RAW_FAILURES, season).unlink(missing_ok=True)


def outstanding(raw: RawStore, backlog: Backlog, today: date) -> list[Failure]:
    """The failures that neither a later download nor an import has made good."""
    logs = {Subject.PITCHES: raw.pitch_log(backlog.season), Subject.CHALLENGES: raw.import_log(RAW_CHALLENGES)}

    def is_made_good(failure: Failure) -> bool:
        if failure.subject is Subject.PITCHES:
            games = [game for game in backlog.played_before(today) if str(game["game_date"]) == failure.item]
            is_lacking = any(backlog.lacks_pitches(game) or backlog.may_have_changed(game, today) for game in games)
        else:
            games = [game for game in backlog.played_before(today) if str(game["game_pk"]) == failure.item]
            is_lacking = any(map(backlog.lacks_challenges, games))
        # What was here already is no answer to a request for it again.
        since = games_in(
            *(copy.file for copy in raw.sound(logs[failure.subject]) if copy.arrival > failure.failed_after)
        )
        return not games or (not is_lacking and any(game["game_pk"] in since for game in games))

    return [each for each in _stored(raw, backlog.season) if each.subject not in logs or not is_made_good(each)]


def message(season: int, failures: list[Failure]) -> str:
    if not failures:
        return ""
    lines = [f"Some downloads are missing. The rest is published; run `umpire update {season}` again later."]
    lines += [f"  {failure}" for failure in failures[:SHOWN]]
    if len(failures) > SHOWN:
        lines.append(f"  and {len(failures) - SHOWN:,} more")
    return "\n".join(lines)
