"""Writes the seasons that the benchmark imports, as daily CSVs."""

import os
from datetime import date, timedelta
from pathlib import Path

import duckdb

from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.store import engine
from umpire_pipeline_tests.mlb_server import Listing
from umpire_pipeline_tests.support import play

YEAR = 2024
GAMES = 2430


class Season:
    """The real 2024 season where UMPIRE_REFERENCE_DATA has it, else a simulated one of as many games."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.connection = folder, duckdb.connect(folder / "inputs.duckdb")
        self.connection.execute("set enable_progress_bar = false")
        if reference := os.environ.get("UMPIRE_REFERENCE_DATA"):
            self.description = f"the real {YEAR} season"
            pitches, umpires = Path(reference) / "pitches" / f"{YEAR}-*.parquet", Path(reference) / "umpires.csv"
        else:
            self.description = "a SIMULATED season, which has fewer columns and so a shorter yardstick"
            games = (
                play(700_000 + number, date(YEAR, 4, 1) + timedelta(number * 180 // GAMES)) for number in range(GAMES)
            )
            files = season.write_files(games, folder)
            pitches, umpires = files.pitches, files.umpires
        self.connection.execute(f"create table pitches as from {engine.literal(pitches)}")
        self.connection.execute(
            f"create table umpires as from {engine.literal(umpires)} semi join pitches using (game_pk)"
        )
        self.days = [
            day for (day,) in self.connection.sql("select distinct game_date from pitches order by 1").fetchall()
        ]

    def _copy(self, select: str, file: Path) -> Path:
        file.parent.mkdir(exist_ok=True)
        self.connection.execute(f"copy ({select}) to {engine.literal(file)}")
        return file

    def write(self, years_back: int = 0) -> Path:
        """The season as a folder of days, moved back in time with game ids of its own."""
        day_then = f"(game_date - interval {years_back} year)::date"
        moved = f"game_pk + {years_back * 1_000_000} as game_pk, {day_then} as game_date"
        columns = f"columns(lambda name: name not in ('game_pk', 'game_date', 'game_year')), {moved}"
        folder = self.folder / str(YEAR - years_back)
        for day in self.days:
            self._copy(
                f"select {columns if years_back else '*'} from pitches where pitches.game_date = '{day}'",
                folder / f"{day:%m-%d}.csv",
            )
        return folder

    def write_umpires(self, seasons: int) -> Path:
        select = f"select game_pk + 1_000_000 * range as game_pk, umpire_id, umpire_name from umpires, range({seasons})"
        return self._copy(select, self.folder / "all-umpires.csv")

    def write_extra(self, games: int) -> Path:
        """More games on the season's last date, which makes no refit due."""
        return self._copy(
            f"""select * replace (game_pk + 50_000_000 as game_pk, date '{self.days[-1]}' as game_date) from pitches
                where game_pk in (select distinct game_pk from pitches order by game_pk limit {games})""",
            self.folder / f"{games}-more.csv",
        )

    def listings(self) -> list[Listing]:
        games = self.connection.sql(
            """select game_pk, game_date, umpire_id, umpire_name, max(post_bat_score) filter (inning_topbot = 'Bot'),
                max(post_bat_score) filter (inning_topbot = 'Top')
            from pitches join umpires using (game_pk) group by all order by all"""
        )
        return [
            Listing(
                pk, day, day, umpire=(who, name), more={"teams": {"home": {"score": home}, "away": {"score": away}}}
            )
            for pk, day, who, name, home, away in games.fetchall()
        ]
