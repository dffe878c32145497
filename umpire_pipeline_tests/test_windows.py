"""On Windows, what builds is refused before any work, and what only reads or grades still runs."""

import subprocess
import sys

import pytest

from umpire_pipeline.baseball import calendar
from umpire_pipeline.cli.main import main
from umpire_pipeline_tests.support import environment, pitches_of, play, umpire, value

# Windows as far as Linux can play it: its name, what it lacks, and no removing or renaming of an open file.
AS_ON_WINDOWS = """import os, platform, signal, sys, psutil
platform.system = lambda: "Windows"
del signal.SIGHUP

def refuse(event, arguments):
    if event == "os.symlink":
        raise PermissionError("a required privilege is not held")
    if event in ("os.remove", "os.rename", "shutil.rmtree"):
        paths = tuple(f"{path}/" for path in arguments[: 2 if event == "os.rename" else 1])
        if held := [file.path for file in psutil.Process().open_files() if f"{file.path}/".startswith(paths)]:
            raise PermissionError(f"{held} is being used")

sys.addaudithook(refuse)
"""
BUILDING = [["demo"], ["import", __file__], ["forget", "1", "--yes"], ["update", "2026"], ["build"], ["ui"]]
FOLLOWING = [["today"], ["watch", "--once"]]
READING = [
    ["imports"],
    ["status", "--check"],
    ["games"],
    ["card", "3"],
    ["card", "3", "-o", "card.png"],
    ["report", str(play(3, "2026-06-13").umpire.id)],
    ["export", "games", "-o", "games.xlsx"],
]


def on_windows(home, folder, code, *arguments, **more):
    return subprocess.run(
        [sys.executable, "-c", AS_ON_WINDOWS + code, *arguments],
        cwd=folder,
        env=environment(home, **more),
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
    )


def umpire_on_windows(home, folder, command, **more):
    return on_windows(home, folder, "from umpire_pipeline.cli.main import main; main()", *command, **more)


def test_every_command_is_known_to_build_or_to_read():
    assert {name for name, *_ in BUILDING + READING + FOLLOWING} == set(main.commands)


@pytest.mark.parametrize("command", BUILDING, ids=lambda command: command[0])
def test_a_command_that_builds_names_wsl_and_writes_nothing(home, tmp_path, command):
    done = umpire_on_windows(home, tmp_path, command)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: Building needs Linux or macOS. On Windows, install umpire-pipeline in WSL")
    assert list(tmp_path.iterdir()) == []


def test_its_help_is_still_shown(home, tmp_path):
    assert "--force" in umpire_on_windows(home, tmp_path, ["build", "--help"]).stdout


def test_dagsters_own_commands_name_wsl_too(home, tmp_path):
    done = on_windows(home, tmp_path, "import umpire_pipeline.definitions")
    assert "UmpireError: Building needs Linux or macOS" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", READING, ids=" ".join)
def test_a_command_that_reads_says_the_same(small, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    done = umpire_on_windows(small, tmp_path, command)
    assert (done.returncode, done.stdout) == (0, umpire(small, *command).stdout), done.stderr


def test_a_card_can_be_redirected_in_windows_code_page(small, tmp_path):
    done = umpire_on_windows(small, tmp_path, ["card", "3"], PYTHONIOENCODING="cp1252")
    assert done.returncode == 0, done.stderr
    assert f"{value(small, 'select accuracy from game_scorecards where game_pk = 3'):.1%}" in done.stdout


def test_a_frame_is_graded(small, home, tmp_path):
    pitches_of(play(1, "2024-06-13")).to_parquet(tmp_path / "pitches.parquet")
    code = """import pandas, umpire_pipeline
print(umpire_pipeline.grade(pandas.read_parquet("pitches.parquet")).scorecards["accuracy"][0])"""
    done = on_windows(home, tmp_path, code)
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == value(small, "select accuracy from game_scorecards where game_pk = 1")


@pytest.mark.parametrize("command", FOLLOWING, ids=lambda command: command[0])
def test_games_can_be_followed(home, tmp_path, mlb, command):
    mlb.list_live(game := play(1, calendar.now().date()), "F")
    done = umpire_on_windows(home, tmp_path, command, **mlb.environment)
    assert done.returncode == 0, done.stderr
    assert game.umpire.name in done.stdout
