"""Findings on the real 2017, 2024 and 2026 seasons, and on files as people have them. Skipped without that data."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.metrics import log_loss

import umpire_pipeline
from umpire_pipeline.builds import database, shipping
from umpire_pipeline.challenges import eyes, habits, replay
from umpire_pipeline.effects import design, laplace
from umpire_pipeline.ingest import importing
from umpire_pipeline.orchestration import runner
from umpire_pipeline.report.cards import game, ranks
from umpire_pipeline.run_values import posterior, summaries
from umpire_pipeline.run_values.parameters import Sampling
from umpire_pipeline.seasons import pooling
from umpire_pipeline.store.fingerprint import PACKAGE
from umpire_pipeline.store.sql import select
from umpire_pipeline_tests.support import CHECKOUT, contents, query, stored, umpire, value

pytestmark = pytest.mark.slow
BUILT_NAMES = ("judged_calls", "call_stakes", "call_expectations", "games", "situation_costs", "challenge_model")


def import_file(home, file):
    home.create()
    runner.build(home, importing.import_files(home, [file]).seasons)


def test_every_game_of_nine_innings_is_whole_and_nothing_is_doubted(real):
    assert value(real, "select count(*) from games where has_scorecard") == 5263
    assert value(real, "select count(*) from games where is_complete <> (innings >= 9)") == 0
    assert value(real, "select count(*) from dropped_values") == 0
    assert value(real, "select count(mended_reason) from games") == 0
    assert value(real, "select count_if(has_provisional_zones) from games where season = 2024") == 368
    assert (
        value(real, "select count(*) from called_pitches where challenger = 'batting' and challenger_id is null") == 0
    )
    assert value(real, "select count(accuracy) from game_scorecards where season = 2026") == 415
    assert value(real, "select count(overturned_in_account) from clean_pitches") == 431
    assert value(real, "select sum(challenges_from_accounts) from games") == 14
    assert value(real, "select count(challenger) from called_pitches") == 1732 + 14


def test_2017_agrees_with_hunters_findings(real):
    found = query(
        real,
        """select arg_max(umpire_name, zone_size_sqft), arg_min(umpire_name, nonconformity_sqft)
        from umpire_seasons where season = 2017""",
    )
    assert found.iloc[0].tolist() == ["Doug Eddings", "Stu Scheurwater"]
    named = query(
        real,
        """select distinct component, component_name, variance_explained
        from umpire_components where season = 2017 and component < 3 order by 1""",
    )
    assert named["component_name"].tolist() == ["zone quality", "pitcher friendliness"]
    assert named["variance_explained"].sum() == pytest.approx(0.68, abs=0.02)


def test_skill_predicts_the_second_half_better_than_the_raw_figure(real, record_property):
    games = query(real, "from game_scorecards where season = 2024 and in_umpire_totals")
    games["calls_above"] = games["accuracy_above_expected"] * games["called_pitches"]
    first, second = (games[games["game_date"].dt.month.between(*months)] for months in ((4, 6), (7, 9)))
    raw, later = (
        half.groupby("umpire_id")["calls_above"].sum() / half.groupby("umpire_id")["called_pitches"].sum()
        for half in (first, second)
    )
    skill = pooling.skill(first).set_index("umpire_id")["skill"]
    ratio = ((skill - later) ** 2).mean() / ((raw - later) ** 2).mean()
    record_property("squared error over the raw figure's", float(ratio))
    claimed = re.search(r"with (\d+)% less squared error", (CHECKOUT / "README.md").read_text(encoding="utf-8"))
    assert round(100 * (1 - ratio)) == int(claimed[1])


def test_net_runs_sum_to_zero_and_are_null_without_runners(real):
    totals = query(
        real,
        """select sum(net_runs) as net, sum(abs(net_runs)) as moved, count(*) as teams
        from team_seasons group by season order by season""",
    )
    assert totals["teams"].tolist() == [30, 30, 30]
    assert totals["net"].isna().tolist() == [True, False, False]
    assert totals["net"].abs().max() < 1e-6 < 10 < totals["moved"].min()


def shipped_run_expectancy():
    shipped = posterior.fit(pd.DataFrame({"games": [0]}), Sampling())
    return summaries.posterior_tables(shipped.draws, shipped.widenings)[0]


def test_the_model_of_the_call_predicts_the_later_months(real, record_property):
    tables = {name: stored(real, name, 2024) for name in (*BUILT_NAMES, "call_expectations")}
    every = select(PACKAGE / "effects" / "season_calls.sql", **tables)
    calls = select(PACKAGE / "effects" / "close_calls.sql", season_calls=every).to_pandas()
    effects, network, outcomes = (
        design.effects(calls),
        calls["network_log_odds"].to_numpy(),
        calls["is_called_strike"].to_numpy(),
    )
    spring, later = calls["month"].between(4, 6).to_numpy(), (calls["month"] > 6).to_numpy()
    in_spring = {party: replace(effect, matrix=effect.matrix[spring]) for party, effect in effects.items()}
    parties = laplace.estimate_spreads(in_spring, network[spring], outcomes[spring])
    spreads = {(name, pattern): spread for name, party in parties.items() for pattern, spread in party.spreads.items()}
    found = laplace.fit(in_spring, spreads, network[spring], outcomes[spring], only_allowed_for=2).estimates
    parts = {party: effect.matrix @ found[party].mean.ravel() for party, effect in effects.items()}

    # The other calls are all but certain, and add the same to both.
    sure = (
        tables["call_expectations"]
        .to_pandas()
        .query("network_log_odds.isna()")
        .merge(every.to_pandas().query("month > 6"))
    )
    others = log_loss(sure["is_called_strike"], sure["called_strike_probability"].clip(1e-6, 1 - 1e-6), normalize=False)
    alone, whole = (
        others + laplace.log_loss(each[later], outcomes[later]) for each in (network, network + sum(parts.values()))
    )
    record_property("log loss lowered by", float(1 - whole / alone))
    assert whole <= 0.98 * alone

    (side, end), (sideways, vertical) = design.nearer_edges(calls), design.outward_slopes(calls)
    calls = calls.assign(edge=np.where(sideways > vertical, side, end), residual=outcomes - expit(network))
    early, late = (
        calls[half & (abs(network) < logit(0.9))].groupby(["umpire_id", "edge"])["residual"].agg(["mean", "size"])
        for half in (spring, later)
    )
    edges = early.join(late, suffixes=("", "_later")).query("size >= 20 and size_later >= 20").reset_index()
    edges["shift"] = found["umpire"].mean[effects["umpire"].members.get_indexer(edges["umpire_id"]), edges["edge"]]
    by_model, raw = edges[["shift", "mean"]].corrwith(edges["mean_later"])
    record_property("r of tendencies and of raw residuals", (float(by_model), float(raw)))
    assert by_model > raw


def test_the_shipped_parameters_can_be_fitted_again(real, tmp_path, monkeypatch):
    shipped = shipped_run_expectancy()
    shipping.refit(real, tmp_path)
    monkeypatch.setattr(posterior, "SHIPPED", tmp_path / "run_values" / posterior.SHIPPED.name)
    refitted = shipped_run_expectancy()
    # Without a schedule, the four games that were called early are not known to be whole.
    assert refitted["run_values_fit"][0] == shipped["run_values_fit"][0].replace("2,418", "2,414")
    assert (refitted["call_value"] - shipped["call_value"]).abs().max() < 0.01
    assert {file.stem for file in tmp_path.rglob("*.npz")} == {"shipped_posterior", "abs", "tolerance"}
    again, before = (pd.read_json(folder / "challenges" / habits.SHIPPED.name) for folder in (tmp_path, PACKAGE))
    assert again[habits.WEIGHTS].to_numpy() == pytest.approx(before[habits.WEIGHTS].to_numpy(), abs=0.002)
    again, before = (
        json.loads((folder / ranks.SHIPPED.relative_to(PACKAGE)).read_bytes()) for folder in (tmp_path, PACKAGE)
    )
    assert [again[rule]["figures"]["accuracy"] for rule in before] == [
        each["figures"]["accuracy"] for each in before.values()
    ]


def test_game_824430_tells_its_story(real):
    with database.connect(real) as connection:
        said = game.load_one(connection, 824430).alt_text
    assert "Top 7, Guardians up 4-3, 3-2 count, 2 out, bases loaded, strike three called ball four" in said
    assert "caught 0.8 in. of the outside edge; no challenge left" in said
    texas = query(real, "select net_runs_as_called, net_runs from team_seasons where season = 2026 and team = 'TEX'")
    assert texas.iloc[0].round(1).tolist() == [2.9, -0.8]
    assert value(real, "select count_if(is_position_player_pitching) from called_pitches") == 230


def test_the_break_even_rule_recovers_more_than_real_teams_did(real, record_property):
    [(by_rule, by_teams, games)] = (
        query(real, "select sum(rule_wins_recovered), sum(wins_recovered), sum(games) from team_challenges")
        .to_numpy()
        .tolist()
    )
    record_property("over real teams, and wins in 162 games", (by_rule / by_teams, 162 * (by_rule - by_teams) / games))
    assert by_rule / by_teams == pytest.approx(1.2, abs=0.05)
    assert 162 * (by_rule - by_teams) / games == pytest.approx(0.6, abs=0.05)


def test_the_dugout_card_keeps_nine_tenths_of_the_rules_wins(real, record_property):
    kept = "sum(card_challenge_probability * call_value_wins) / sum(rule_challenge_probability * call_value_wins)"
    # Its numbers were chosen on the games before June 5.
    whole, later = (
        float(value(real, f"select {kept} from called_pitches where is_incorrect and game_date >= '{since}'"))
        for since in ("2026-01-01", "2026-06-05")
    )
    record_property("share kept, and on later games", (whole, later))
    assert min(whole, later) >= 0.9


def test_the_break_even_rule_beats_every_flat_threshold(real):
    tables = {table: stored(real, table, 2026) for table in BUILT_NAMES}
    sides = select(PACKAGE / "challenges" / "wronged_sides.sql", **tables)
    calls = select(PACKAGE / "challenges" / "costed_calls.sql", wronged_sides=sides, **tables).to_pandas()
    seeing, worth = eyes.of_each_side(tables["challenge_model"].to_pandas()), calls["call_value_wins"].to_numpy()

    def recovered(confidence_needed):
        return np.nansum(
            replay.following_a_rule(calls, seeing, confidence_needed) * worth * calls["is_incorrect"].eq(True)
        )

    by_rule = recovered(eyes.break_even(calls[["cost_with_one", "cost_with_two"]].to_numpy(), worth[:, None]))
    flat = max(recovered(np.full((len(calls), 2), confidence)) for confidence in np.arange(0.05, 1, 0.025))
    assert by_rule == pytest.approx(value(real, "select sum(rule_wins_recovered) from team_challenges"), abs=1e-3)
    assert by_rule >= 1.25 * flat


def test_the_challenge_model_holds_on_later_weeks(real, record_property):
    tables = {table: stored(real, table, 2026) for table in BUILT_NAMES}
    calls = select(PACKAGE / "challenges" / "wronged_sides.sql", **tables).to_pandas()
    calls = calls[calls["can_challenge"] & calls["wrong_by_in"].notna()]
    is_early = pd.to_datetime(calls["game_date"]) < "2026-06-05"
    model, later = habits.fit(calls[is_early]), calls[~is_early]
    assert "shipped" not in model["challenge_fit"][0]
    chance, made = habits.challenge_probability(later, model), later["was_challenged"].to_numpy()
    loss = -np.log(np.where(made, chance, 1 - chance)).mean()
    record_property("log loss", float(loss))
    assert loss < 0.0805
    # An edge has as few as 65 challenges, so each kind of call is held to what chance allows.
    later = later.assign(gap=made - chance, variance=chance * (1 - chance))
    for kind in ("ends_turn", "nearest_edge"):
        totals = later.groupby(["is_called_strike", kind])[["gap", "variance"]].sum()
        assert (totals["gap"].abs() < 3 * np.sqrt(totals["variance"])).all(), totals


def test_savants_and_pandas_copies_of_a_game_give_one_scorecard(reference, home, other_home):
    import_file(home, reference / "files" / "savant_89_columns_one_game.csv")
    import_file(other_home, reference / "files" / "pandas_saved_one_game.csv")
    assert query(home, "select game_pk, called_pitches from game_scorecards").to_numpy().tolist() == [[631614, 189]]
    assert (alone := contents(home)) == contents(other_home)
    import_file(home, reference / "files" / "pandas_saved_one_game.csv")
    assert contents(home) == alone


@pytest.mark.parametrize(
    ("file", "whole", "games", "calls"),
    # Game 746817 was called in the eighth inning, which only the schedule can confirm.
    [("r_saved_one_day.csv", 15, 15, 2347), ("one_day_with_automatic_calls.parquet", 13, 14, 2165)],
)
def test_a_day_as_other_tools_save_it(reference, home, file, whole, games, calls):
    import_file(home, reference / "files" / file)
    totals = query(home, "select count_if(is_complete), count(home_favor), sum(called_pitches) from game_scorecards")
    assert totals.iloc[0].tolist() == [whole, games, calls]


def test_a_one_pitcher_export_is_partial_and_removes_nothing(reference, real, home, tmp_path):
    one_pitcher = reference / "files" / "savant_118_columns_one_pitcher.csv"
    import_file(home, one_pitcher)
    assert query(home, "select game_pk, called_pitches, is_complete from game_scorecards").iloc[0].tolist() == [
        744827,
        58,
        False,
    ]
    query(real, f"from '{reference}/pitches/2024-07.parquet' where game_pk = 744827").to_parquet(
        tmp_path / "game.parquet"
    )
    for file in (tmp_path / "game.parquet", one_pitcher):
        import_file(home, file)
    calls = "select called_pitches from game_scorecards where game_pk = 744827 and is_complete"
    assert value(home, calls) == value(real, calls)


def test_an_export_without_calls_says_so(reference, home):
    done = umpire(home, "import", reference / "files" / "excel_saved_filtered.csv")
    assert done.returncode == 0
    assert "2019: 162 games without a grade (the stored pitches hold no calls)" in done.stdout
    assert value(home, "select count(accuracy) from game_scorecards") == 0


@pytest.mark.parametrize(("file", "game_pk"), [("2024-09", 744795), ("2026", 824430)])
def test_grade_on_a_homes_fits_gives_the_homes_numbers(real, reference, recwarn, file, game_pk):
    pitches = pd.read_parquet(reference / "pitches" / f"{file}.parquet").query("game_pk == @game_pk")
    sides = {name: pd.read_csv(reference / f"{name}.csv") for name in ("umpires", "challenges")}
    on_its_fits, shipped = (umpire_pipeline.grade(pitches, **sides, home=home) for home in (real.root, None))
    published = query(real, f"from game_scorecards where game_pk = {game_pk}")
    pd.testing.assert_frame_equal(on_its_fits.scorecards, published, atol=1e-6)
    assert shipped.scorecards["expected_accuracy"][0] != published["expected_accuracy"][0]
    with database.connect(real) as connection:
        assert on_its_fits.card(game_pk)._game.measures == game.load_one(connection, game_pk).measures


def test_five_pitches_of_a_day_at_one_spot_are_chance(real, reference, recwarn):
    day = value(real, "select game_date::varchar from games where game_pk = 745050")
    pitches = pd.read_parquet(reference / "pitches" / f"{day[:7]}.parquet")
    pitches = pitches[pitches["game_date"].astype(str) == day]
    assert pitches.groupby(["plate_x", "plate_z"]).size().max() == 5
    assert umpire_pipeline.grade(pitches).scorecards["untracked_reason"].isna().all()
