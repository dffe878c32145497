"""Runs each kind of work as a user would, and prints Markdown tables."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tabulate import tabulate

from benchmarks import answers, live
from benchmarks.inputs import YEAR, Season
from benchmarks.measuring import Measured, Stage, measure, yardstick
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.consistency import indices
from umpire_pipeline.consistency.parameters import Shapes
from umpire_pipeline.run_values import toolchain
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests import reference_shapes
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import AT_THAT_TIME, CHECKOUT, UMPIRE, environment, query

GRADE_TWICE = """import time; started = time.perf_counter()
import json, sys, pandas, psutil, umpire_pipeline
pitches = pandas.read_csv(sys.argv[1])
umpire_pipeline.grade(pitches).scorecards; between = time.perf_counter()
umpire_pipeline.grade(pitches).scorecards
print(json.dumps([between - started, time.perf_counter() - between, psutil.Process().memory_info().rss]))"""

SEASON, DAY, NIGHT = (
    "a season, from CSVs to database and site",
    "one more day on a full season",
    "a night with nothing new",
)
GRADE, GRADE_AGAIN, TEN = "`grade` on one game, imports included", "a second call", "ten seasons"
NOTHING, GAME = "a build with nothing to do", "one game into an empty home"


def umpire(home: Home, *arguments: str | Path, **variables: str) -> Measured:
    return measure([*UMPIRE, *arguments], environment(home, **variables))


def quiet_night(home: Home, season: Season, days: Path) -> Measured:
    """An update that asks again for the last 14 days, and finds them unchanged."""
    with MlbServer() as mlb:
        mlb.listings = season.listings()
        mlb.days = {str(day): (days / f"{day:%m-%d}.csv").read_bytes() for day in season.days}
        command = [sys.executable, "-c", AT_THAT_TIME, f"{season.days[-1] + timedelta(days=1)}T06:30", "update"]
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
    print(tabulate(rows, headers, "github", floatfmt=".2f"), end="\n\n", flush=True)


@dataclass
class Results:
    """The yardstick drifts on a shared machine, so each piece of work is timed between two of them."""

    days: Path
    yardsticks: list[float]
    ratios: dict[str, list[tuple[float, float, int]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, *timed: tuple[str, float, int]) -> None:
        """For each piece of work since the last yardstick: its name, seconds and peak bytes."""
        os.sync()
        self.yardsticks.append(yardstick(self.days))
        for work, seconds, peak_bytes in timed:
            self.ratios[work].append((seconds, seconds / statistics.mean(self.yardsticks[-2:]), peak_bytes // 10**6))
            print(f"{work}: {seconds:.1f} s", file=sys.stderr)

    def medians(self) -> list[list[object]]:
        return [[work, *map(statistics.median, zip(*runs, strict=True))] for work, runs in self.ratios.items()]


def timed(work: str, measured: Measured) -> tuple[str, float, int]:
    return work, measured.seconds, measured.peak_bytes


def grading(file: Path) -> list[tuple[str, float, int]]:
    done = subprocess.run([sys.executable, "-c", GRADE_TWICE, file], capture_output=True, text=True, check=True)
    first, second, peak_bytes = json.loads(done.stdout)
    return [(GRADE, first, peak_bytes), (GRADE_AGAIN, second, peak_bytes)]


def compare(folder: Path, repeats: int, commit: str) -> None:
    """Times the builds of this checkout and of a commit in turn, so that the machine's drift falls on both."""
    subprocess.run(["git", "archive", "--output", folder / "other.tar", commit], cwd=CHECKOUT, check=True)
    shutil.unpack_archive(folder / "other.tar", folder / "other", filter="data")
    season, home, empty = Season(folder), Home(folder / "home"), Home(folder / "empty")
    works = {
        SEASON: (home, "import", season.write(), "--umpires", season.write_umpires(1)),
        DAY: (home, "import", season.write_extra(15)),
        NOTHING: (home, "build"),
        GAME: (empty, "import", season.write_extra(1)),
    }
    measured: dict[tuple[str, Path], list[Measured]] = defaultdict(list)
    for code in [folder / "other", CHECKOUT] * (1 + repeats):
        for each in (home, empty):
            shutil.rmtree(each.root, ignore_errors=True)
        for work, command in works.items():
            os.sync()
            measured[work, code].append(umpire(*command, PYTHONPATH=str(code), PYTHONSAFEPATH="1"))
    rows: list[list[object]] = []
    for work in works:
        # The first round compiles Python and Stan.
        theirs, ours = (measured[work, code][1:] for code in (folder / "other", CHECKOUT))
        ratios = [one.seconds / other.seconds for one, other in zip(ours, theirs, strict=True)]
        seconds = [statistics.median(each.seconds for each in runs) for runs in (theirs, ours)]
        used = statistics.median(each.processor_seconds for each in ours)
        rows.append([work, *seconds, used, statistics.median(ratios), min(ratios), max(ratios)])
    print(f"On {season.description}, {os.cpu_count()} cores.\n")
    show(["work", f"{commit}, seconds", "seconds", "processor seconds", "ratio", "lowest", "highest"], rows)


def run(folder: Path, repeats: int, quick: bool) -> None:
    for program in toolchain.PROGRAMS.glob("*.stan"):
        toolchain.executable(program)
    season, home, empty = Season(folder), Home(folder / "home"), Home(folder / "empty")
    days, umpires = season.write(), season.write_umpires(10)
    one_day, one_game = season.write_extra(15), season.write_extra(1)
    os.sync()
    results = Results(days, [yardstick(days)])
    for _ in range(repeats):
        for each in (home, empty):
            shutil.rmtree(each.root, ignore_errors=True)
        results.add(timed(SEASON, whole := umpire(home, "import", days, "--umpires", umpires)))
        site_bytes = sum(file.stat().st_size for file in home.site.rglob("*"))
        results.add(timed(DAY, day := umpire(home, "import", one_day)))
        quick_commands = (["--help"], ["status"], ["card", str(season.listings()[0].game_pk)])
        results.add(
            timed(NIGHT, quiet_night(home, season, days)),
            *grading(one_game),
            *(timed(*each) for each in live.measured(folder, home)),
            timed(NOTHING, umpire(home, "build")),
            timed(GAME, umpire(empty, "import", one_game)),
            *(timed(f"`umpire {command[0]}`", umpire(home, *command)) for command in quick_commands),
        )
    results.add(timed(*live.from_the_last_out(folder)))
    seasons = answers.build_home(folder)
    results.add()
    for _ in range(repeats):
        results.add(*(timed(*each) for each in answers.measured(seasons)))
    home_bytes = sum(file.stat().st_size for file in seasons.root.rglob("*"))
    shutil.rmtree(seasons.root)
    ours, plain = milliseconds_a_game(home)
    if not quick:
        shutil.rmtree(home.root)
        decade = [days, *(season.write(years_back) for years_back in range(1, 10))]
        results.add()
        results.add(timed(TEN, ten := umpire(home, "import", *decade, "--umpires", umpires)))
        results.add(timed("one more day on ten seasons", umpire(home, "import", one_day)))

    megabytes = sum(file.stat().st_size for file in days.iterdir()) / 1e6
    print(f"On {season.description}: {len(season.days)} CSVs, {megabytes:.0f} MB, {os.cpu_count()} cores.")
    print(f"The yardstick ran from {min(results.yardsticks):.1f} to {max(results.yardsticks):.1f} s.\n")
    show(["work", "seconds", "yardsticks", "peak MB"], results.medians())
    show(
        ["stage", "a season, seconds", "peak MB", "a day, seconds"],
        [
            [
                name.removeprefix(f"{YEAR}: "),
                stage.seconds,
                stage.peak_bytes // 10**6,
                day.stages.get(name, Stage()).seconds,
            ]
            for name, stage in whole.stages.items()
        ],
    )
    print(
        f"That season took {whole.processor_seconds:.0f} processor seconds, and that day {day.processor_seconds:.0f}."
    )
    print(f"The site takes {site_bytes / 1e6:.0f} MB, and the home behind the reports {home_bytes / 1e6:.0f} MB.")
    print(
        f"The four indices take {ours:.1f} ms a game, and by buffers {plain:.1f} ms: {plain / ours:.1f} times as fast."
    )
    if not quick:
        one, three = (ten.stages[f"{year}: run_posterior"].seconds for year in (YEAR - 9, YEAR))
        a_season = statistics.median(seconds for seconds, *_ in results.ratios[SEASON])
        print(f"Ten seasons take {ten.seconds / a_season:.1f} times as long as one.")
        print(f"The posterior takes {one:.1f} s on one season and {three:.1f} s on three.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the ten seasons, which need 8 GB of disk")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each piece of work but the ten seasons")
    parser.add_argument("--against", metavar="COMMIT", help="time only the builds, in turn with those of that commit")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        if arguments.against:
            compare(Path(temporary), arguments.repeats, arguments.against)
        else:
            run(Path(temporary), arguments.repeats, arguments.quick)
