"""A home that the first release wrote opens whole, and all that its manual named is still there."""

import re
import shutil
import subprocess
import sys
import tarfile

import pandas as pd
import pytest

from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline_tests.mlb_server import MlbServer
from umpire_pipeline_tests.support import CHECKOUT, play, query, site_pages, status_of, umpire

pytestmark = pytest.mark.slow

FORMAT_1 = "fc3e61c"
IMPORTED = [play(1, "2024-06-13"), play(2, "2026-04-01")]
DOWNLOADED = [play(3, "2026-04-02"), play(4, "2026-04-03")]
# The changelog tells of each.
CHANGED_ON_PURPOSE = ["draws_per_chain", "plate_changed_hands", "misses_for", "misses_against"]
WIDENED = "(favor|take_expected_runs|_change|outcome_expected_runs|p_strike|p_strikeout)_(low|high)$"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("the release is taken from git's history")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "--output", folder / "release.tar", FORMAT_1], cwd=CHECKOUT, check=True)
    with tarfile.open(folder / "release.tar") as archive:
        archive.extractall(folder, filter="data")
    return folder


def run_release(release, home, *arguments, **more):
    done = umpire(home, *arguments, PYTHONPATH=str(release), PYTHONSAFEPATH="1", **more)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def released_home(release, shared_home):
    def fill(home):
        files = season.write_files(IMPORTED, home.root.parent)
        home.root.mkdir()
        home.run_config.write_text("ops: {judged_calls: {config: {sigma_in: 0.5}}}")
        run_release(
            release, home, "import", files.pitches, "--umpires", files.umpires, "--challenges", files.challenges
        )
        with MlbServer() as mlb:
            mlb.add(IMPORTED[1], *DOWNLOADED)
            run_release(release, home, "update", 2026, **mlb.environment)
        assert (home.built / "games" / "2026.json").exists(), "this is not the release's layout"

    return shared_home("released", fill)


def raw_files(home):
    return {file.relative_to(home.root): file.read_bytes() for file in home.raw.glob("*/**/*.parquet")}


def test_a_released_home_opens_and_rebuilds_whole(released_home, home, mlb):
    shutil.copytree(released_home.root, home.root)
    assert [row["games"] for row in status_of(home).seasons] == [1, 3]
    assert "earlier release" in status_of(home).problems[0]
    assert DOWNLOADED[0].umpire.name in umpire(home, "card", 3).stdout

    done = umpire(home, "build")
    assert done.returncode == 0, done.stderr
    assert raw_files(home).items() >= raw_files(released_home).items()
    for table in query(released_home, "show tables")["name"]:
        before, after = (query(each, f"from {table} order by all") for each in (released_home, home))
        if table in ("team_seasons", "player_seasons"):
            after["net_runs"] = after["net_runs_as_called"]
        if table == "game_scorecards":
            after.loc[after["zone_rule"] != "abs", "home_favor_after_challenges"] = None
        widened = before.filter(regex=WIDENED).columns
        kept = before.columns.drop([*CHANGED_ON_PURPOSE, *widened], errors="ignore")
        if table in ("players", "player_seasons"):
            # More players are named now, from other seasons.
            before = before.dropna(subset="player_name", ignore_index=True)
            key = [name for name in ("season", "role", "player_id") if name in before]
            after = before[key].merge(after, on=key)
        pd.testing.assert_frame_equal(after[kept], before[kept], obj=table)
    assert site_pages(home).keys() >= site_pages(released_home).keys()
    assert status_of(home).problems == []

    mlb.add(IMPORTED[1], *DOWNLOADED)
    assert umpire(home, "update", 2026, **mlb.environment).returncode == 0
    assert mlb.days_asked() == []


def test_a_released_homes_imports_are_in_the_ledger_and_can_be_forgotten(released_home, home):
    shutil.copytree(released_home.root, home.root)
    lines = [line.split() for line in umpire(home, "imports").stdout.splitlines()[1:]]
    earlier = {line[3]: line for line in lines if line[-2:] == ["earlier", "import"]}
    assert {holds: line[4] for holds, line in earlier.items()} == {"pitches": "2", "umpires": "2", "challenges": "1"}
    assert [line[-1] for line in lines if "Savant," in line] == ["2026-04-02", "2026-04-03"]
    assert umpire(home, "forget", earlier["umpires"][0], "--yes").returncode == 0
    assert query(home, "from games order by game_pk")["umpire_id"].notna().tolist() == [False, False, True, True]


def test_the_releases_commands_jobs_and_assets_keep_their_names(release, home):
    for command in ("demo", "import", "update", "build", "ui", "card", "status"):
        before, after = (
            subprocess.run(
                [sys.executable, "-m", "umpire_pipeline", command, "--help"],
                cwd=folder,
                capture_output=True,
                text=True,
                check=True,
            ).stdout
            for folder in (release, CHECKOUT)
        )
        assert set(re.findall(r"--[a-z-]+", before)) <= set(re.findall(r"--[a-z-]+", after))

    graph = (release / "docs" / "tables.md").read_text(encoding="utf-8").split("Working tables")[0]
    rows = [line.split("|") for line in graph.splitlines() if line.startswith("| `")]
    # Those with a star were working tables, which no user could read.
    documented = {(row[1].strip(" `"), name) for row in rows for name in re.findall(r"`(\w+)`(?!\\\*)", row[2])}
    definitions = build_definitions(home)
    assert len(documented) == 33
    assert documented <= {
        (spec.group_name, spec.key.to_user_string()) for spec in definitions.resolve_all_asset_specs()
    }
    assert {"update_season", "rebuild_season"} <= {job.name for job in definitions.jobs}
    assert definitions.resolve_schedule_def("nightly").cron_schedule == "30 6 * * *"
