"""What the tests and the benchmark share: simulated games, ways to build them, and ways to read the results."""

import os
import subprocess
import sys
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import duckdb
import pandas as pd

from umpire_pipeline.sources.simulated import league, season
from umpire_pipeline.sources.simulated.game import Game
from umpire_pipeline.warehouse import engine

CHECKOUT = Path(__file__).parents[1]
UMPIRE = [sys.executable, "-m", "umpire_pipeline"]
KEY = ["game_pk", "at_bat_number", "pitch_number"]


def play(game_pk, day, game_type="R", umpire=None):
    """One simulated game, the same for the same arguments."""
    rng = Random(game_pk)
    home, away = rng.sample(_teams(), 2)
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return Game(game_pk, day, game_type, home, away, umpire or rng.choice(league.UMPIRES), rng).play()


@cache
def _teams():
    return league.teams(Random(season.SEED))


def pitches_of(*games):
    """The games' pitches as Savant lists them, the last first."""
    return pd.DataFrame([pitch for game in games for pitch in game.pitches][::-1]).convert_dtypes()


def new_folder(home):
    return Path(mkdtemp(dir=home.root.parent))


def store(home, *frames):
    """Import frames of pitches, each as a file of its own, without building."""
    from umpire_pipeline.orchestration import importing

    folder = new_folder(home)
    for number, frame in enumerate(frames):
        frame.to_csv(folder / f"{number:03}.csv", index=False)
    home.create()
    return importing.import_files(home, [folder])


def store_games(home, games):
    """Import games with their umpires and challenges, without building."""
    from umpire_pipeline.orchestration import importing

    files = season.write_files(games, new_folder(home))
    home.create(home.is_simulated)
    return importing.import_files(home, [files.pitches], files.umpires, files.challenges)


def import_games(home, games):
    from umpire_pipeline.orchestration import runner

    runner.build(home, store_games(home, games))


def materialize(home, year, selection):
    """Run part of the real graph, without the downloads."""
    import dagster as dg

    from umpire_pipeline.orchestration.factory import build_definitions
    from umpire_pipeline.orchestration.resources import Mlb

    definitions = build_definitions(home, Mlb(offline=True))
    chosen = dg.AssetSelection.from_string(selection) - dg.AssetSelection.groups("downloads")
    return definitions.resolve_job_def("rebuild_season").execute_in_process(
        {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        partition_key=str(year),
        asset_selection=list(chosen.resolve(definitions.resolve_asset_graph())),
        raise_on_error=False,
    )


def built(home, table, year):
    return duckdb.connect().sql(f"from {engine.parquet([home.root / 'built' / table / f'{year}.parquet'])}").df()


def query(home, sql):
    with duckdb.connect() as connection:
        connection.execute(f"attach {engine.literal(home.database)} as db (read_only); use db")
        return connection.sql(sql).df()


def value(home, sql):
    return query(home, sql).iloc[0, 0]


def contents(home, where="true"):
    """A digest of every published table, for comparing two builds."""
    with duckdb.connect() as connection:
        connection.execute(f"attach {engine.literal(home.database)} as db (read_only); use db")
        tables = connection.sql("select table_name from duckdb_tables() where database_name = 'db'").fetchall()
        return {name: engine.content_digest(connection, f"(from {name} where {where})") for (name,) in tables}


def environment(home, **more):
    kept = {
        name: setting
        for name, setting in os.environ.items()
        if not name.startswith("UMPIRE_") or name == "UMPIRE_CACHE"
    }
    return kept | {"UMPIRE_HOME": str(home.root), "UMPIRE_OFFLINE": "1"} | more


def umpire(home, *arguments, **more):
    """Run the command as a user would."""
    return subprocess.run(
        [*UMPIRE, *map(str, arguments)], env=environment(home, **more), capture_output=True, text=True, timeout=1200
    )
