"""A saved game feed, as a file of pitches."""

import json
from collections import Counter
from pathlib import Path

from umpire_pipeline.ingest.feeds import reading
from umpire_pipeline.ingest.files import formats
from umpire_pipeline.ingest.files.statcast import StagedPitches
from umpire_pipeline.ingest.raw import copies, storing

# A feed is about 1 MB, or 3 if it was saved with indents.
MAX_BYTES = 50 * 10**6


def stage(path: Path, scratch: Path) -> StagedPitches:
    if formats.expanded_bytes(path) > MAX_BYTES:
        raise formats.OtherFile(f"it is over {MAX_BYTES // 10**6} MB, so it is no game's feed.")
    try:
        with formats.open_expanded(path) as stream:
            reply = json.loads(stream.read())
    except (ValueError, RecursionError) as error:
        raise formats.UnreadableFile(f"it is not whole JSON ({error}). Save the game's feed/live again.") from error
    try:
        feed = reading.read(reply)
    except reading.NoFeed as error:
        is_meant_as_one = isinstance(reply, dict) and "liveData" in reply
        raise (formats.UnreadableFile if is_meant_as_one else formats.OtherFile)(f"{error}.") from error
    if not feed.pitches:
        raise formats.OtherFile(f"game {feed.game_pk} had not begun when this feed was saved.")
    files, rows = {feed.season: storing.stage_feed(feed, scratch)}, len(feed.pitches)
    return StagedPitches(files, copies.file_digest(path), rows, Counter({feed.game_pk: rows}), copies.FEED)
