"""Writes to the raw store."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from umpire_pipeline import atomic
from umpire_pipeline.baseball import calendar
from umpire_pipeline.ingest.raw import book, copies, feed_copies, ledger
from umpire_pipeline.ingest.raw.copies import Copy
from umpire_pipeline.ingest.raw.pitch_log import PitchLog
from umpire_pipeline.ingest.raw.store import RawStore, games_in
from umpire_pipeline.ingest.vetting import checks
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Row, Stored
from umpire_pipeline.store.fingerprint import digest
from umpire_pipeline.store.home import DATA_LOCK
from umpire_pipeline.store.schema import Table
from umpire_pipeline.store.seals import Seal

if TYPE_CHECKING:
    from umpire_pipeline.ingest.feeds.reading import GameFeed


def write_rows(table: Table, rows: Collection[Row], file: Path, beside: Stored | None = None) -> None:
    """Write the rows, with those of `beside` that have other keys. A column that a row lacks is NULL."""
    shape = json.dumps([{column.name: column.type for column in table.columns}])
    arrived = f"select unnest(from_json_strict($rows, {engine.literal(shape)}), recursive := true)"
    whole_rows = [{name: row.get(name) for name in table.column_names} for row in rows]
    with engine.connect() as connection, atomic.replacing_file(file) as draft:
        connection.execute(f"create temporary table arrived as {arrived}", {"rows": engine.as_json(whole_rows)})
        others = beside.source if beside else engine.no_rows(table)
        merged = f"from {others} anti join arrived using ({engine.quoted(table.key)}) union all by name from arrived"
        connection.sql(f"{merged} order by all").write_parquet(str(draft), use_tmp_file=False)


def update_season(raw: RawStore, table: Table, season: int, rows: Collection[Row], keep_others: bool = True) -> None:
    """Store downloaded rows in place of those with the same keys."""
    if rows:
        with raw.home.lock(DATA_LOCK):
            write_rows(
                table, rows, raw.season_file(table, season), raw.downloaded(table, season) if keep_others else None
            )


class Appender:
    def __init__(self, raw: RawStore, opened: book.Book) -> None:
        self.raw, self.book = raw, opened

    def append(self, staged: dict[Path, Path], origin: str, its_digest: str, source: str) -> book.Note:
        """Add one source: for each log, a staged file. A source that is here already moves to the end."""
        self.book.last_arrival += 1
        for log, file in staged.items():
            same = [copy for copy in copies.in_folder(log) if (copy.origin, copy.digest) == (origin, its_digest)]
            first_arrival = min((copy.first_arrival for copy in same), default=self.book.last_arrival)
            copy = Copy(log, self.book.last_arrival, origin, its_digest, first_arrival)
            atomic.move_into_place(file, copy.file)
            self.book.seals[copy.file.relative_to(self.raw.home.raw).as_posix()] = Seal.of(copy.file)
            for earlier in same:
                earlier.file.unlink()
        return self.book.note(ledger.key_of(self.raw, copy), calendar.now(), source)


@contextmanager
def appending(raw: RawStore) -> Iterator[Appender]:
    with raw.home.lock(DATA_LOCK), book.editing(raw.home) as opened:
        ledger.reconcile(raw, opened)
        yield Appender(raw, opened)


def stage_feed(feed: "GameFeed", scratch: Path) -> Path:
    write_rows(*feed_copies.as_rows(feed), file := scratch / f"{uuid4().hex}.parquet")
    return file


def add_live_feed(raw: RawStore, feed: "GameFeed") -> None:
    with raw.home.scratch() as scratch, appending(raw) as appender:
        staged = {raw.pitch_log(feed.season): stage_feed(feed, scratch)}
        appender.append(
            staged, copies.LIVE_FEED, digest(feed.pitches, [*feed.besides.values()]), f"feed of game {feed.game_pk}"
        )


def drop_live_feeds(raw: RawStore, season: int, games: Collection[int]) -> None:
    """For games that the downloads have since given in full."""
    with raw.home.lock(DATA_LOCK):
        for copy in raw.sound(raw.pitch_log(season)):
            if copy.origin == copies.LIVE_FEED and games_in(copy.file) <= set(games):
                copy.file.unlink()


def add_download(raw: RawStore, day: date, staged: Path, its_digest: str, only: set[int]) -> set[int]:
    """Store those games of a day. Returns those of which an earlier copy is better, and so still wins."""
    import pyarrow.parquet

    if not (wanted := only & games_in(staged)):
        return set()
    if wanted != games_in(staged):
        rows = pyarrow.parquet.read_table(staged, filters=[("game_pk", "in", wanted)], partitioning=None)
        pyarrow.parquet.write_table(rows, staged := staged.with_suffix(".wanted"), compression="zstd")
        its_digest = digest(its_digest, sorted(wanted))
    if _is_latest(raw, day, its_digest, wanted):
        return set()
    with appending(raw) as appender:
        is_first = not wanted & raw.game_pks(day.year)
        appender.append({raw.pitch_log(day.year): staged}, copies.origin_of_day(day), its_digest, f"Savant, {day}")
        return set() if is_first else _drop_replaced_downloads(raw, day, appender.book.last_arrival)


def _drop_replaced_downloads(raw: RawStore, day: date, latest: int) -> set[int]:
    """Delete those of which no game counts any more. Returns the games that the latest has in a worse state."""
    of_day = [copy for copy in raw.sound(raw.pitch_log(day.year)) if copy.downloaded_day == day]
    pitches = PitchLog(raw, day.year).read(games_in(*(copy.file for copy in of_day)))
    counting = checks.ranked_copies(checks.vetted(pitches)).to_pylist()
    for copy in of_day:
        if not any(row["copy_order"] == copy.arrival for row in counting):
            copy.file.unlink()
    return {row["game_pk"] for row in counting if row["copy_order"] == latest and row["is_worse"]}


def _is_latest(raw: RawStore, day: date, its_digest: str, games: set[int]) -> bool:
    """Whether that download is here, and nothing since has touched its games."""
    later: list[Path] = []
    for copy in reversed(raw.sound(raw.pitch_log(day.year))):
        if (copy.downloaded_day, copy.digest) == (day, its_digest):
            return not games & games_in(*later)
        later.append(copy.file)
    return False
