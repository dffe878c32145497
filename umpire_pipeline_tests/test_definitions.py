"""What the graph declares."""

import re
import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest
import yaml

from umpire_pipeline.builds.catalog import PARAMETERS, TABLES
from umpire_pipeline.orchestration import history, ui
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import CHECKOUT, environment

DEFINITIONS = build_definitions(Home(Path("unused")))
GRAPH = DEFINITIONS.resolve_asset_graph()
SPECS = {spec.key.to_user_string(): spec for spec in DEFINITIONS.resolve_all_asset_specs()}


def test_a_columns_name_means_the_same_in_every_table():
    columns = {column for table in TABLES.values() for column in table.columns}
    assert len(columns) == len({column.name for column in columns})


def test_every_table_is_an_asset_of_its_own_name():
    assert set(SPECS) - {"published_database", "site"} == set(TABLES) - {"raw_failures"}


@pytest.mark.parametrize("name", sorted(SPECS))
def test_an_asset_describes_itself_and_guesses_no_lineage(name):
    spec = SPECS[name]
    assert all([spec.description, spec.kinds, spec.group_name != "default"])
    assert spec.code_version or spec.group_name == "downloads"
    assert spec.partitions_def.get_first_partition_key() == "2015"
    assert "dagster/column_lineage" not in spec.metadata
    if name in TABLES:
        assert [column.name for column in spec.metadata["dagster/column_schema"].columns] == TABLES[name].column_names
    else:
        assert "dagster/column_schema" not in spec.metadata


def test_the_launchpad_takes_each_parameter_and_fills_in_none():
    job = DEFINITIONS.resolve_job_def("update_season")
    defaults = {step: {"config": group().model_dump()} for step, group in PARAMETERS.items()}
    assert set(defaults) == {"judged_calls", "run_posterior", "call_networks", "game_consistency"}
    given, empty = (dg.validate_run_config(job, config) for config in ({"ops": defaults}, {}))
    for step, entry in defaults.items():
        assert given["ops"][step]["config"] == entry["config"]
        assert empty["ops"][step]["config"] == {}
    assert "unused" not in str(empty)


def test_nothing_names_a_private_part_of_dagster():
    files = [file for pattern in ("*.py", "*.yaml") for file in (CHECKOUT / "umpire_pipeline").rglob(pattern)]
    assert len(files) > 100
    assert [file.name for file in files if re.search(r"dagster\w*\._", file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(("season", "used"), [("2015", ["2015"]), ("2024", ["2022", "2023", "2024"])])
def test_the_posterior_depends_on_its_season_and_the_two_before(season, used):
    mapping = GRAPH.get_partition_mapping(dg.AssetKey("run_training"), dg.AssetKey("run_tallies"))
    seasons = SPECS["run_training"].partitions_def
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
    assert {SPECS[key.to_user_string()].group_name for key in update - rebuild} == {"downloads"}
    assert GRAPH.get(dg.AssetKey("raw_pitches")).pools == {"mlb"}


def test_the_checkouts_settings_are_those_of_a_new_home(home):
    assert (CHECKOUT / "dagster.yaml").read_text() == history.SETTINGS.read_text()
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
