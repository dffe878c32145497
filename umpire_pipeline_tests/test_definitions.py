"""What the graph declares."""

import re
import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest
import yaml

from umpire_pipeline.builds.catalog import PARAMETERS, PUBLISHED, TABLES
from umpire_pipeline.orchestration import history, ui
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.orchestration.subjects import MAKING
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.fingerprint import SUBJECTS
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import CHECKOUT, environment, stored

DEFINITIONS = build_definitions(Home(Path("unused")))
GRAPH = DEFINITIONS.resolve_asset_graph()
SPECS = {spec.key.to_user_string(): spec for spec in DEFINITIONS.resolve_all_asset_specs()}


def test_a_columns_name_means_the_same_in_every_table():
    columns = {column for table in TABLES.values() for column in table.columns}
    assert len(columns) == len({column.name for column in columns})


def test_the_published_tables_are_assets_and_each_subject_is_one_step():
    assert {table.name for table in PUBLISHED} < set(SPECS)
    assert {"call_training", "run_training", "game_coverage"} < set(TABLES) - set(SPECS)
    steps = {each.op.name: set(each.group_names_by_key.values()) for each in DEFINITIONS.assets}
    assert sorted(map(list, steps.values())) == [
        [group] for group in sorted([*SUBJECTS, "downloads", "publication", "feeds", "posting"])
    ]


def test_every_asset_describes_itself():
    for name, spec in SPECS.items():
        assert all([spec.description, spec.kinds, spec.code_version]), name
        assert spec.partitions_def.get_first_partition_key() == "2015"
        columns = spec.metadata.get("dagster/column_schema", dg.TableSchema([])).columns
        assert [column.name for column in columns] == (TABLES[name].column_names if name in TABLES else [])


@pytest.mark.parametrize(
    ("asset", "parents"),
    [
        ("players", "raw_players"),
        ("games", "clean_pitches raw_challenges raw_feeds raw_pitches raw_schedule raw_umpires"),
        ("run_posterior", "run_tallies"),
        ("call_expectations", "call_networks clean_pitches game_parks games judged_calls"),
        ("team_seasons", "called_pitches framing games players"),
    ],
)
def test_lineage_runs_through_the_working_tables(asset, parents):
    assert sorted(dep.asset_key.to_user_string() for dep in SPECS[asset].deps) == parents.split()


def test_the_scorecards_column_lineage_names_the_columns_that_move_each_figure(small):
    lineage = SPECS["game_scorecards"].metadata["dagster/column_lineage"].deps_by_column
    step = MAKING[TABLES["game_scorecards"]]
    inputs = {name: stored(small, name, 2024) for name in step.arguments}

    def figures(**changed):
        [rows] = step.run(**inputs | changed).values()
        return rows.sort_by("game_pk").select(list(lineage)).to_pydict()

    usual, moving = figures(), {figure: set() for figure in lineage}
    for table in ("called_pitches", "missed_calls", "game_zones", "game_parks"):
        for column in TABLES[table].figures:
            if other := {"DOUBLE": "{} / 2", "BOOLEAN": "not {}"}.get(column.type):
                changed = (
                    f"(select * replace ({other.format(column.name)} as {column.name}) from {inputs[table].source})"
                )
                for figure, values in figures(**{table: Stored(changed)}).items():
                    moving[figure] |= {(table, column.name)} if values != usual[figure] else set()
    assert len(lineage) == 9
    assert {
        figure: {(dep.asset_key.to_user_string(), dep.column_name) for dep in deps} for figure, deps in lineage.items()
    } == moving


def test_the_launchpad_takes_each_parameter_and_fills_in_none():
    job = DEFINITIONS.resolve_job_def("update_season")
    defaults = {step: {"config": group().model_dump()} for step, group in PARAMETERS.items()}
    assert set(defaults) == {"judged_calls", "run_posterior", "call_networks", "game_consistency"}
    given, empty = (dg.validate_run_config(job, config) for config in ({"ops": defaults}, {}))
    for step, entry in defaults.items():
        assert given["ops"][step]["config"] == entry["config"]
        assert empty["ops"][step]["config"] == {}
    assert "unused" not in str(empty)


PRIVATE = r"dagster\w*\._|from dagster\S* import [^#]*?\b_|dg\._|sqlalchemy\.event|event_logs|asset_check_executions"


@pytest.mark.parametrize(
    "line",
    [
        "import dagster._core",
        "from dagster import Output, _check",
        "dg._core.x",
        "sqlalchemy.event.listen",
        "from event_logs",
    ],
)
def test_nothing_reaches_into_dagster(line):
    assert re.search(PRIVATE, line)
    files = [file for pattern in ("*.py", "*.yaml", "*.sql") for file in (CHECKOUT / "umpire_pipeline").rglob(pattern)]
    lines = [(file.name, each) for file in files for each in file.read_text(encoding="utf-8").splitlines()]
    assert ("runner.py", "import dagster as dg") in lines
    assert [found for found in lines if re.search(PRIVATE, found[1])] == []


@pytest.mark.parametrize(("season", "used"), [("2015", ["2015"]), ("2024", ["2022", "2023", "2024"])])
def test_the_posterior_depends_on_its_season_and_the_two_before(season, used):
    mapping = GRAPH.get_partition_mapping(dg.AssetKey("run_posterior"), dg.AssetKey("run_tallies"))
    seasons = SPECS["run_posterior"].partitions_def
    upstream = mapping.get_upstream_mapped_partitions_result_for_partitions(
        seasons.subset_with_partition_keys([season]), seasons, seasons
    )
    assert list(upstream.partitions_subset.get_partition_keys()) == used
    assert not upstream.required_but_nonexistent_partition_keys


def test_the_rebuild_job_is_everything_but_the_downloads():
    update, rebuild = (
        DEFINITIONS.resolve_job_def(name).asset_layer.executable_asset_keys
        for name in ("update_season", "rebuild_season")
    )
    assert {SPECS[key.to_user_string()].group_name for key in update - rebuild} == {"downloads", "feeds"}
    assert GRAPH.get(dg.AssetKey("raw_pitches")).pools == {"mlb"}


def test_the_checkouts_settings_are_those_of_a_new_home(home):
    assert history.SETTINGS.samefile(CHECKOUT / "dagster.yaml")
    assert yaml.safe_load((CHECKOUT / "workspace.yaml").read_text()) == ui.WORKSPACE
    with history.open_instance(home) as opened:
        assert not opened.telemetry_enabled
        assert opened.get_concurrency_config().pool_config.default_pool_limit == 1


def test_dagsters_own_command_loads_the_workspace_without_a_warning(home):
    command = [sys.executable, "-m", "dagster", "job", "list", "-w", "workspace.yaml"]
    done = subprocess.run(command, cwd=CHECKOUT, env=environment(home), capture_output=True, text=True)
    assert "rebuild_season" in done.stdout
    assert "Warning" not in done.stderr
    assert not home.root.exists()
