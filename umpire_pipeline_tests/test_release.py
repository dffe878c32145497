"""A home that a release wrote opens whole, and all that its manual named is still there."""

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
from umpire_pipeline_tests.support import (
    CHECKOUT,
    catch_up,
    contents,
    launch,
    parameter,
    play,
    query,
    site_pages,
    status_of,
    umpire,
    written_at,
)

pytestmark = pytest.mark.slow

FORMAT_1, FORMAT_2 = "fc3e61c", "5bbfc80"
IMPORTED = [play(1, "2024-06-13"), play(2, "2026-04-01")]
DOWNLOADED = [play(3, "2026-04-02"), play(4, "2026-04-03")]
# The changelog tells of each: columns, as a pattern, and whole tables.
OF_THE_CALL_MODEL = "^(extra_.*_per_game|framing_runs)"
OF_THE_CHALLENGE_MODEL = (
    "^(challenge_probability|expected_(challenges|overturns|wins))$|(challenges|overturns|wins)_above_expected"
    "|cost_(wins|of_failures|with_)|^(break_even_confidence|rule_challenge_probability|rule_wins_recovered)$"
)
OF_THE_NETWORK = (
    "^(called_strike_probability|correct_call_probability|expected_incorrect_calls|accuracy_above_expected)$"
    "|^(expected_accuracy|strikes_above_expected|(career_)?skill(_low|_high)?$)"
)
CHANGED_COLUMNS = {
    FORMAT_1: f"{OF_THE_NETWORK}|^(draws_per_chain|plate_changed_hands|misses_for|misses_against)$"
    "|(favor|take_expected_runs|_change|outcome_expected_runs|p_strike|p_strikeout)_(low|high)$",
    FORMAT_2: f"{OF_THE_NETWORK}|{OF_THE_CALL_MODEL}|{OF_THE_CHALLENGE_MODEL}",
}
CHANGED_TABLES = (
    "challenge_model",
    "effect_spreads",
    "call_model_diagnostics",
    "park_offsets",
    "umpire_tendencies",
    "umpire_count_tendencies",
)


@pytest.fixture(scope="module", params=[FORMAT_1, FORMAT_2])
def release(request, tmp_path_factory):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("the release is taken from git's history")
    (folder := tmp_path_factory.mktemp("release") / request.param).mkdir()
    subprocess.run(["git", "archive", "--output", folder / "release.tar", request.param], cwd=CHECKOUT, check=True)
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
        assert (home.root / "published.duckdb").exists(), "this is not the release's layout"

    return shared_home(f"released-{release.name}", fill)


def raw_files(home):
    return {file.relative_to(home.root): file.read_bytes() for file in home.raw.glob("*/**/*.parquet")}


def test_a_released_home_opens_and_rebuilds_whole(release, released_home, home, mlb):
    shutil.copytree(released_home.root, home.root)
    assert [row["games"] for row in status_of(home).seasons] == [1, 3]
    assert "earlier release" in status_of(home).problems[0]
    files, card = written_at(home.root), umpire(home, "card", 3)
    assert "Run `umpire build`" in card.stderr
    assert written_at(home.root) == files

    done = umpire(home, "build")
    assert done.returncode == 0, done.stderr
    assert raw_files(home).items() >= raw_files(released_home).items()
    for table in query(released_home, "show tables")["name"]:
        before, after = (query(each, f"from {table} order by all") for each in (released_home, home))
        if table.startswith("calibration_"):
            # The calls fall into other buckets.
            assert after["called_pitches"].sum() == before["called_pitches"].sum()
            continue
        if table in CHANGED_TABLES:
            assert set(after) >= set(before)
            assert len(after) == (0 if table == "effect_spreads" else len(before))
            continue
        if table in ("team_seasons", "player_seasons") and release.name == FORMAT_1:
            after["net_runs"] = after["net_runs_as_called"]
        if table == "game_scorecards" and release.name == FORMAT_1:
            after.loc[after["zone_rule"] != "abs", "home_favor_after_challenges"] = None
        kept = before.columns.drop(before.filter(regex=CHANGED_COLUMNS[release.name]).columns)
        if table in ("players", "player_seasons") and release.name == FORMAT_1:
            # More players are named now, from other seasons.
            before = before.dropna(subset="player_name", ignore_index=True)
            key = [name for name in ("season", "role", "player_id") if name in before]
            after = before[key].merge(after, on=key)
        pd.testing.assert_frame_equal(after[kept], before[kept], obj=table)
    gone = site_pages(released_home).keys() - site_pages(home).keys()
    assert [page for page in gone if page.suffix != ".js"] == []
    assert not list(home.site.glob("*/calls/week-*"))
    assert not (home.root / "published.duckdb").exists()
    assert DOWNLOADED[0].umpire.name in umpire(home, "card", 3).stdout
    assert status_of(home).problems == []

    mlb.add(IMPORTED[1], *DOWNLOADED)
    assert umpire(home, "update", 2026, **mlb.environment).returncode == 0
    assert mlb.days_asked() == []


@pytest.mark.parametrize("release", [FORMAT_2], indirect=True)
def test_a_seasons_own_parameters_and_last_good_rows_outlast_an_upgrade(release, released_home, home, tmp_path):
    shutil.copytree(released_home.root, home.root)
    (tmp_path / "own.yaml").write_text("ops: {judged_calls: {config: {sigma_in: 1.0}}}")
    run_release(release, home, "build", 2026, "--config", tmp_path / "own.yaml")
    before = {table: query(home, f"from {table} where season = 2026 order by all") for table in contents(home)}
    assert launch(home, 2024).success
    for table, rows in before.items():
        pd.testing.assert_frame_equal(query(home, f"from {table} where season = 2026 order by all")[rows.columns], rows)
    assert "Run `umpire build`" in umpire(home, "card", 3).stderr
    assert [run.success for run in catch_up(home)] == [True]
    assert DOWNLOADED[0].umpire.name in umpire(home, "card", 3).stdout
    assert [parameter(home, year, "sigma_in") for year in (2024, 2026)] == ["0.5", "1.0"]


@pytest.mark.parametrize("release", [FORMAT_1], indirect=True)
def test_a_released_homes_imports_are_in_the_ledger_and_can_be_forgotten(released_home, home):
    shutil.copytree(released_home.root, home.root)
    lines = [line.split() for line in umpire(home, "imports").stdout.splitlines()[1:]]
    earlier = {line[3]: line for line in lines if line[-2:] == ["earlier", "import"]}
    assert {holds: line[4] for holds, line in earlier.items()} == {"pitches": "2", "umpires": "2", "challenges": "1"}
    assert [line[-1] for line in lines if "Savant," in line] == ["2026-04-02", "2026-04-03"]
    assert umpire(home, "forget", earlier["umpires"][0], "--yes").returncode == 0
    assert query(home, "from games order by game_pk")["umpire_id"].notna().tolist() == [False, False, True, True]


def test_the_releases_commands_jobs_and_assets_keep_their_names(release, home):
    listed = umpire(home, "--help", PYTHONPATH=str(release), PYTHONSAFEPATH="1").stdout.partition("Commands:")[2]
    for command in re.findall(r"^  (\w+)", listed, re.MULTILINE):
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
    assert len(documented) == {FORMAT_1: 33, FORMAT_2: 48}[release.name]
    assert documented <= {
        (spec.group_name, spec.key.to_user_string()) for spec in definitions.resolve_all_asset_specs()
    }
    assert {"update_season", "rebuild_season"} <= {job.name for job in definitions.jobs}
    assert definitions.resolve_schedule_def("nightly").cron_schedule == "30 6 * * *"
