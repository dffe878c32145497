"""Real processes that are killed, run out of disk, or meet each other."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from umpire_pipeline.builds import outcomes, planning
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.orchestration import history, runner
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import (
    UMPIRE,
    contents,
    environment,
    import_games,
    pitches_of,
    play,
    site_pages,
    umpire,
    written_at,
)

pytestmark = pytest.mark.slow

OLD_GAMES = [play(pk, "2026-04-01") for pk in (1, 2)]
NEW_GAMES = [play(pk, f"2026-04-0{pk}") for pk in range(3, 9)]

# A command, a line of its progress, and the most seconds after it at which the process dies.
MOMENTS = [
    *(("import", "Reading files", within_s) for within_s in (0.3, 2)),
    ("import", "Stored", 0.01),
    *(("import", step, 0.15) for step in ("clean_pitches", "game_consistency", "published_database", "site")),
    ("import", "published_database", 0.5),
    *(("update", "downloading pitches", within_s) for within_s in (0.3, 1)),
    ("update", "downloading challenges", 0.1),
    *(("update", step, 0.1) for step in ("the schedule", "judged_calls", "site")),
]


@pytest.fixture(scope="module")
def before(shared_home):
    return shared_home("before", lambda home: import_games(home, OLD_GAMES))


@pytest.fixture(scope="module")
def after(shared_home):
    return shared_home("after", lambda home: import_games(home, OLD_GAMES + NEW_GAMES))


@pytest.fixture(scope="module")
def updated(shared_home, before):
    """As `after`, but downloaded: the feeds also tell that no plate changed hands."""

    def fill(home):
        shutil.copytree(before.root, home.root)
        with MlbServer() as mlb:
            mlb.add(*OLD_GAMES, *NEW_GAMES)
            umpire(home, "update", 2026, **mlb.environment).check_returncode()

    return shared_home("updated", fill)


@pytest.fixture(scope="module")
def new_files(tmp_path_factory):
    files = season.write_files(NEW_GAMES, tmp_path_factory.mktemp("files"))
    files.pitches.unlink()
    for game in NEW_GAMES[::3]:
        pitches_of(*NEW_GAMES[game.game_pk - 3 :][:3]).to_csv(files.pitches.with_name(f"{game.day}.csv"), index=False)
    return [files.pitches.parent, "--umpires", files.umpires, "--challenges", files.challenges]


def start(home, *arguments, **options):
    command = [*UMPIRE, *map(str, arguments)]
    return subprocess.Popen(
        command, env=environment(home, **options), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def assert_recovered(home, after):
    assert contents(home) == contents(after)
    assert site_pages(home) == site_pages(after)
    assert [path for path in home.root.rglob("*") if path.name.endswith((".draft", ".tmp", ".wal"))] == []
    assert list((home.root / "scratch").iterdir()) == []
    assert not any(home.is_locked(name) for name in ("build", "download"))
    assert outcomes.failures(home) == {}
    assert planning.due(home) == []
    with history.open_instance(home) as instance:
        assert all(run.is_finished for run in instance.get_runs())


@pytest.mark.parametrize(("command", "line", "within_s"), MOMENTS)
def test_a_killed_run_loses_nothing_and_the_next_finishes_it(
    home, before, after, updated, new_files, mlb, command, line, within_s
):
    after = after if command == "import" else updated
    shutil.copytree(before.root, home.root)
    mlb.add(*OLD_GAMES, *NEW_GAMES)
    process = start(home, *(["import", *new_files] if command == "import" else ["update", 2026]), **mlb.environment)
    assert any(line in said for said in process.stderr)
    time.sleep(Random(line).uniform(0.5, 1) * within_s)
    process.kill()
    assert process.wait() == -signal.SIGKILL, "the command had already ended"

    assert contents(home) in (contents(before), contents(after))
    assert site_pages(home) in (site_pages(before), site_pages(after))
    already_stored = RawStore(home).game_pks(2026)
    assert already_stored >= {1, 2}

    mlb.days_asked()
    if command == "import":
        runner.build(home, importing.import_files(home, new_files[:1], new_files[2], new_files[4]).seasons)
    else:
        runner.update(home, [2026])
        # At most the day in hand is asked for again.
        assert len(mlb.days_asked()) <= len(NEW_GAMES) + 3 - len(already_stored)
    assert_recovered(home, after)


@pytest.mark.parametrize("line", ["2023: downloading pitches", "2023: clean_pitches", "2023: game_scorecards"])
def test_ctrl_c_stops_every_season(home, mlb, line):
    mlb.add(*(play(pk, f"2023-04-0{pk}") for pk in range(1, 6)), play(6, "2024-04-01"))
    process = start(home, "update", 2023, 2024, **mlb.environment)
    assert any(line in said for said in process.stderr)
    process.send_signal(signal.SIGINT)
    rest = process.communicate()[1]
    assert process.returncode == 1
    assert "Aborted" in rest
    assert "2024" not in rest
    assert "Traceback" not in rest
    assert not home.database.exists()


@pytest.mark.parametrize("largest_file", [20_000, 300_000, 3_000_000])
def test_a_write_that_fails_leaves_the_last_good_results(home, before, after, new_files, largest_file):
    shutil.copytree(before.root, home.root)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    done = subprocess.run(
        [*UMPIRE, "import", *new_files], env=environment(home), preexec_fn=limit, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "free space" in done.stderr
    assert "Traceback" not in done.stderr
    assert contents(home) == contents(before)
    assert umpire(home, "import", *new_files).returncode == 0
    assert_recovered(home, after)


@pytest.mark.parametrize("free_kb", [16, 1500, 5000, 14_000])
def test_a_full_disk_leaves_the_last_good_results(tmp_path, before, after, new_files, free_kb):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=120m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("this user may not mount a small file system")
    try:
        home = Home(disk / "home")
        shutil.copytree(before.root, home.root)
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - 1024 * free_kb))
        done = umpire(home, "import", *new_files)
        assert done.returncode == 1
        assert "free space" in done.stderr
        assert "Traceback" not in done.stderr
        assert contents(home) == contents(before)
        assert site_pages(home) == site_pages(before)
        (disk / "filler").unlink()
        assert umpire(home, "import", *new_files).returncode == 0
        assert_recovered(home, after)
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_two_first_imports_into_one_season_at_once(home, after, new_files, tmp_path):
    old = season.write_files(OLD_GAMES, tmp_path)
    both = [
        start(home, "import", *new_files),
        start(home, "import", old.pitches, "--umpires", old.umpires, "--challenges", old.challenges),
    ]
    said = [process.communicate()[1] for process in both]
    assert [process.returncode for process in both] == [0, 0], said
    assert_recovered(home, after)


def test_two_first_runs_install_and_compile_once(tmp_path):
    (source := tmp_path / "tiny.stan").write_text("parameters { real x; } model { x ~ normal(0, 1); }")
    script = """import logging, sys, pathlib
from umpire_pipeline.run_values import toolchain
logging.basicConfig(level="INFO")
print(toolchain.executable(pathlib.Path(sys.argv[1])))"""
    # A configured CmdStan that does not work is passed over.
    (broken := tmp_path / "broken").mkdir()
    (broken / "makefile").write_text("CMDSTAN_VERSION := 2.39.0\n")
    cold = os.environ | {"UMPIRE_CACHE": str(tmp_path / "cache"), "CMDSTAN": str(broken)}
    both = [
        subprocess.Popen(
            [sys.executable, "-c", script, source], env=cold, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        for _ in range(2)
    ]
    paths, logs = zip(*(process.communicate() for process in both), strict=True)
    assert [process.returncode for process in both] == [0, 0], logs
    assert "".join(logs).count("Installing CmdStan from conda-forge") == 1
    assert paths[0] == paths[1]
    assert "stan_version_major = 2" in subprocess.run([paths[0].strip(), "info"], capture_output=True, text=True).stdout
    shutil.rmtree(tmp_path / "cache")


def test_a_moved_home_works_and_holds_no_old_path(home, before, after, new_files):
    shutil.copytree(before.root, home.root)
    # Dagster's history says where each run wrote, which is true of that run.
    files = [file for file in home.root.rglob("*") if file.is_file() and home.dagster not in file.parents]
    assert home.built / "2026" / "tables.json" in files
    assert [file for file in files if bytes(before.root) in file.read_bytes()] == []
    original = written_at(before.root)
    assert umpire(home, "import", *new_files).returncode == 0
    assert_recovered(home, after)
    assert written_at(before.root) == original


def test_deleted_results_are_rebuilt_from_the_raw_data(home, after):
    shutil.copytree(after.root, home.root, ignore=shutil.ignore_patterns("*.duckdb", "site", "built", "dagster"))
    assert umpire(home, "build").returncode == 0
    assert_recovered(home, after)


@pytest.mark.parametrize(
    "command",
    [
        ["status"],
        ["imports"],
        ["forget", 1],
        ["card", 1],
        ["build"],
        ["update"],
        ["demo"],
        ["ui"],
        ["import", __file__],
    ],
)
def test_a_home_of_a_newer_format_is_refused_and_untouched(home, command):
    home.root.mkdir()
    (home.root / "home.json").write_text(json.dumps({"format_version": 4}))
    done = umpire(home, *command)
    assert done.returncode == 1
    assert "format version 4" in done.stderr
    assert [path.name for path in home.root.iterdir()] == ["home.json"]
