"""Opens a home for writing, and brings one of an earlier format up to date. Each step can be repeated after a crash."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.raw import book, copies, ledger, storing
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.raw.store import RawStore, is_readable
from umpire_pipeline.ingest.tables import RAW_CHALLENGES, RAW_SCHEDULE, RAW_UMPIRES
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.home import DATA_LOCK, Home
from umpire_pipeline.store.schema import Table


def open_home(home: Home, simulated: bool | None = None) -> Home:
    """Make the home if it is new. Without `simulated`, it may be of either kind."""
    home.create(home.is_simulated if simulated is None else simulated)
    if home.is_of_earlier_format:
        with home.lock(DATA_LOCK):
            # Another process may have done it while this one waited.
            if home.is_of_earlier_format:
                _to_format_2(RawStore(home))
                _to_format_3(home)
                home.write_marker(home.is_simulated)
    return home


def _to_format_2(raw: RawStore) -> None:
    """Format 1 kept imported and downloaded umpires in one file, and challenges in another."""
    shared = {RAW_UMPIRES: raw.home.raw / "umpires.parquet", RAW_CHALLENGES: raw.home.raw / "challenges.parquet"}
    for table, file in shared.items():
        if file.exists():
            _split(raw, table, file)
    with book.editing(raw.home) as opened:
        ledger.reconcile(raw, opened)
    for file in shared.values():
        file.unlink(missing_ok=True)


def _to_format_3(home: Home) -> None:
    """Earlier formats kept the database twice, and each built table in one file, with a record beside it."""
    if (second_copy := home.root / "published.duckdb").exists():
        # No client wrote to this one.
        home.database.with_name(f"{home.database.name}.wal").unlink(missing_ok=True)
        second_copy.replace(home.database)
    if own := {folder.name: found for folder in home.built.glob("[0-9]*") if (found := _own_parameters(folder))}:
        # As a manifest that fits no database, so that all else is built again.
        seasons = {season: {"versions": {}, "parameters": each, "own_parameters": each} for season, each in own.items()}
        manifest = {"declarations": "", "seasons": seasons, "seal": {"size": -1, "modified_ns": 0, "checksum": 0}}
        atomic.write_text(home.built / "database.json", json.dumps(manifest))
    for path in set(home.built.glob("*")) - {home.built / "database.json"}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.rmtree(home.root / "outcomes", ignore_errors=True)


def _own_parameters(folder: Path) -> dict[str, object]:
    """Those that one run gave the season, by step."""
    found = {}
    for record in folder.glob("*.json"):
        with suppress(ValueError, KeyError, TypeError):
            if (origin := json.loads(record.read_bytes())["origin"])["own_parameters"]:
                found[origin["step"]["name"]] = origin["own_parameters"]
    return found


def _split(raw: RawStore, table: Table, file: Path) -> None:
    if not is_readable(file):
        raise UmpireError(
            f"{file} is damaged. Restore it from a copy, or delete it and import or download its rows again."
        )
    rows = engine.Stored(engine.as_declared(table, engine.parquet([file]))).to_dicts()
    for season in raw.seasons_with(RAW_SCHEDULE):
        scheduled = {game["game_pk"] for game in raw.downloaded(RAW_SCHEDULE, season).to_dicts()}
        downloaded = [row for row in rows if row["game_pk"] in scheduled and _was_downloaded(row)]
        storing.update_season(raw, table, season, downloaded)
        moved = {row["game_pk"] for row in downloaded}
        rows = [row for row in rows if row["game_pk"] not in moved]
    if rows:
        storing.write_rows(table, rows, Copy(raw.import_log(table), 1, copies.IMPORTED, "format1", 1).file)


def _was_downloaded(row: Row) -> bool:
    # Only a feed says whether a game had ABS.
    return row.get("is_imported") is False or row.get("has_abs") is not None
