"""Times `umpire report` on a home with several seasons."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Measured, measure
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import UMPIRE, environment, value


def build_home(folder: Path) -> Home:
    """The three real seasons where UMPIRE_REFERENCE_DATA has them, else the demo's two."""
    home, command = Home(folder / "seasons"), list[str | Path](["demo"])
    if reference := os.environ.get("UMPIRE_REFERENCE_DATA"):
        pitches, umpires, challenges = (Path(reference) / name for name in ("pitches", "umpires.csv", "challenges.csv"))
        command = ["import", pitches, "--umpires", umpires, "--challenges", challenges]
    measure([*UMPIRE, *command], environment(home))
    return home


def measured(home: Home) -> Iterator[tuple[str, Measured]]:
    team = value(home, "select min(team) from team_challenges")
    umpire = str(value(home, "select arg_max(umpire_id, career_games) from umpire_seasons"))
    season = value(home, "select max(season) from games where season < 2026")
    questions = {
        "--team, a month": ["--team", team, "--date", f"{season}-06"],
        "--team, every season": ["--team", team, "--since", "2015-01"],
        "--team --challenges": ["--team", team, "--challenges"],
        "NAME --team": [umpire, "--team", team],
        "--league": ["--league"],
    }
    for name, arguments in questions.items():
        for shown, output in (("", []), (", as a PNG", ["-o", str(home.root.parent / "answer.png")])):
            yield f"`umpire report` {name}{shown}", measure([*UMPIRE, "report", *arguments, *output], environment(home))
