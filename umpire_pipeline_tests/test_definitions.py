"""What the graph declares."""

import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest

from umpire_pipeline.orchestration import instance
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.tables import columns
from umpire_pipeline.tables.catalog import BUILD_PARAMETERS, TABLES
from umpire_pipeline.warehouse.home import Home
from umpire_pipeline_tests.support import CHECKOUT, environment

DEFINITIONS = build_definitions(Home(Path("unused")))
GRAPH = DEFINITIONS.resolve_asset_graph()
SPECS = {spec.key.to_user_string(): spec for spec in DEFINITIONS.resolve_all_asset_specs()}


def test_a_column_name_is_declared_once_and_used():
    assert len(columns.DECLARED) == len(columns.COLUMNS)
    assert {column.name for table in TABLES.values() for column in table.columns} == set(columns.COLUMNS)
    assert {source for column in columns.DECLARED for source in column.sources} <= set(columns.COLUMNS)


def test_every_table_is_an_asset_of_its_own_name():
    assert set(SPECS) - {"published_database", "site"} == set(TABLES) - {BUILD_PARAMETERS.name, "raw_fetches"}


@pytest.mark.parametrize("name", SPECS)
def test_an_asset_describes_itself(name):
    spec = SPECS[name]
    assert all([spec.description, spec.kinds, spec.code_version, spec.group_name != "default"])
    assert spec.partitions_def.get_first_partition_key() == "2015"
    if name in TABLES:
        assert [column.name for column in spec.metadata["dagster/column_schema"].columns] == TABLES[name].column_names
    if name in TABLES and spec.group_name != "downloads":
        lineage = spec.metadata["dagster/column_lineage"].deps_by_column
        assert set(lineage) == set(TABLES[name].column_names)
        assert {"key", "ranges"} <= {check.name for check in GRAPH.get(spec.key).check_keys}


@pytest.mark.parametrize(("season", "used"), [("2015", ["2015"]), ("2024", ["2022", "2023", "2024"])])
def test_the_posterior_depends_on_its_season_and_the_two_before(season, used):
    [dependency] = SPECS["run_posterior"].deps
    seasons = SPECS["run_posterior"].partitions_def
    upstream = dependency.partition_mapping.get_upstream_mapped_partitions_result_for_partitions(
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
    assert (CHECKOUT / "dagster.yaml").read_text() == instance.SETTINGS.read_text()
    with instance.open_instance(home) as opened:
        assert not opened.telemetry_enabled
        assert opened.get_concurrency_config().pool_config.default_pool_limit == 1


def test_dagsters_own_command_loads_the_workspace_without_a_warning(home):
    command = [sys.executable, "-m", "dagster", "job", "list", "-w", "workspace.yaml"]
    done = subprocess.run(command, cwd=CHECKOUT, env=environment(home), capture_output=True, text=True)
    assert "rebuild_season" in done.stdout
    assert "Warning" not in done.stderr
    assert not home.root.exists()
