"""What a build recomputes, what it leaves alone, and what it refuses to publish."""

import re

import duckdb
import pandas as pd
import pytest

from umpire_pipeline.builds import steps
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.consistency.tables import GAME_CONSISTENCY
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.simulated import season
from umpire_pipeline.orchestration import history, runner
from umpire_pipeline.orchestration.factory import build_definitions
from umpire_pipeline.pitches.tables import PLAYERS
from umpire_pipeline.store import checks
from umpire_pipeline.store.built import write_part
from umpire_pipeline.store.table_asset import table_asset
from umpire_pipeline_tests.support import (
    contents,
    import_games,
    launch,
    materialize,
    pitches_of,
    play,
    query,
    runs_of,
    site_pages,
    store,
    store_games,
    umpire,
    value,
    written_at,
)


@pytest.mark.slow
def test_a_new_day_opens_only_its_own_month_and_equals_a_clean_build(demo_copy, other_home):
    tables = ("game_scorecards", "game_consistency", "called_pitches", "missed_calls", "effect_spreads")
    before, earlier_runs = [query(demo_copy, f"from {table} order by all") for table in tables], len(runs_of(demo_copy))
    files, pages = written_at(demo_copy.built), written_at(demo_copy.site)
    new_games = [play(1, "2026-07-30"), play(2, "2026-07-30")]
    import_games(demo_copy, new_games)

    for table, rows in zip(tables, before, strict=True):
        earlier_games = "game_pk > 2" if "game_pk" in rows else "true"
        pd.testing.assert_frame_equal(
            query(demo_copy, f"from {table} where {earlier_games} order by all"), rows, check_exact=True
        )
    [(year, computed)] = runs_of(demo_copy)[earlier_runs:]
    assert year == 2026
    assert "game_scorecards" in computed
    assert not computed & {"run_posterior", "win_probabilities", "challenge_model", "effect_spreads"}
    rewritten = {name for name, _ in written_at(demo_copy.built).items() - files.items()}
    assert set(re.findall(r"(\d+)/\w+-(\d+)\.parquet", " ".join(rewritten))) == {("2026", "07")}
    assert "2026/call_networks.parquet" in files.keys() - rewritten
    rewritten = {name for name, _ in written_at(demo_copy.site).items() - pages.items()}
    assert {name for name in rewritten if re.search("/(games|calls)/|break-even|^2025", name)} == {
        "2026/games/1.html",
        "2026/games/2.html",
        "2026/calls/07.js",
    }

    other_home.create(simulated=True)
    import_games(other_home, [*season.play_season(2025), *season.play_season(2026), *new_games])
    assert contents(demo_copy) == contents(other_home)
    assert site_pages(demo_copy) == site_pages(other_home)


def test_a_name_that_arrives_later_reaches_the_pages_of_finished_months(small_copy, tmp_path):
    missed = "select batter from called_pitches where game_pk = 1 and is_incorrect limit 1"
    (tmp_path / "names.csv").write_text(f"player_id,player_name\n{value(small_copy, missed)},Newly Named\n")
    importing.import_files(small_copy, [], players=tmp_path / "names.csv")
    runner.build(small_copy, [])
    assert "Newly Named" in (small_copy.site / "2024" / "games" / "1.html").read_text(encoding="utf-8")


def test_with_nothing_out_of_date_no_run_starts_unless_it_is_forced(small, small_copy):
    runs, files = runs_of(small_copy), written_at(small_copy.site)
    assert "Everything is up to date." in umpire(small_copy, "build").stdout
    assert runs_of(small_copy) == runs
    assert umpire(small_copy, "build", 2026, "--force").returncode == 0
    assert runs_of(small_copy) == [*runs, runs[-1]]
    assert {"clean_pitches", "run_posterior", "site"} <= runs[-1][1]
    assert contents(small_copy) == contents(small)
    assert written_at(small_copy.site) == files


@pytest.mark.slow
def test_a_new_month_refits_and_an_old_season_rebuilds_those_fitted_on_it(demo_copy):
    import_games(demo_copy, [play(1, "2022-05-01")])
    import_games(demo_copy, [play(2, "2025-08-01")])
    all_runs = runs_of(demo_copy)[2:]
    assert [year for year, _ in all_runs] == [2022, 2025, 2026, 2025, 2026]
    # 2022 is too early for their fits, but is part of the umpires' careers.
    assert all_runs[1][1] & {"umpire_tendencies", "run_posterior"} == {"umpire_tendencies"}
    runs = all_runs[2:]
    assert {"run_posterior", "call_expectations", "effect_spreads"} <= runs[1][1]
    assert "run_posterior" in runs[2][1]
    assert not runs[2][1] & {"clean_pitches", "call_expectations", "game_consistency"}
    fits = query(demo_copy, "select distinct season, run_values_fit from game_scorecards order by 1")["run_values_fit"]
    assert [fit.split(" games")[0] for fit in fits] == ["shipped: 2,418", "324", "601"]


@pytest.mark.slow
def test_postseason_and_partial_games_are_graded_but_enter_no_fit_or_total(demo_copy):
    before = contents(demo_copy)
    partial = play(2, "2025-08-15")
    partial.pitches = [pitch for pitch in partial.pitches if pitch["inning_topbot"] == "Top"]
    import_games(demo_copy, [play(1, "2025-10-20", game_type="W"), partial])

    changed = {table for table, digest in contents(demo_copy).items() if digest != before[table]}
    per_game = {
        "games",
        "clean_pitches",
        "called_pitches",
        "missed_calls",
        "game_scorecards",
        "game_consistency",
        "game_shapes",
        "game_zones",
    }
    assert changed - {"players"} == per_game
    added = query(
        demo_copy, "from game_scorecards join game_consistency using (game_pk) where game_pk < 3 order by game_pk"
    )
    assert added[["accuracy", "home_favor"]].notna().all(axis=None)
    assert added["i_r1"].isna().tolist() == [False, True]
    assert added["no_index_reason"][1] == "the game is not whole: half-innings are missing"


@pytest.mark.slow
def test_a_failed_check_leaves_the_last_good_results_whatever_runs_next(demo_copy):
    good, page = contents(demo_copy, "season = 2026"), (demo_copy.site / "2026" / "games.html").read_bytes()
    store_games(demo_copy, [play(1, "2026-08-01")])
    failed = launch(demo_copy, 2026, job="rebuild_season", ops={"run_posterior": {"draws": 20}})
    assert {"r_hat", "bulk_ess"} <= {
        check.check_name for check in failed.get_asset_check_evaluations() if not check.passed
    }
    checked = umpire(demo_copy, "status", "--check")
    assert checked.returncode == 1
    assert "The check r_hat on sampler_diagnostics failed (model" in checked.stdout

    assert not materialize(demo_copy, 2026, "key:called_pitches+").success
    store_games(demo_copy, [play(2, "2021-05-01")])
    assert launch(demo_copy, 2021).success
    assert value(demo_copy, "select count(*) from game_scorecards where season = 2021") == 1
    assert contents(demo_copy, "season = 2026") == good
    assert (demo_copy.site / "2026" / "games.html").read_bytes() == page
    assert "2026: the last run failed" in umpire(demo_copy, "status").stdout

    runner.build(demo_copy, [2026])
    assert value(demo_copy, "select count(*) from game_scorecards where game_pk = 1") == 1
    assert umpire(demo_copy, "status", "--check").returncode == 0


def test_checks_show_the_offending_keys(tmp_path):
    rows = pd.DataFrame(
        [(1, 0.1, 0.2, 0), (1, 0.1, 0.2, 0), (2, 1.5, 2, 0), (3, 0.1, 0.2, 0.3), (4, 0, float("inf"), 0)],
        columns=["game_pk", "i_r1", "i_r10", "i_ch"],
    ).assign(i_ach=0, overlap_sqft=0, no_index_reason=None)
    with pytest.raises(checks.BrokenRules) as refused:
        write_part(GAME_CONSISTENCY, 2024, rows, None, tmp_path / "part.parquet", "")
    found = {rule.name: [row["game_pk"] for row in offenders] for rule, offenders in refused.value.offenders.items()}
    assert found == {"key": [1], "ranges": [2, 4], "indices_nested": [3]}


@pytest.mark.parametrize(
    ("ids", "error", "message"),
    [
        ([1, 1], UmpireError, r"check key on players failed \(season 2024, player_id 1\)"),
        ([8.6], duckdb.Error, "player_id is declared BIGINT, but one value is 8.6"),
    ],
)
def test_rows_that_do_not_fit_their_declaration_leave_the_stored_ones(small_copy, ids, error, message):
    before = written_at(small_copy.built)
    step = table_asset(PLAYERS)(lambda: pd.DataFrame({"player_id": ids, "player_name": ""}))
    with pytest.raises(error, match=message):
        steps.run(step, Freshness(small_copy), 2024, {})
    assert written_at(small_copy.built) == before


def test_the_shipped_posterior_claims_the_draws_that_it_has(small):
    found = query(
        small,
        """select distinct chains * draws_per_chain, len(draws)
        from sampler_diagnostics join run_posterior using (season, model)""",
    )
    assert found.to_numpy().tolist() == [[400, 400]]


def test_a_2026_game_has_no_grade_until_its_challenges_are_known(home, tmp_path):
    games = [play(pk, "2026-06-13") for pk in (1, 2, 3, 823669)]
    assert all(game.challenges for game in games)
    runner.build(home, store(home, pitches_of(*games)))
    cards = query(home, "from game_scorecards order by game_pk")
    assert cards["no_grade_reason"].fillna("").tolist() == ["its challenges are not known"] * 3 + [""]
    assert cards["zone_rule"].tolist() == ["abs"] * 3 + ["tolerance"]
    assert cards[["accuracy", "incorrect_calls", "home_favor", "consistency"]][:3].isna().all(axis=None)

    misplaced = [games[1].challenges[0] | {"pitch_number": 40}]
    contradictory = [games[2].challenges[0] | {"is_overturned": not games[2].challenges[0]["is_overturned"]}]
    pd.DataFrame(games[0].challenges + misplaced + contradictory).to_csv(tmp_path / "challenges.csv", index=False)
    runner.build(home, importing.import_files(home, [], challenges=tmp_path / "challenges.csv").seasons)
    cards = query(home, "from game_scorecards order by game_pk")
    assert cards["no_grade_reason"].fillna("").tolist() == ["", *["a challenge does not match the stored call"] * 2, ""]
    assert cards["challenges"][0] == len(games[0].challenges)


def test_what_a_file_lacks_is_null_with_a_reason(home):
    trimmed = pitches_of(play(1, "2017-06-13")).drop(
        columns=["on_1b", "on_2b", "on_3b", "at_bat_number", "game_type", "home_team", "away_team", "batter", "pitcher"]
    )
    untracked = pitches_of(play(2, "2017-06-13")).assign(plate_x=None)
    perfect = pitches_of(play(3, "2017-06-13"))
    perfect["plate_x"], perfect["plate_z"] = (
        (perfect["description"] == "ball").astype(float) * 1.5 + 0.3 + perfect.index / 1000,
        1.9 + perfect.index % 2 * 1.1 + perfect.index / 10000,
    )
    runner.build(home, store(home, trimmed, untracked, perfect))
    cards = query(home, "from game_scorecards join game_consistency using (game_pk) order by game_pk")
    assert cards["no_run_values_reason"].fillna("").tolist() == [
        "the file has no runners",
        "none of its calls was tracked",
        "",
    ]
    assert cards[["accuracy", "i_r1", "home_favor"]].notna().to_numpy().tolist() == [
        [True, True, False],
        [False] * 3,
        [True] * 3,
    ]
    assert cards.loc[2, ["accuracy", "home_favor", "total_run_impact"]].tolist() == [1, 0, 0]
    assert "1 game counted as regular season" in umpire(home, "status").stdout


def test_offline_a_season_without_data_is_an_empty_success(home):
    job = build_definitions(home).resolve_job_def("update_season")
    result = job.execute_in_process(partition_key="2019")
    counts = [
        event.materialization.metadata.get("dagster/row_count") for event in result.get_asset_materialization_events()
    ]
    assert {count.value for count in counts if count} == {0}
    assert set(contents(home).values()) == {""}
    assert "No games yet" in (home.site / "index.html").read_text()


def test_a_tables_row_count_is_that_of_all_its_seasons(small_copy):
    shown = {
        event.asset_key.to_user_string(): event.materialization.metadata
        for event in launch(small_copy, 2025).get_asset_materialization_events()
    }
    for asset, table in (("games", "games"), ("called_pitches", "called_pitches"), ("raw_pitches", "clean_pitches")):
        assert shown[asset]["dagster/row_count"].value == value(small_copy, f"select count(*) from {table}") > 0
        assert shown[asset]["dagster/partition_row_count"].value == 0


def test_materializations_show_counts_previews_and_pictures(demo):
    with history.open_instance(demo) as instance:
        shown = {
            key.to_user_string(): instance.get_latest_materialization_event(key).asset_materialization.metadata
            for key in instance.get_asset_keys()
        }
    assert [shown["run_expectancy"][f"dagster/{count}"].value for count in ("row_count", "partition_row_count")] == [
        2 * 288,
        288,
    ]
    assert "game" in shown["game_scorecards"]["preview"].value
    assert "dagster/row_count" not in shown["published_database"]
    assert "r_hat" in shown["sampler_diagnostics"]["preview"].value
    for asset, picture in (("run_posterior", "call_values"), ("calibration_curve", "curve"), ("site", "sample_card")):
        assert shown[asset][picture].value.startswith("![](data:image/png;base64,iVBOR")
    assert all(metadata["data"].value.startswith("SIMULATED") for metadata in shown.values())


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [True, False])
def test_a_client_that_holds_the_database_blocks_nothing_and_keeps_its_data(small_copy, read_only):
    store_games(small_copy, [play(4, "2026-06-14")])
    with duckdb.connect(small_copy.database, read_only=read_only) as notebook:
        if not read_only:
            notebook.execute("create table notes as select 1")
        assert umpire(small_copy, "card", 3).returncode == 0
        assert umpire(small_copy, "build").returncode == 0
        assert umpire(small_copy, "card", 4).returncode == 0
        assert notebook.sql("select count(*) from game_scorecards").fetchall() == [(3,)]
    assert value(small_copy, "select count(*) from game_scorecards") == 4
    assert [file.name for file in small_copy.root.rglob("*.duckdb*")] == ["umpires.duckdb"]
