"""Times the cards that come from feeds, against a loopback server."""

import gzip
import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from benchmarks.inputs import YEAR
from benchmarks.measuring import Measured, Stage, measure
from umpire_pipeline.baseball import calendar
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import UMPIRE, environment, play

GAME_PK = 823563


@contextmanager
def _one_finished_game(day: date) -> Iterator[tuple[MlbServer, dict[str, str]]]:
    """A real feed where there is one. Requests are a second apart, as they are for users."""
    with MlbServer() as mlb:
        mlb.list_live(play(GAME_PK, day), "F")
        if folder := os.environ.get("UMPIRE_REFERENCE_DATA"):
            mlb.feeds[GAME_PK] = json.loads(
                gzip.decompress(Path(folder, f"statsapi/feed_{GAME_PK}.json.gz").read_bytes())
            )
        yield mlb, mlb.environment | {"UMPIRE_REQUEST_PAUSE": "1"}


def measured(folder: Path, home: Home) -> Iterator[tuple[str, Measured]]:
    nowhere, cards = Home(folder / "nowhere"), folder / "cards"
    with _one_finished_game(date(2026, 4, 13)) as (mlb, variables):
        by_id, by_date = ["card", str(GAME_PK), "-o", cards / "card.png"], ["card", "--date", "2026-04-13", "-o", cards]
        yield "a card from nothing, as a PNG", measure([*UMPIRE, *by_id], environment(nowhere, **variables))
        yield "the same by its date", measure([*UMPIRE, *by_date], environment(nowhere, **variables))
        mlb.list_live(play(GAME_PK, date(YEAR, 9, 29)), "F")
        yield "a card from a feed, on a full season's fits", measure([*UMPIRE, *by_id], environment(home, **variables))
        for game_pk in range(15):
            mlb.list_live(play(game_pk, date(2026, 4, 14)), "I")
        today = [*UMPIRE, "today", "--date", "2026-04-14"]
        yield "`umpire today` with 15 games on", measure(today, environment(nowhere, **variables))


def from_the_last_out(folder: Path) -> tuple[str, Measured]:
    """The game ends just after a look at the schedule, which is the worst moment."""
    shutil.rmtree(cards := folder / "watched", ignore_errors=True)
    with _one_finished_game(calendar.now().date()) as (mlb, variables):
        mlb.listings[0].state = "I"
        command, nowhere = [*UMPIRE, "watch", "-o", cards], Home(folder / "nowhere")
        with subprocess.Popen(command, env=environment(nowhere, **variables), stdout=subprocess.DEVNULL) as watcher:
            while not mlb.requests and watcher.poll() is None:
                time.sleep(0.01)
            mlb.listings[0].state, ended = "F", time.perf_counter()
            while not any(cards.glob("*.png")) and watcher.poll() is None:
                time.sleep(0.01)
            seconds = time.perf_counter() - ended
            if watcher.poll() is not None:
                raise SystemExit("`umpire watch` stopped")
            watcher.terminate()
    return "`umpire watch`, from the last out to the card on disk", Measured({"waiting": Stage(seconds)})
