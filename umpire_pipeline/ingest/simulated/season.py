"""Plays seasons, and writes them as the files that a user would import."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pandas as pd

from umpire_pipeline.baseball import rules
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.store import RawStore, games_in
from umpire_pipeline.ingest.simulated import league
from umpire_pipeline.ingest.simulated.game import Game

DEMO_SEASONS = (rules.FIRST_ABS_SEASON - 1, rules.FIRST_ABS_SEASON)
SEED = 1876
# Far above MLB's own.
FIRST_GAME_PK = 9_000_000
# Six games every other day from April into July: enough before the last month for both fits.
DAYS = 54


def play_season(season: int, days: int = DAYS, seed: int = SEED) -> Iterator[Game]:
    teams, rng = league.teams(Random(seed)), Random(f"{seed}-{season}")
    *regulars, fill_in = league.UMPIRES
    for number in range(days):
        rng.shuffle(teams)
        for park, (home, away) in enumerate(zip(teams[::2], teams[1::2], strict=True)):
            game = 6 * number + park
            umpire = fill_in if game % 100 == 50 else regulars[game % len(regulars)]
            day = date(season, 4, 1) + timedelta(days=2 * number)
            yield Game(
                FIRST_GAME_PK + season % 100 * 10_000 + game, day, rules.REGULAR_SEASON, home, away, umpire, rng
            ).play()


@dataclass(frozen=True)
class Files:
    pitches: Path
    umpires: Path
    challenges: Path


def write_files(games: Iterable[Game], folder: Path) -> Files:
    pitches, umpires, challenges = [], [], []
    for game in games:
        pitches += game.pitches
        umpires.append({"game_pk": game.game_pk, "umpire_id": game.umpire.id, "umpire_name": game.umpire.name})
        if game.day.year >= rules.FIRST_ABS_SEASON:
            challenges += game.challenges or [{"game_pk": game.game_pk}]
    files = Files(folder / "pitches.csv", folder / "umpires.csv", folder / "challenges.csv")
    # Savant lists the last pitch first.
    pd.DataFrame(pitches[::-1]).to_csv(files.pitches, index=False)
    pd.DataFrame(umpires).to_csv(files.umpires, index=False)
    columns = ["game_pk", "at_bat_number", "pitch_number", "challenger", "is_overturned", "challenger_id"]
    pd.DataFrame(challenges, columns=columns).to_csv(files.challenges, index=False)
    return files


def forget_earlier_demo(raw: RawStore) -> None:
    """Another release plays other games under the same ids. Anything else was put there by hand, and is refused."""
    entries = ledger.entries(raw)
    for entry in (entry for entry in entries if not entry.is_damaged):
        if entry.found.holds == "players" or min(games_in(*entry.found.files), default=0) < FIRST_GAME_PK:
            raise UmpireError(
                f"{raw.home.root} is the demo's home, but holds real data ({entry.note.source}). Nothing was changed. "
                "Set UMPIRE_HOME to another folder."
            )
    ledger.forget(raw, entries)
