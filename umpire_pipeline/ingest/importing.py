"""Stores users' files. All are read before any is stored, so a bad one changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path

from umpire_pipeline import parallel
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.files import feed_files, finding, formats, game_files, statcast, text_tables
from umpire_pipeline.ingest.files.dates import DateOrder
from umpire_pipeline.ingest.files.statcast import StagedPitches
from umpire_pipeline.ingest.mlb import failures
from umpire_pipeline.ingest.raw import copies, storing
from umpire_pipeline.ingest.raw.season import combined
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_PLAYERS, RAW_UMPIRES
from umpire_pipeline.progress import log, track
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.home import DATA_LOCK, Home
from umpire_pipeline.store.schema import Table
from umpire_pipeline.wording import counted, some

_SIDE_FILES = {
    RAW_UMPIRES: (game_files.read_umpires, "umpire assignment"),
    RAW_CHALLENGES: (game_files.read_challenges, "challenge row"),
    RAW_PLAYERS: (game_files.read_players, "player name"),
}


@dataclass
class Imported:
    seasons: set[int] = field(default_factory=set)
    """Those whose games the files name."""
    sources: dict[tuple[int, int], list[str]] = field(default_factory=dict)
    """For each season and game, the files that have pitches of it."""
    said: list[str] = field(default_factory=list)


def import_files(
    home: Home,
    paths: Sequence[Path],
    umpires: Path | None = None,
    challenges: Path | None = None,
    date_order: DateOrder | None = None,
    players: Path | None = None,
) -> Imported:
    """Store the files, the later ones winning."""
    given = zip(_SIDE_FILES, (umpires, challenges, players), strict=True)
    side_files = {table: file for table, file in given if file}
    side_rows = {table: _SIDE_FILES[table][0](file) for table, file in side_files.items()}
    raw, imported = RawStore(home), Imported()
    with home.scratch() as scratch:
        staged = _read_pitches(paths, home, list(side_files.values()), scratch, date_order)
        with home.lock(DATA_LOCK):
            with storing.appending(raw) as appender:
                _store_pitches(appender, staged, imported)
            for table, file in side_files.items():
                _store_side_file(raw, table, file, side_rows[table], scratch, imported)
            failures.forget_if_never_downloaded(raw)
    log.info("Stored the files")
    return imported


def _read_pitches(
    paths: Sequence[Path], home: Home, side_files: list[Path], scratch: Path, date_order: DateOrder | None
) -> dict[finding.Source, StagedPitches]:
    sources = finding.sources(paths, home.own_entries, side_files, scratch)
    results = parallel.each(partial(_stage, scratch=scratch, date_order=date_order), sources)
    staged = {}
    for source, result in zip(track(sources, "Reading files"), results, strict=True):
        if isinstance(result, StagedPitches):
            staged[source] = result
        else:
            log.warning("Passed over %s: %s", source.name, result)
    if paths and not staged:
        kinds = "CSV, Parquet, Feather, R or Excel files, or game feeds"
        raise UmpireError(f"Cannot import {paths[0]}: it holds no pitches. Give {kinds}. Nothing was stored.")
    return staged


def _stage(source: finding.Source, scratch: Path, date_order: DateOrder | None) -> StagedPitches | str:
    """The file's pitches, or why it is passed over."""
    if not (source.was_named or formats.format_of(source.file)):
        return "it is not a kind of file that can be read."
    with text_tables.naming(source.name):
        try:
            if formats.format_of(source.file) is formats.Format.FEED:
                return feed_files.stage(source.file, scratch)
            staged = statcast.stage(source.file, scratch, date_order)
        except formats.OtherFile as error:
            if source.was_named:
                raise
            return str(error)
    return staged if staged.rows else "it has a header but no pitches."


def _store_pitches(appender: storing.Appender, staged: dict[finding.Source, StagedPitches], imported: Imported) -> None:
    ids = []
    for source, pitches in staged.items():
        files = {appender.raw.pitch_log(season): file for season, file in pitches.files.items()}
        ids.append(appender.append(files, pitches.origin, pitches.digest, source.name).id)
        imported.seasons |= set(pitches.files)
        for season_and_game in product(pitches.files, pitches.pitches_by_game):
            imported.sources.setdefault(season_and_game, []).append(source.name)
    if ids:
        rows = counted(sum(pitches.rows for pitches in staged.values()), "row")
        imported.said.append(f"Stored {rows} of pitches from {counted(len(ids), 'file')} (id {some(ids)}).")


def _store_side_file(
    raw: RawStore, table: Table, file: Path, rows: list[Row], scratch: Path, imported: Imported
) -> None:
    staged = scratch / f"{table.name}.parquet"
    if not rows:
        imported.said.append(f"{file} has no rows, so nothing of it was stored.")
        return
    games = {row["game_pk"] for row in rows if "game_pk" in row}
    stored = {season: games & raw.game_pks(season) for season in raw.seasons()}
    before = _challenges(raw) if table is RAW_CHALLENGES else set()
    storing.write_rows(table, rows, staged)
    with storing.appending(raw) as appender:
        note = appender.append({raw.import_log(table): staged}, copies.IMPORTED, copies.file_digest(file), str(file))
    imported.seasons |= {season for season, named in stored.items() if named}
    imported.said.append(f"Stored {counted(len(rows), _SIDE_FILES[table][1])} from {file} (id {note.id}).")
    if dropped := [game_pk for game_pk, *_ in before - _challenges(raw)] if before else []:
        imported.said.append(
            f"A game's challenges all come from its latest file, so this drops {counted(len(dropped), 'challenge')} "
            f"that it lacks (game {some(dropped)}). To keep them, import one file that has them all."
        )
    if absent := games.difference(*stored.values()):
        imported.said.append(
            f"It names {counted(len(absent), 'game')} without stored pitches, kept for when they arrive."
        )


def _challenges(raw: RawStore) -> set[tuple[int, int, int]]:
    """The pitches of those that count."""
    if raw.damaged(raw.import_log(RAW_CHALLENGES)):
        return set()
    seasons = {*raw.seasons(), *raw.seasons_with(RAW_CHALLENGES)} or {0}
    rows = (row for season in seasons for row in combined(raw, RAW_CHALLENGES, season).to_dicts())
    return {(row["game_pk"], row["at_bat_number"], row["pitch_number"]) for row in rows if row["challenger"]}
