"""The home's parameters apply however a run starts, and one run's own stay only as long as is said."""

import shutil

import pytest

from umpire_pipeline.builds import run_config
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import runner
from umpire_pipeline_tests.support import (
    built,
    catch_up,
    contents,
    import_games,
    launch,
    materialize,
    parameter,
    play,
    query,
    runs_of,
    sense,
    status_of,
    store_games,
    umpire,
    value,
    written_at,
)

WIDE = "ops: {judged_calls: {config: {sigma_in: 1.0}}}"
MISSES = "select sum(incorrect_calls) from game_scorecards where season = 2024"


@pytest.fixture
def wide(tmp_path):
    (file := tmp_path / "wide.yaml").write_text(WIDE)
    return file


def test_a_launch_without_configuration_takes_the_homes_parameters(small, small_copy):
    small_copy.run_config.write_text(WIDE)
    assert [problem.split(" needs")[0] for problem in status_of(small_copy).problems] == ["2024", "2026"]
    assert "its parameters have changed" in status_of(small_copy).problems[0]
    assert launch(small_copy, 2024).success
    assert parameter(small_copy, 2024, "sigma_in") == "1.0"
    assert value(small_copy, MISSES) < value(small, MISSES)
    assert [request.partition_key for request in sense(small_copy).run_requests] == ["2026"]


@pytest.mark.slow
def test_a_quiet_update_applies_an_edit_of_the_homes_parameters(small_copy):
    small_copy.run_config.write_text(WIDE)
    assert umpire(small_copy, "status", "--check").returncode == 1
    done = umpire(small_copy, "update", 2024)
    assert "2024: sigma_in of judged_calls changes from 0.25 to 1.0." in done.stderr
    assert [parameter(small_copy, year, "sigma_in") for year in (2024, 2026)] == ["1.0", "1.0"]
    assert umpire(small_copy, "status", "--check").returncode == 0


@pytest.mark.slow
def test_a_runs_own_parameters_stay_until_the_seasons_next_build(small_copy, wide, caplog):
    runner.build(small_copy, [2026], wide)
    import_games(small_copy, [play(4, "2024-06-15")])
    runner.update(small_copy, [2026])
    assert [year for year, _ in runs_of(small_copy)[2:]] == [2026, 2024, 2026, 2026]
    assert [parameter(small_copy, year, "sigma_in") for year in (2024, 2026)] == ["0.25", "1.0"]
    checked = umpire(small_copy, "status", "--check")
    assert checked.returncode == 0
    assert "2026 was built with one run's own sigma_in of judged_calls: 1.0, not the home's 0.25" in checked.stdout

    store_games(small_copy, [play(5, "2026-06-15")])
    assert [run.success for run in catch_up(small_copy)] == [True]
    assert "2026: sigma_in of judged_calls changes from 1.0 to 0.25." in caplog.text
    assert status_of(small_copy).remarks == []


@pytest.mark.slow
def test_an_experiment_on_one_asset_is_undone_and_never_published(small, small_copy):
    pages = written_at(small_copy.site)
    assert materialize(small_copy, 2024, "key:judged_calls", judged_calls={"sigma_in": 1.0}).success
    assert built(small_copy, "judged_calls", 2024)["is_incorrect"].sum() < value(small, MISSES)
    # 2026 waits for it too, through the umpires' careers.
    assert ["judged_calls of 2024 has changed" in problem for problem in status_of(small_copy).problems] == [True, True]
    assert not materialize(small_copy, 2024, "key:published_database").success

    assert [run.success for run in catch_up(small_copy)] == [True, True]
    assert contents(small_copy) == contents(small)
    assert written_at(small_copy.site) == pages
    assert (status_of(small_copy).problems, status_of(small_copy).remarks) == ([], [])


@pytest.mark.slow
def test_the_ui_names_a_runs_own_parameters_and_a_build_on_request_drops_them(small, small_copy):
    run = launch(small_copy, 2026, job="rebuild_season", ops={"game_consistency": {"alpha_ft": 1.5}})
    [check] = [each for each in run.get_asset_check_evaluations() if each.check_name == "up_to_date"]
    assert "one run's own alpha_ft of game_consistency: 1.5, not the home's 0.7" in check.description
    assert "alpha_ft of game_consistency changes from 1.5 to 0.7" in umpire(small_copy, "build").stderr
    assert contents(small_copy) == contents(small)


@pytest.mark.slow
def test_a_parameter_that_became_the_homes_follows_the_home(small_copy, wide):
    runner.build(small_copy, [2024], wide)
    small_copy.run_config.write_text(WIDE)
    assert launch(small_copy, 2024, job="rebuild_season").success
    assert runs_of(small_copy)[-1][1] <= {"published_database", "site"}
    small_copy.run_config.unlink()
    assert [problem.split(" needs")[0] for problem in status_of(small_copy).problems] == ["2024", "2026"]


@pytest.mark.slow
def test_a_commands_file_stands_in_for_the_homes_and_is_recorded(small, small_copy, tmp_path):
    small_copy.run_config.write_text("ops: {judged_calls: {config: {threshold: 0.6}}}")
    (config := tmp_path / "run.yaml").write_text(
        "ops:\n  judged_calls: {config: {sigma_in: 1, simulate: true}}\n  game_consistency: {config: {alpha_ft: 1.5}}\n"
    )
    assert umpire(small_copy, "build", 2024, "--config", config).returncode == 0
    overlap = "select sum(i_ach) from game_consistency where season = 2024"
    assert value(small_copy, MISSES) < value(small, MISSES)
    assert value(small_copy, overlap) > value(small, overlap)
    assert [parameter(small_copy, 2024, name) for name in ("sigma_in", "threshold")] == ["1.0", "0.9"]
    assert [parameter(small_copy, 2026, name) for name in ("sigma_in", "threshold")] == ["0.25", "0.6"]


@pytest.mark.slow
def test_a_launchpads_yaml_sets_parameters_and_nothing_else(small_copy, other_home, mlb):
    small_copy.run_config.write_text(
        f"""
execution: {{config: {{retries: {{enabled: {{}}}}}}}}
loggers: {{}}
ops:
  clean_pitches: {{}}
  download: {{config: {{since: null, stop_if_unchanged: false, stored: false}}}}
  judged_calls: {{config: {{sigma_in: 1.0}}}}
resources:
  mlb: {{config: {{offline: false, savant_url: "{mlb.url}", stats_api_url: "{mlb.url}"}}}}
  warehouse: {{config: {{home_path: "{small_copy.root}"}}}}
""",
        encoding="utf-8",
    )
    shutil.copytree(small_copy.root, other_home.root)
    original = small_copy.database.read_bytes()
    done = umpire(other_home, "update", 2024)
    assert done.returncode == 0, done.stderr
    assert "ignored: resources, execution, download" in done.stdout
    assert (
        query(other_home, "select value from build_parameters where parameter = 'sigma_in'")["value"].tolist()
        == ["1.0"] * 2
    )
    assert small_copy.database.read_bytes() == original
    assert mlb.requests == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ops: {judged_calls: {config: {sigma_in: -1.0}}}", "sigma_in: Input should be greater"),
        ("ops: {judged_calls: {config: {sigma_in: true}}}", "sigma_in: Input should be a valid number"),
        ("ops: {judged_calls: {config: {sigma: 1}}}", "sigma: There is no such parameter"),
        ("ops: {judged_call: {config: {sigma_in: 1}}}", 'unknown entry "judged_call"'),
        ("ops: {judged_calls: {sigma_in: 1}}", 'unknown entry "judged_calls.sigma_in"'),
        ("judged_calls: {config: {sigma_in: 1}}", 'unknown entry "judged_calls"'),
        ("ops: {judged_calls: {config: {[}}}", "YAML"),
        ("- ops", "YAML"),
    ],
)
def test_wrong_parameters_are_refused_by_name(tmp_path, text, cause):
    (file := tmp_path / "run.yaml").write_text(text)
    with pytest.raises(UmpireError, match=f"run configuration.*{cause}"):
        run_config.load(file)


def test_a_wrong_file_in_the_home_is_a_problem_and_stops_a_launch(small, small_copy):
    small_copy.run_config.write_text("ops: {judged_calls: {config: {sigma: 1}}}")
    assert "sigma: There is no such parameter" in status_of(small_copy).problems[0]
    assert not materialize(small_copy, 2024, "key:judged_calls").success
    assert contents(small_copy) == contents(small)
