"""Stores users' files. All are read before any is stored, so a bad one changes nothing."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from umpire_pipeline import parallel
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import failures, game_files, statcast, text_tables
from umpire_pipeline.ingest.dates import DateOrder
from umpire_pipeline.ingest.raw import IMPORTED, RawStore
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_UMPIRES
from umpire_pipeline.progress import log, track
from umpire_pipeline.store.home import DATA_LOCK, Home

# Hidden files, and the lock files that Excel leaves beside an open one.
_NOT_DATA = (".", "~$", "__MACOSX")


def _files_in(path: Path, passed_over: list[Path]) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.name.lower().endswith(text_tables.SUFFIXES)
        and file.is_file()
        and not any(part.startswith(_NOT_DATA) for part in file.relative_to(path).parts)
        and not any(file.resolve().is_relative_to(other) for other in passed_over)
    ]
    if not files:
        raise UmpireError(f"{path} holds no file of pitches. Give CSV, gzipped CSV or Parquet files.")
    return files


def _stage(file: Path, scratch: Path, date_order: DateOrder | None) -> statcast.StagedPitches:
    with text_tables.naming(file):
        return statcast.stage(file, scratch, date_order)


def import_files(
    home: Home,
    paths: Sequence[Path],
    umpires: Path | None = None,
    challenges: Path | None = None,
    date_order: DateOrder | None = None,
) -> set[int]:
    """Store the files, the later ones winning. Returns the seasons that they touch."""
    passed_over = [other.resolve() for other in (home.root, umpires, challenges) if other]
    files = [file for path in paths for file in _files_in(path, passed_over)]
    umpire_rows = game_files.read_umpires(umpires) if umpires else []
    challenge_rows = game_files.read_challenges(challenges) if challenges else []
    raw = RawStore(home)

    with home.scratch() as scratch:
        staging = parallel.each(partial(_stage, scratch=scratch, date_order=date_order), files)
        staged = [pitches for _, pitches in zip(track(files, "Reading files"), staging, strict=True)]
        if files and not any(pitches.rows for pitches in staged):
            raise UmpireError(f"Cannot import {files[0]}: it has a header but no pitches. Nothing was stored.")
        with home.lock(DATA_LOCK):
            for pitches in staged:
                for season, file in pitches.files.items():
                    raw.add_pitches(season, file, IMPORTED, pitches.digest)
            raw.replace_rows(RAW_UMPIRES, [row | {"is_imported": True} for row in umpire_rows])
            # A user's file cannot say whether a game had ABS or a second umpire, so what its feed said stays.
            from_feeds = {row["game_pk"]: row for row in raw.rows(RAW_CHALLENGES)} if challenge_rows else {}
            raw.replace_rows(RAW_CHALLENGES, [from_feeds.get(row["game_pk"], {}) | row for row in challenge_rows])
            failures.forget_if_never_downloaded(raw)
            named_games = {row["game_pk"] for row in [*umpire_rows, *challenge_rows]}
            named = {season for season in raw.seasons() if named_games and named_games & raw.game_pks(season)}

    log.info("Stored %s rows from %d files", f"{sum(pitches.rows for pitches in staged):,}", len(files))
    return named | {season for pitches in staged for season in pitches.files}
