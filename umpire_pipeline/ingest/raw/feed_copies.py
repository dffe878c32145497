"""A stored feed is a copy in the log of pitches. Its first row also holds its rows of the other raw tables, as JSON."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from umpire_pipeline.baseball import rules
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.raw.copies import LIVE_FEED, Copy
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Row, Stored
from umpire_pipeline.store.schema import Table, text

if TYPE_CHECKING:
    from umpire_pipeline.ingest.feeds.reading import GameFeed

_BESIDES = (tables.RAW_FEEDS, tables.RAW_UMPIRES, tables.RAW_CHALLENGES, tables.RAW_PLAYERS, tables.RAW_PLAY_IDS)


def as_rows(feed: "GameFeed") -> tuple[Table, list[Row]]:
    """What to write, and its columns."""
    besides = tuple(text(table.name, table.description) for table in _BESIDES)
    rows = [pitch | {"row_number": number} for number, pitch in enumerate(feed.pitches)]
    rows[0] |= {table.name: engine.as_json(feed.besides[table]) for table in _BESIDES}
    return replace(tables.RAW_PITCHES, columns=tables.RAW_PITCHES.columns + besides), rows


def best(raw: RawStore, season: int) -> list[Copy]:
    """One for each game: a finished feed, else the one that reaches furthest, else the latest."""
    return _best(tuple(copy for copy in raw.sound(raw.pitch_log(season)) if copy.source == "feed"))


# A copy's name holds a digest of its content.
@lru_cache(maxsize=64)
def _best(feeds: tuple[Copy, ...]) -> list[Copy]:
    def progress(row: Row) -> tuple[bool, int, int]:
        is_over = row["game_state"] in rules.PLAYED_STATES
        return is_over, 0 if is_over else row["pitches"], row["arrival"]

    listed = rows_of(tables.RAW_FEEDS, list(feeds)).to_dicts() if feeds else []
    arrivals = set({row["game_pk"]: row["arrival"] for row in sorted(listed, key=progress)}.values())
    return [copy for copy in feeds if copy.arrival in arrivals]


def rows_of(table: Table, feeds: list[Copy]) -> Stored:
    """Each with its copy's `arrival`, and whether that `is_live`."""
    if not feeds:
        return Stored(f"(select *, 0 as arrival, false as is_live from {engine.no_rows(table)})")
    shape = engine.literal(json.dumps([{column.name: column.type for column in table.columns}]))
    arrivals, live = [copy.arrival for copy in feeds], [copy.origin == LIVE_FEED for copy in feeds]
    return Stored(
        f"""(select unnest(from_json({table.name}, {shape}), recursive := true),
        {arrivals}[file_index::integer + 1] as arrival, {live}[file_index::integer + 1] as is_live
        from {engine.parquet([copy.file for copy in feeds])} where {table.name} is not null)"""
    )
