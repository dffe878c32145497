"""Baseball Savant's pitch search."""

from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.ingest.mlb.http import BadReply, Glitch, Service
from umpire_pipeline.ingest.raw import copies

if TYPE_CHECKING:
    from umpire_pipeline.ingest.files.statcast import StagedPitches

ROW_CAP = 25_000


def download_day(savant: Service, day: date, scratch: Path, stored: Collection[str]) -> "StagedPitches | None":
    """The day's pitches, or None if the reply's digest is one of those `stored`."""

    def parse(body: bytes) -> "StagedPitches | None":
        (reply := scratch / f"{day}.csv").write_bytes(body)
        return None if copies.file_digest(reply) in stored else _stage(reply, scratch)

    query = {
        "all": "true",
        "type": "details",
        "player_type": "batter",
        # Despite their names, both bounds are inclusive.
        "game_date_gt": day.isoformat(),
        "game_date_lt": day.isoformat(),
        # Without this, spring games come too.
        "hfGT": "".join(f"{kind}|" for kind in GRADED_GAME_TYPES),
    }
    return savant.get("/statcast_search/csv", query, parse)


def _stage(reply: Path, scratch: Path) -> "StagedPitches":
    """Read a day's reply. Savant sends some failures with status 200, so the body must prove itself."""
    # The reader is slow to load, and most replies are as they were the night before.
    from umpire_pipeline.ingest.files import statcast
    from umpire_pipeline.ingest.files.formats import UnreadableFile

    try:
        staged = statcast.stage(reply, scratch)
    except UnreadableFile as error:
        with reply.open("rb") as body:
            start = " ".join(body.read(120).decode("utf-8-sig", "replace").split())
        cause = str(error).split(". ")[0] if "pitch_type" in start else f'it begins "{start}"'
        raise Glitch(f"the reply is not a whole table of pitches: {cause}") from error
    # Nothing else shows that a reply was cut off at the cap.
    if staged.rows >= ROW_CAP:
        raise BadReply(f"the reply stops at Savant's cap of {ROW_CAP:,} rows")
    return staged
