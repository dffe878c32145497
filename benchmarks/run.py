"""Runs each kind of work as a user would, and prints Markdown tables."""

import argparse
import os
import shutil
import statistics
import sys
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks.inputs import YEAR, Season
from benchmarks.measuring import Measured, measure, yardstick
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import indices
from umpire_pipeline.consistency.parameters import Shapes
from umpire_pipeline.run_values import toolchain
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests import reference_shapes
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import UMPIRE, environment, query

# The command, on the morning given as its first argument.
ON_THAT_MORNING = """import sys, datetime
from umpire_pipeline.baseball import calendar
morning = datetime.datetime.fromisoformat(sys.argv.pop(1) + "T06:30").replace(tzinfo=calendar.EASTERN)
calendar.now = lambda: morning
from umpire_pipeline.cli.main import main
main()"""


def umpire(home: Home, *arguments: str | Path) -> Measured:
    return measure([*UMPIRE, *arguments], environment(home))


def quiet_night(home: Home, season: Season, days: Path) -> Measured:
    """An update that asks again for the last 14 days, and finds them unchanged."""
    with MlbServer() as mlb:
        mlb.listings = season.listings()
        mlb.days = {str(day): (days / f"{day:%m-%d}.csv").read_bytes() for day in season.days}
        command = [sys.executable, "-c", ON_THAT_MORNING, str(season.days[-1] + timedelta(days=1)), "update"]
        measure([*command], environment(home, **mlb.environment))
        return measure([*command], environment(home, **mlb.environment))


def milliseconds_a_game(home: Home) -> tuple[float, float]:
    """For the four indices on one core: the product's code, and the plain construction by buffers."""
    calls = query(home, "from called_pitches where is_incorrect is not null and game_pk % 8 = 0")
    games: list[list[tuple[Floats, Floats]]] = [
        [
            tuple(
                side[side["is_called_strike"] == is_strike][["plate_x", "scaled_z"]].to_numpy()
                for is_strike in (False, True)
            )
            for _, side in game.groupby("stand")
        ]
        for _, game in calls.groupby("game_pk")
    ]
    ours = plain = 0.0
    for sides in games:
        started = time.perf_counter()
        indices.game_indices([indices.measure_side(balls, strikes, Shapes().alpha_ft) for balls, strikes in sides])
        between = time.perf_counter()
        reference_shapes.game_indices(sides)
        ours, plain = ours + between - started, plain + time.perf_counter() - between
    return 1000 * ours / len(games), 1000 * plain / len(games)


def show(headers: list[str], rows: list[list[object]]) -> None:
    print(tabulate(rows, headers, "github", floatfmt=".1f"), end="\n\n", flush=True)


def run(folder: Path, quick: bool) -> None:
    for program in toolchain.PROGRAMS.glob("*.stan"):
        toolchain.executable(program)
    season, home = Season(folder), Home(folder / "home")
    days, umpires, one_day = season.write(), season.write_umpires(10), season.write_extra(15)
    yardsticks, results = [yardstick(days)], []

    def record(work: str, measured: Measured, target: str) -> Measured:
        results.append((work, measured, target))
        print(f"{work}: {measured.seconds:.1f} s", file=sys.stderr)
        return measured

    whole = record("a season, from CSVs to database and site", umpire(home, "import", days, "--umpires", umpires), "10")
    site_bytes = sum(file.stat().st_size for file in home.site.rglob("*"))
    yardsticks.append(yardstick(days))
    record("one more day on a full season", umpire(home, "import", one_day), "5")
    record("a night with nothing new", quiet_night(home, season, days), "1")
    record("one game into an empty home", umpire(Home(folder / "empty"), "import", season.write_extra(1)), "2")
    for command in (["--help"], ["status"], ["card", str(season.listings()[0].game_pk)]):
        record(f"`umpire {command[0]}`", umpire(home, *command), "about 1 s")
    yardsticks.append(yardstick(days))
    ours, plain = milliseconds_a_game(home)
    if not quick:
        shutil.rmtree(home.root)
        decade = [days, *(season.write(years_back) for years_back in range(1, 10))]
        ten = record("ten seasons", umpire(home, "import", *decade, "--umpires", umpires), "11 seasons, 3 GB")
        yardsticks.append(yardstick(days))
        record("one more day on ten seasons", umpire(home, "import", one_day), "6")

    unit = statistics.median(yardsticks)
    megabytes = sum(file.stat().st_size for file in days.iterdir()) / 1e6
    print(f"On {season.description}: {len(season.days)} CSVs, {megabytes:.0f} MB, {os.cpu_count()} cores.")
    print(f"The yardstick is {unit:.1f} s, the median of {', '.join(f'{each:.1f}' for each in yardsticks)}.\n")
    show(
        ["work", "seconds", "yardsticks", "target", "peak MB"],
        [[work, each.seconds, each.seconds / unit, target, each.peak_bytes // 10**6] for work, each, target in results],
    )
    show(
        ["stage of a season", "seconds", "peak MB"],
        [
            [name.removeprefix(f"{YEAR}: "), stage.seconds, stage.peak_bytes // 10**6]
            for name, stage in whole.stages.items()
        ],
    )
    print(f"The site takes {site_bytes / 1e6:.0f} MB.")
    print(
        f"The four indices take {ours:.1f} ms a game, and by buffers {plain:.1f} ms: {plain / ours:.1f} times as fast."
    )
    if not quick:
        one, three = (ten.stages[f"{year}: run_posterior"].seconds for year in (YEAR - 9, YEAR))
        print(f"Ten seasons take {ten.seconds / whole.seconds:.1f} times as long as one.")
        print(f"The posterior takes {one:.1f} s on one season and {three:.1f} s on three.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the ten seasons, which need 8 GB of disk")
    with TemporaryDirectory() as temporary:
        run(Path(temporary), parser.parse_args().quick)
