"""Everything that was imported or downloaded, as entries that can be listed and forgotten."""

from collections.abc import Collection
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.baseball import calendar
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.raw import book, copies
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.raw.store import RawStore, games_in, is_readable
from umpire_pipeline.store import engine
from umpire_pipeline.store.home import DATA_LOCK
from umpire_pipeline.store.seals import Seal

SIDE_TABLES = (tables.RAW_UMPIRES, tables.RAW_CHALLENGES, tables.RAW_PLAYERS)
_FROM_STATS_API = (tables.RAW_SCHEDULE, *SIDE_TABLES, tables.RAW_PLAY_IDS)


@dataclass(frozen=True)
class Found:
    """The files of one source."""

    holds: str
    unnamed_source: str
    files: list[Path]
    downloaded_day: date | None = None


@dataclass(frozen=True)
class Entry:
    note: book.Note
    found: Found
    is_damaged: bool


def key_of(raw: RawStore, copy: Copy) -> str:
    """The same for each season's part of one file."""
    holds = "pitches" if copy.folder.parent == raw.pitch_log(0).parent else copy.folder.name
    return f"{holds} {copy.origin} {copy.digest}"


def _logs(raw: RawStore) -> dict[Path, str]:
    sides = {raw.import_log(table): raw.import_log(table).name for table in SIDE_TABLES}
    return {raw.pitch_log(season): "pitches" for season in raw.seasons()} | sides


def _found(raw: RawStore) -> dict[str, Found]:
    found: dict[str, Found] = {}
    for log, holds in _logs(raw).items():
        for copy in copies.in_folder(log):
            source = f"Savant, {copy.downloaded_day}" if copy.downloaded_day else "an earlier import"
            found.setdefault(key_of(raw, copy), Found(holds, source, [], copy.downloaded_day)).files.append(copy.file)
    for table in _FROM_STATS_API:
        for season in raw.seasons_with(table):
            file = raw.season_file(table, season)
            found[f"{file.parent.name} {season}"] = Found(file.parent.name, f"Stats API, {season}", [file])
    return found


def reconcile(raw: RawStore, opened: book.Book) -> dict[str, Found]:
    """Give an id to what has none, as after an upgrade or a crash, and drop the notes of what is gone."""
    found = _found(raw)
    opened.notes = {key: note for key, note in opened.notes.items() if key in found}
    for key, each in found.items():
        if key not in opened.notes:
            opened.note(
                key, datetime.fromtimestamp(each.files[0].stat().st_mtime, calendar.EASTERN), each.unnamed_source
            )
    for copy in (copy for log in _logs(raw) for copy in copies.in_folder(log)):
        opened.last_arrival = max(opened.last_arrival, copy.arrival)
        name = copy.file.relative_to(raw.home.raw).as_posix()
        if name not in opened.seals and is_readable(copy.file):
            opened.seals[name] = Seal.of(copy.file)
    return found


def entries(raw: RawStore) -> list[Entry]:
    opened = deepcopy(book.read(raw.home))
    found = reconcile(raw, opened)
    # The ids that are shown must be those that a later `forget` means. A read-only home gives the same ones again.
    with suppress(OSError), book.editing(raw.home) as opened:
        found = reconcile(raw, opened)
    damaged = {copy.file for log in _logs(raw) for copy in raw.damaged(log)} | set(_damaged_season_files(raw))
    listed = [Entry(opened.notes[key], each, bool(damaged & set(each.files))) for key, each in found.items()]
    return sorted(listed, key=lambda entry: entry.note.id)


def _damaged_season_files(raw: RawStore) -> list[Path]:
    kept = (*_FROM_STATS_API, tables.RAW_FETCHES, tables.RAW_FAILURES)
    files = (raw.season_file(table, season) for table in kept for season in raw.seasons_with(table))
    return [file for file in files if not is_readable(file)]


def sizes(listed: Collection[Entry]) -> dict[int, tuple[int | None, int]]:
    """The games and the rows of each sound entry, by id. A list of players has no games."""
    counted: dict[int, tuple[int | None, int]] = {}
    with engine.connect() as connection:
        for holds in {entry.found.holds for entry in listed}:
            sound = [entry for entry in listed if entry.found.holds == holds and not entry.is_damaged]
            ids = [entry.note.id for entry in sound for _ in entry.found.files]
            if files := [file for entry in sound for file in entry.found.files]:
                games = "null" if holds == "players" else "count(distinct game_pk)"
                select = f"select {ids}[file_index::integer + 1] as id, {games}, count(*) from {engine.parquet(files)}"
                counted |= {row[0]: row[1:] for row in connection.sql(f"{select} group by id").fetchall()}
    return counted


def chosen(raw: RawStore, ids: Collection[range]) -> list[Entry]:
    """An id may be forgotten already, as by a command that was killed before its build. It must have been given."""
    listed = entries(raw)
    last_id = max([book.read(raw.home).last_id, *(entry.note.id for entry in listed)])
    for each in ids:
        if each[-1] < 1 or each[0] > last_id:
            raise UmpireError(
                f"Nothing has the id {each[0]}, so nothing was forgotten. `umpire imports` lists the ids."
            )
    return [entry for entry in listed if any(entry.note.id in each for each in ids)]


def forget(raw: RawStore, forgotten: Collection[Entry]) -> None:
    ids = {entry.note.id for entry in forgotten}
    with raw.home.lock(DATA_LOCK), book.editing(raw.home) as opened:
        # Another run may have moved their files since they were chosen.
        for key, found in reconcile(raw, opened).items():
            if opened.notes[key].id in ids:
                _remove(raw, found.files, found.downloaded_day)
        reconcile(raw, opened)


def drop_damaged_downloads(raw: RawStore, season: int) -> None:
    """They are then fetched again."""
    with raw.home.lock(DATA_LOCK):
        for file in _damaged_season_files(raw):
            if file.stem == str(season):
                file.unlink()
        for copy in raw.damaged(raw.pitch_log(season)):
            if copy.downloaded_day or copy.origin == copies.LIVE_FEED:
                _remove(raw, [copy.file], copy.downloaded_day)


def _remove(raw: RawStore, files: list[Path], day: date | None) -> None:
    """A download takes with it the record that its day was fetched, so the next update asks for it."""
    if day and is_readable(fetches := raw.season_file(tables.RAW_FETCHES, day.year)):
        held = games_in(*filter(is_readable, files))
        of_day = f"select game_pk from {raw.downloaded(tables.RAW_SCHEDULE, day.year).source} where game_date = '{day}'"
        others = f"game_pk not in ({of_day}) and not list_contains({sorted(held)}::bigint[], game_pk)"
        with engine.connect() as connection, atomic.replacing_file(fetches) as draft:
            connection.sql(f"from {engine.parquet([fetches])} where {others}").write_parquet(
                str(draft), use_tmp_file=False
            )
    for file in files:
        file.unlink()
