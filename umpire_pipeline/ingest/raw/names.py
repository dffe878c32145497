"""Players' names, from users' files, the Stats API and the pitches of every season."""

from contextlib import suppress
from pathlib import Path

from umpire_pipeline import atomic
from umpire_pipeline.ingest.raw import feed_copies
from umpire_pipeline.ingest.raw.store import RawStore, is_readable, rows_of
from umpire_pipeline.ingest.tables import RAW_PITCHES, RAW_PLAYERS
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import code_version, digest
from umpire_pipeline.store.sql import subquery

HERE = Path(__file__).parent


def read(raw: RawStore, season: int) -> Stored:
    downloads = {each: raw.downloaded(RAW_PLAYERS, each) for each in {season, *raw.seasons_with(RAW_PLAYERS)}}
    return subquery(
        HERE / "names.sql",
        imported=raw.imported(RAW_PLAYERS),
        downloaded=_by_season(downloads),
        in_feeds=feed_copies.rows_of(RAW_PLAYERS, feed_copies.best(raw, season)),
        in_pitches=_by_season({each: _in_pitches(raw, each) for each in {season, *raw.seasons()}}),
        season=season,
    )


def _in_pitches(raw: RawStore, season: int) -> Stored:
    """Kept in `index/`, or each season's build and `status` would read all the pitches of every other."""
    stored = raw.sound(raw.pitch_log(season))
    names = subquery(HERE / "names_in_pitches.sql", raw_pitches=rows_of(RAW_PITCHES, stored))
    file = raw.home.index / f"names-{season}-{digest([copy.file.name for copy in stored], code_version())}.parquet"
    if stored and not is_readable(file):
        # A read-only home does without.
        with suppress(OSError), raw.home.lock("index"), engine.connect() as connection:
            for earlier in file.parent.glob(f"names-{season}-*"):
                earlier.unlink()
            with atomic.replacing_file(file) as draft:
                connection.sql(f"from {names.source}").write_parquet(str(draft), use_tmp_file=False)
    return Stored(engine.parquet([file])) if is_readable(file) else names


def _by_season(parts: dict[int, Stored]) -> Stored:
    selects = [f"select *, {season} as season from {rows.source}" for season, rows in sorted(parts.items())]
    return Stored(f"({' union all '.join(selects)})")
