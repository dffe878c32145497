"""The two Stan models, against innings simulated from a chain whose values are known exactly."""

from collections import defaultdict
from datetime import date
from itertools import product

import cmdstanpy
import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from umpire_pipeline.baseball.situations import COUNTS, OUTCOMES, STATES, after_hit, after_walk, state_index
from umpire_pipeline.run_values import pitch_chain, posterior, sampler, spencer, summaries, toolchain
from umpire_pipeline.run_values.parameters import Sampling

OVER = 288


class Chain:
    """Every cell's moves: their chances, results, runs and next cells. States differ a little, as real ones do."""

    def __init__(self, rng):
        rows = []
        for state, (bases, outs) in enumerate(STATES):
            wildness, contact = np.exp(rng.normal(0, 0.08, 2))
            out, walk = state_index(bases, outs + 1), after_walk(bases)
            for balls, strikes in COUNTS:
                in_play = (0.1 + 0.05 * strikes + 0.02 * balls) * contact
                ball, strike = (0.4 - 0.03 * balls) * wildness, 0.48 - 0.15 * strikes
                here = 12 * state + 3 * balls + strikes
                moves = [
                    (ball, "ball", 0, here + 3)
                    if balls < 3
                    else (ball, "walk", walk[1], 12 * state_index(walk[0], outs)),
                    (strike, "strike", 0, here + 1) if strikes < 2 else (strike, "strikeout", 0, 12 * out),
                    (0.2 * (strikes == 2), "foul", 0, here),
                    (0.003, "hit_by_pitch", walk[1], 12 * state_index(walk[0], outs)),
                    (0.6 * in_play, "other", 0, 12 * out),
                    (0.07 * in_play, "other", 0, 12 * state_index("-" + bases[1:], outs + 1 + (bases[0] == "1"))),
                ]
                for gained, (name, share) in enumerate(
                    {"single": 0.21, "double": 0.065, "triple": 0.006, "home_run": 0.045}.items(), 1
                ):
                    after, runs = after_hit(bases, gained)
                    moves.append((share * in_play, name, runs, 12 * state_index(after, outs)))
                rows.append(moves)
        weights, self.result, self.runs, self.to = (
            np.array([[move[part] for move in row] for row in rows]) for part in range(4)
        )
        self.chance = weights / weights.sum(axis=1, keepdims=True)
        moves = np.zeros((OVER, OVER + 1))
        np.add.at(moves, (np.arange(OVER)[:, None], self.to), self.chance)
        self.expected_runs = np.linalg.solve(np.eye(OVER) - moves[:, :OVER], (self.chance * self.runs).sum(axis=1))
        after = self.runs + np.append(self.expected_runs, 0)[self.to]
        self.call_value = after[:, 0] - after[:, 1]

    def tallies(self, games, rng):
        inning, cell, pitches = np.arange(16 * games), np.zeros(16 * games, dtype=int), []
        while len(cell):
            move = (rng.random((len(cell), 1)) > self.chance[cell].cumsum(axis=1)[:, :-1]).sum(axis=1)
            to = self.to[cell, move]
            pitches.append(
                pd.DataFrame(
                    {
                        "inning": inning,
                        "state": cell // 12,
                        "count": cell % 12,
                        "tally_result": self.result[cell, move],
                        "is_take": (move == 0) | ((move == 1) & (rng.random(len(cell)) < 0.4)),
                        "next_state": to // 12,
                        "runs_on_move": self.runs[cell, move],
                    }
                )
            )
            inning, cell = inning[to < OVER], to[to < OVER]
        rows = pd.concat(pitches, ignore_index=True)[::-1]
        rows = rows.assign(runs_to_end=rows.groupby("inning")["runs_on_move"].cumsum())
        rows["game_group"] = rows.pop("inning") // 16 % 50
        tallies = rows.value_counts().sort_index().rename("pitches").reset_index()
        day = date(2024, 4, 1)
        return tallies.assign(games=games * (tallies.index == 0), first_date=day, last_date=day)


def test_the_collapsed_likelihood_equals_the_row_by_row_one():
    rng = np.random.default_rng(0)
    tallies = Chain(rng).tallies(30, rng)
    rows = tallies.loc[tallies.index.repeat(tallies["pitches"])]
    outcome = (
        rows["tally_result"].replace("hit_by_pitch", "other").map({name: place for place, name in enumerate(OUTCOMES)})
    )
    turns, takes = rows.assign(outcome=outcome).dropna().astype({"outcome": int}), rows[rows["is_take"]]
    model = cmdstanpy.CmdStanModel(exe_file=toolchain.executable(toolchain.PROGRAMS / "spencer.stan"))

    def log_mass(runs, mu, phi):
        return stats.nbinom.logpmf(runs, phi, phi / (phi + mu)).sum()

    def strikeout_chance(pi, balls, strikes):
        if strikes == 3 or balls == 4:
            return float(strikes == 3)
        here = pi[3 * balls + strikes]
        return here * strikeout_chance(pi, balls, strikes + 1) + (1 - here) * strikeout_chance(pi, balls + 1, strikes)

    differences = []
    for _ in range(4):
        mu, mu_outcome, phi = rng.uniform(0.1, 2, 24), rng.uniform(0.1, 3, (24, 7)), rng.uniform(0.2, 5, 24)
        weights, pi, phi_take = rng.uniform(0.8, 1.2, 7), rng.uniform(0.1, 0.9, 12), rng.uniform(0.2, 5)
        chance = np.array([strikeout_chance(pi, *count) for count in COUNTS])[takes["count"]]
        mu_take = chance * mu_outcome[takes["state"], 1] + (1 - chance) * mu_outcome[takes["state"], 0]
        by_row = (
            log_mass(turns["runs_to_end"], mu[turns["state"]], phi[turns["state"]])
            + log_mass(turns["runs_to_end"], mu_outcome[turns["state"], turns["outcome"]], phi[turns["state"]])
            + log_mass(takes["runs_to_end"], mu_take, phi_take)
            + stats.expon.logpdf(mu).sum()
            + stats.expon.logpdf(mu_outcome, scale=np.outer(mu, weights)).sum()
            + stats.norm.logpdf(weights, 1, 0.1).sum()
            + stats.norm.logpdf(pi, 0.5, 0.2).sum()
            + stats.lognorm.logpdf([*phi, phi_take], 1).sum()
        )
        point = {
            "mu_state": mu,
            "mu_outcome": mu_outcome,
            "lambda": weights,
            "p_strike": pi,
            "phi": phi,
            "phi_take": phi_take,
        }
        in_stan = model.log_prob(point, data=spencer.problem(tallies).data, jacobian=False, sig_figs=15)["lp__"][0]
        differences.append(in_stan - by_row)
        assert spencer.strikeout_chances(pi[:, None]).ravel() == pytest.approx(
            [strikeout_chance(pi, *count) for count in COUNTS]
        )
    # Stan drops the terms that no parameter is in.
    assert np.ptp(differences) < 1e-6


def test_known_values_are_recovered_from_simulated_innings():
    rng = np.random.default_rng(1)
    chain = Chain(rng)
    draws, checked, _, widenings = posterior.fit(chain.tallies(6000, rng), Sampling())
    table, outcomes, _ = summaries.posterior_tables(draws, widenings)
    outcomes = outcomes.set_index(["plate_outcome", "bases", "outs"])["outcome_expected_runs"]
    new_batter = np.append(chain.expected_runs[::12], 0)

    assert np.abs(table["expected_runs"] - chain.expected_runs).mean() < 0.012
    assert np.abs(table["call_value"] - chain.call_value).mean() < 0.005
    for bases, outs in product(("---", "1--", "12-"), range(3)):
        assert outcomes["any", bases, outs] == pytest.approx(new_batter[state_index(bases, outs)], rel=0.06)
        assert outcomes["home_run", bases, outs] == pytest.approx(4 - bases.count("-") + new_batter[8 * outs], rel=0.06)
    last = table.iloc[-1]
    assert last["called_ball_change"] == pytest.approx(outcomes["walk", "123", 2] - last["take_expected_runs"])
    assert table["called_strike_change"][0] == pytest.approx(
        table["take_expected_runs"][1] - table["take_expected_runs"][0]
    )
    assert checked["max_r_hat"].max() <= 1.01


@pytest.mark.slow
def test_call_value_intervals_cover_the_truth_nine_times_in_ten(record_property):
    covered = []
    for seed in range(12):
        rng = np.random.default_rng(100 + seed)
        chain = Chain(rng)
        problem = pitch_chain.problem(chain.tallies(200 if seed % 2 else 2400, rng))
        values = pitch_chain.call_values(sampler.sample([problem], Sampling())["pitch_chain"].draws["expected_runs"])
        low, high = np.quantile(values, [0.05, 0.95], axis=1)
        covered += list((low < chain.call_value) & (chain.call_value < high))
        assert values.mean(axis=1).min() > 0
    record_property("coverage", float(np.mean(covered)))
    assert 0.85 < np.mean(covered) < 0.95


@pytest.mark.slow
def test_spencers_widened_intervals_cover_what_endless_games_would_give(record_property):
    rng = np.random.default_rng(200)
    chain, keys = Chain(rng), ["state", "count", "tally_result", "is_take", "runs_to_end"]

    def draws_from(tallies):
        return sampler.sample([spencer.problem(tallies)], Sampling())["spencer"].draws

    seasons = [chain.tallies(2400, rng) for _ in range(40)]
    endless = pd.concat(seasons[8:]).groupby(keys, as_index=False)["pitches"].sum()
    truth = {name: values.mean(axis=1) for name, values in spencer.quantities(draws_from(endless)).items()}
    covered = defaultdict(list)
    for tallies in seasons[:8]:
        widenings = spencer.widenings(tallies, draws := draws_from(tallies)).groupby("quantity")["widening"]
        for name, values in spencer.quantities(draws).items():
            for kind, factors in (("", widenings.get_group(name).to_numpy()), (", as sampled", 1)):
                low, high = summaries.widened(values, factors)
                covered[name + kind] += list((low < truth[name]) & (truth[name] < high))
    shares = {name: float(np.mean(each)) for name, each in covered.items()}
    record_property("coverage", shares)
    assert shares["take_expected_runs, as sampled"] < 0.8
    for name in ("take_expected_runs", "called_ball_change", "called_strike_change", "outcome_expected_runs"):
        assert 0.85 < shares[name] < 0.95, name


def test_under_200_games_the_shipped_posterior_is_used():
    rng = np.random.default_rng(2)
    shipped = posterior.fit(Chain(rng).tallies(199, rng), Sampling())
    table, *_ = summaries.posterior_tables(shipped.draws, shipped.widenings)
    assert table["run_values_fit"][0] == "shipped: 2,418 games, 2024-03-28 to 2024-09-30"
    assert ((table["call_value_low"] > 0) & (table["call_value_low"] < table["call_value"])).all()
    # The league averaged 0.49 runs a half-inning in 2024.
    assert table["expected_runs"][0] == pytest.approx(0.49, abs=0.01)


@pytest.mark.parametrize(
    ("system", "cache", "remedy"),
    [("Darwin", "cache", "xcode-select"), ("Darwin", "my cache", "no space"), ("Linux", "cache", "disk")],
)
def test_a_failed_compile_names_its_likeliest_cause(monkeypatch, tmp_path, system, cache, remedy):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setenv("UMPIRE_CACHE", str(tmp_path / cache))
    assert remedy in toolchain.compile_remedy()


def test_ess_follows_the_theory_of_an_autoregressive_chain():
    noise = np.random.default_rng(3).normal(size=(40, 4, 2000))
    for rho in (0, 0.5, 0.8):
        chains = signal.lfilter([1], [1, -rho], noise)
        assert np.median(sampler.mixing(chains)[1]) == pytest.approx(8000 * (1 - rho) / (1 + rho), rel=0.07)


def test_r_hat_sees_a_chain_that_is_off_center_too_wide_or_drifting():
    good = np.random.default_rng(4).normal(size=(4, 1000))
    one = np.array([[1], [0], [0], [0]])
    found, _ = sampler.mixing(np.array([good, good + 0.5 * one, good * (1 + one), good + np.linspace(0, 1, 1000)]))
    assert found[0] < 1.003
    assert found[1:].min() > 1.02
