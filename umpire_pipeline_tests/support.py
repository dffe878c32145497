"""What the tests and the benchmark share: simulated games, ways to build them, and ways to read the results."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from uuid import uuid4

import duckdb
import pandas as pd
import pyarrow as pa

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import status
from umpire_pipeline.builds.catalog import TABLES
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.simulated import league, season
from umpire_pipeline.ingest.simulated.game import Game
from umpire_pipeline.store import engine
from umpire_pipeline.store.built import BuiltStore
from umpire_pipeline.store.home import Home

CHECKOUT = Path(__file__).parents[1]
# The command, with the Eastern time given as its first argument.
AT_THAT_TIME = """import sys, datetime
from umpire_pipeline.baseball import calendar
moment = datetime.datetime.fromisoformat(sys.argv.pop(1)).replace(tzinfo=calendar.EASTERN)
calendar.now = lambda: moment
from umpire_pipeline.cli.main import main
main()"""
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
    """The invented teams under real clubs' codes, so that their games count in any home."""
    codes = ("ATL", "BAL", "BOS", "CHC", "CIN", "CLE", "COL", "DET", "HOU", "MIA", "MIL", "MIN")
    teams = zip(league.teams(Random(season.SEED)), codes, strict=True)
    return [replace(team, code=code, park_offset_in=0) for team, code in teams]


def pitches_of(*games):
    """The games' pitches as Savant lists them, the last first."""
    return pd.DataFrame([pitch for game in games for pitch in game.pitches][::-1]).convert_dtypes()


def new_folder(home):
    return Path(mkdtemp(dir=home.root.parent))


def store(home, *frames):
    """Import frames of pitches, each as a file of its own, without building."""
    folder = new_folder(home)
    for number, frame in enumerate(frames):
        frame.to_csv(folder / f"{number:03}.csv", index=False)
    home.create()
    return importing.import_files(home, [folder]).seasons


def store_games(home, games):
    """Import games with their umpires and challenges, without building."""
    files = season.write_files(games, new_folder(home))
    home.create(home.is_simulated)
    return importing.import_files(home, [files.pitches], files.umpires, files.challenges).seasons


def import_games(home, games):
    from umpire_pipeline.orchestration import runner

    runner.build(home, store_games(home, games))


def job_of(root, name="update_season", _unique=None):
    """Dagster caches a job by these arguments, and the environment differs between tests."""
    from umpire_pipeline.orchestration.factory import build_definitions

    return build_definitions(Home(Path(root))).resolve_job_def(name)


def launch(home, year, selection=None, job="update_season", ops=None, tags=None, retrying=None):
    """Launch a run as the UI does: with the definitions' own executor, on the home's history."""
    import dagster as dg

    from umpire_pipeline.orchestration import history

    arguments = (str(home.root), job, uuid4().hex)
    assets = job_of(*arguments).asset_layer
    keys = selection and list(
        dg.AssetSelection.from_string(selection).resolve(assets.asset_graph) & assets.executable_asset_keys
    )
    config = {
        "ops": {step: {"config": values} for step, values in (ops or {}).items()},
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
    }
    home.create(home.is_simulated)
    with history.open_instance(home) as instance:
        return dg.execute_job(
            dg.build_reconstructable_job(__name__, "job_of", arguments),
            instance,
            run_config=config,
            tags={"dagster/partition": str(year), **(tags or {})},
            asset_selection=keys,
            reexecution_options=retrying and dg.ReexecutionOptions.from_failure(retrying.run_id, instance),
        )


def sense(home):
    """One tick of the sensor `stale_seasons`."""
    import dagster as dg

    from umpire_pipeline.orchestration import automation, history
    from umpire_pipeline.orchestration.factory import build_definitions

    definitions = build_definitions(home)
    with (
        history.open_instance(home) as instance,
        dg.build_sensor_context(instance, definitions=definitions, resources={"home": home}) as context,
    ):
        return automation.stale_seasons.evaluate_tick(context)


def catch_up(home):
    """Run what the sensor asks for, as the daemon would."""
    return [launch(home, each.partition_key, job="rebuild_season", tags=each.tags) for each in sense(home).run_requests]


def materialize(home, year, selection, **ops):
    """Run part of the real graph, without the downloads."""
    return launch(home, year, selection, job="rebuild_season", ops=ops)


def runs_of(home):
    """For each run, oldest first: its season and the assets that it computed."""
    import dagster as dg

    from umpire_pipeline.orchestration import history

    with history.open_instance(home) as instance:
        return [
            (
                int(run.tags["dagster/partition"]),
                {
                    entry.asset_materialization.asset_key.to_user_string()
                    for entry in instance.all_logs(run.run_id, of_type=dg.DagsterEventType.ASSET_MATERIALIZATION)
                    if entry.asset_materialization.metadata.get("recomputed", dg.MetadataValue.bool(False)).value
                },
            )
            for run in instance.get_runs(ascending=True)
        ]


def status_of(home):
    return status.read(home, calendar.now())


def parameter(home, year, name):
    return value(home, f"select value from build_parameters where season = {year} and parameter = '{name}'")


def written_at(folder):
    """When each file was last written."""
    return {
        file.relative_to(folder).as_posix(): file.stat().st_mtime_ns for file in folder.rglob("*") if file.is_file()
    }


def site_pages(home):
    return {file.relative_to(home.site): file.read_bytes() for file in home.site.rglob("*") if file.is_file()}


class Checkout:
    """A copy of the package that a test can edit, as a developer would."""

    def __init__(self, folder):
        self.package = folder / "umpire_pipeline"
        shutil.copytree(CHECKOUT / "umpire_pipeline", self.package)

    def edit(self, file, old, new):
        text = (self.package / file).read_text(encoding="utf-8")
        assert old in text
        (self.package / file).write_text(text.replace(old, new), encoding="utf-8")

    def umpire(self, home, *arguments):
        return umpire(home, *arguments, PYTHONPATH=str(self.package.parent), PYTHONSAFEPATH="1")


def built(home, table, year):
    with duckdb.connect() as connection:
        return connection.sql(f"from {stored(home, table, year).source}").df()


def stored(home, table, year):
    return BuiltStore(home.built).read(TABLES[table], year)


def query(home, sql):
    with duckdb.connect() as connection:
        connection.execute(f"attach {engine.literal(home.database)} as db (read_only); use db")
        return connection.sql(sql).df()


def value(home, sql):
    return query(home, sql).iloc[0, 0]


def contents(home, where="true", but=""):
    """A digest of every published table, for comparing two builds."""
    with duckdb.connect() as connection:
        connection.execute(f"attach {engine.literal(home.database)} as db (read_only); use db")
        tables = connection.sql("select table_name from duckdb_tables() where database_name = 'db'").fetchall()
        kept = f"select columns(lambda name: not list_contains({but.split()}::varchar[], name))"
        digest = "select coalesce(count(*) || '-' || sum(hash(each_row)), '') from ({}) as each_row"
        return {
            name: connection.sql(digest.format(f"{kept} from {name} where {where}")).fetchall()[0][0]
            for (name,) in tables
        }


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
        [*UMPIRE, *map(str, arguments)],
        env=environment(home, **more),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=1200,
    )


@contextmanager
def computed(home, *names):
    """These tables of all stored seasons, through the steps themselves and on the shipped fits, to be queried."""
    from umpire_pipeline.grading.in_memory import InMemory

    raw = RawStore(home)
    with ExitStack() as opened, engine.connect() as connection:
        seasons = [opened.enter_context(InMemory(RawSeason(raw, year), year)) for year in raw.seasons()]
        for name in names:
            engine.show(connection, name, pa.concat_tables(each.to_arrow(TABLES[name]) for each in seasons))
        yield connection


def table_of(home, name):
    with computed(home, name) as connection:
        return connection.sql(f"from {name}").df()
