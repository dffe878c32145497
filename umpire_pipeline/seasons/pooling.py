"""Partial pooling: noisy figures are drawn toward the league's, by as much as luck could explain."""

import numpy as np
import pandas as pd

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats

DRAWS = 4000
MIN_GAMES_TO_RANK = 10
# Likeliest spreads before any data, between umpires' skills and between overturn rates.
SKILL_SPREAD, OVERTURN_SPREAD = 0.005, 0.03
# The same between the rates at which players challenge, as a share of the average player's.
CHALLENGING_SPREAD = 0.15
# One call's variance in accuracy above expected, which counts as this many games' evidence.
CALL_VARIANCE, CALL_VARIANCE_GAMES = 0.045, 10


def pooled_draws(observed: Floats, variance: Floats, likeliest_spread: float) -> Floats:
    """Posterior draws of each true value, with the shape (draws, values)."""
    return _values_and_league(observed, variance, likeliest_spread)[0]


def _values_and_league(observed: Floats, variance: Floats, likeliest_spread: float) -> tuple[Floats, Floats]:
    """Posterior draws of the true values and of their league's mean, under a normal hierarchy.

    The spread between true values is integrated over, not fitted: its best fit on little data can be zero.
    Its prior is a gamma of shape 2, and the league's mean has a flat one.
    """
    rng = np.random.default_rng(1845)
    spreads = np.linspace(0, 12 * likeliest_spread, 601)[1:, None]
    precision = 1 / (variance + spreads**2)
    total = precision.sum(axis=1, keepdims=True)
    league = (precision * observed).sum(axis=1, keepdims=True) / total
    fit = (np.log(precision) - precision * (observed - league) ** 2).sum(axis=1, keepdims=True) - np.log(total)
    log_posterior = (fit / 2 + np.log(spreads) - spreads / likeliest_spread).ravel()
    cumulative = np.exp(log_posterior - log_posterior.max()).cumsum()
    # Evenly spaced quantiles and mirrored noise take the Monte Carlo error out of the means.
    chosen = np.searchsorted(cumulative, (np.arange(DRAWS // 2) + 0.5) / (DRAWS // 2) * cumulative[-1])
    trust = spreads[chosen] ** 2 * precision[chosen]
    center = trust * observed + (1 - trust) * league[chosen]
    league_error = rng.standard_normal((len(chosen), 1)) / np.sqrt(total[chosen])
    noise = (1 - trust) * league_error + np.sqrt(trust * variance) * rng.standard_normal(trust.shape)
    leagues = np.concatenate([league[chosen] + league_error, league[chosen] - league_error])
    return np.concatenate([center + noise, center - noise]), leagues


def _with_interval(name: str, draws: Floats, index: pd.Index) -> pd.DataFrame:
    low, high = np.quantile(draws, intervals.ENDS, axis=0)
    return pd.DataFrame({name: draws.mean(axis=0), f"{name}_low": low, f"{name}_high": high}, index)


def observed_skill(games: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each umpire's accuracy above expected over these games, and the variance that luck gives it."""
    umpire, calls, above = games["umpire_id"], games["called_pitches"], games["accuracy_above_expected"]
    total_calls = calls.groupby(umpire).sum()
    observed = (calls * above).groupby(umpire).sum() / total_calls
    # Games are the unit: their scatter around each umpire's own mean includes good and bad nights.
    scatter = (calls * (above - umpire.map(observed)) ** 2).sum()
    call_variance = (scatter + CALL_VARIANCE * CALL_VARIANCE_GAMES) / (len(games) - len(observed) + CALL_VARIANCE_GAMES)
    return observed, call_variance / total_calls


def skill_draws(games: pd.DataFrame) -> tuple[pd.Index, Floats]:
    """Against the league of these games, whose own level is no umpire's doing."""
    observed, variance = observed_skill(games)
    values, league = _values_and_league(observed.to_numpy(), variance.to_numpy(), SKILL_SPREAD)
    # The league's level is uncertain too, so a few umpires alone get wide intervals.
    draws = values - league
    calls = games.groupby("umpire_id")["called_pitches"].sum().to_numpy(dtype=float)
    return observed.index, draws - draws.mean(axis=0) @ calls / calls.sum()


def skill(games: pd.DataFrame) -> pd.DataFrame:
    """Each umpire's skill and rank, from rows of `umpire_id`, `called_pitches` and `accuracy_above_expected`."""
    if games.empty:
        return pd.DataFrame(columns=["umpire_id"], dtype=int)
    umpires, draws = skill_draws(games)
    skills = _with_interval("skill", draws, umpires)

    is_ranked = (games.groupby("umpire_id").size() >= MIN_GAMES_TO_RANK).to_numpy()
    rank = skills["skill"][is_ranked].rank(ascending=False, method="first")
    rank_draws = (-draws[:, is_ranked]).argsort(axis=1).argsort(axis=1) + 1
    low, high = np.sort(rank_draws, axis=0)[[DRAWS // 20, -1 - DRAWS // 20]]
    return skills.assign(
        skill_rank=rank,
        skill_rank_low=np.minimum(rank, low),
        skill_rank_high=np.maximum(rank, high),
        skill_percentile=(skills["skill"].rank() - 0.5) / len(skills),
    ).reset_index()


def skill_before_each_month(games: pd.DataFrame) -> pd.DataFrame:
    """Rows of `month`, `umpire_id` and `skill`, each from the season's earlier months alone."""
    rows = []
    for month in np.unique(games["month"])[1:]:
        umpires, draws = skill_draws(games[games["month"] < month])
        rows += [(month, *each) for each in zip(umpires, draws.mean(axis=0).round(9), strict=True)]
    return pd.DataFrame(rows, columns=["month", "umpire_id", "skill"]).astype(
        {"month": int, "umpire_id": int, "skill": float}
    )


def with_pooled_overturn_rate(totals: pd.DataFrame) -> pd.DataFrame:
    """Add the pooled rate and its interval to rows of `challenges` and `overturned_calls`; NULL without challenges."""
    name, tried = "pooled_overturn_rate", totals[totals["challenges"] > 0]
    if tried.empty:
        return totals.assign(**dict.fromkeys([name, f"{name}_low", f"{name}_high"], np.nan))
    challenges, overturned = tried["challenges"].to_numpy(), tried["overturned_calls"].to_numpy()
    league = (overturned.sum() + 1) / (challenges.sum() + 2)
    draws = pooled_draws(overturned / challenges, league * (1 - league) / challenges, OVERTURN_SPREAD)
    return totals.join(_with_interval(name, draws.clip(0, 1), tried.index))


def overturn_rate_above_expected(totals: pd.DataFrame) -> pd.DataFrame:
    """The pooled gap between `overturn_rate` and `expected_overturn_rate`, for the rows that have both."""
    name, tried = "pooled_overturn_rate_above_expected", totals.dropna(subset="expected_overturn_rate")
    if tried.empty:
        return pd.DataFrame(columns=[name, f"{name}_low", f"{name}_high"], dtype=float)
    gap, challenges = (
        (tried["overturn_rate"] - tried["expected_overturn_rate"]).to_numpy(),
        tried["challenges"].to_numpy(),
    )
    # About half of all challenges succeed, so each is as uncertain as a coin.
    return _with_interval(name, pooled_draws(gap, 0.25 / challenges, OVERTURN_SPREAD).clip(-1, 1), tried.index)


def surplus(name: str, above_expected: pd.Series, expected: pd.Series, variance: pd.Series) -> pd.DataFrame:
    """How far above expected each total would be without luck. What is pooled is its ratio to the expected total.

    Where nothing was expected, as for a player who never had a miss to challenge, there is nothing to be above.
    """
    known = (expected > 0) & (variance > 0)
    nothing = pd.DataFrame(dict.fromkeys([name, f"{name}_low", f"{name}_high"], expected.where(expected.isna(), 0.0)))
    if not known.any():
        return nothing
    scale = expected[known].to_numpy()
    ratios = pooled_draws(
        above_expected[known].to_numpy() / scale, variance[known].to_numpy() / scale**2, CHALLENGING_SPREAD
    )
    return _with_interval(name, ratios.clip(min=-1) * scale, expected.index[known]).combine_first(nothing)
