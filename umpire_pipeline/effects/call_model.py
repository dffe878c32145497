"""The model of the call, and the tables that follow from it alone."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects import design, laplace
from umpire_pipeline.effects.design import Effect
from umpire_pipeline.effects.laplace import Estimate

# The last bits of BLAS vary with the number of cores.
_DECIMALS = 5


class CallModel(NamedTuple):
    diagnostics: pd.DataFrame
    framing: pd.DataFrame
    park_offsets: pd.DataFrame


def spreads(calls: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `effect_spreads` and of `fitted_spreads`."""
    if calls.empty:
        return pd.DataFrame(), pd.DataFrame()
    parties = laplace.estimate_spreads(
        design.effects(calls), calls["network_log_odds"].to_numpy(), calls["is_called_strike"].to_numpy(dtype=bool)
    )
    rows = [
        (name, pattern, len(party.mean), spread)
        for name, party in parties.items()
        for pattern, spread in party.spreads.items()
        if len(party.mean)
    ]
    fitted = pd.DataFrame(rows, columns=["party", "pattern", "members", "spread"]).round(_DECIMALS)
    in_inches = fitted["spread"].where(
        fitted["pattern"] == "sharpness", fitted["spread"] / _inch(parties["league"].mean)
    )
    return fitted.assign(spread=in_inches.round(_DECIMALS)), fitted


def _inch(league: Floats) -> float:
    """The network's slopes are blurred by all these effects, and an inch is worth more without them."""
    return float(1 + league[0, design.SHARPNESS])


def fit(calls: pd.DataFrame, spreads: pd.DataFrame) -> CallModel:
    """From the close calls and the rows of `fitted_spreads`."""
    if calls.empty:
        return CallModel(*[pd.DataFrame()] * len(CallModel._fields))
    effects, network = design.effects(calls), calls["network_log_odds"].to_numpy()
    outcomes = calls["is_called_strike"].to_numpy(dtype=bool)
    known = {(row.party, row.pattern): row.spread for row in spreads.itertuples()}
    fitted = laplace.fit(effects, known, network, outcomes, only_allowed_for=list(effects).index("catcher"))
    found = fitted.estimates
    inch = _inch(found["league"].mean)
    diagnostics = {
        "close_calls": len(calls),
        "coefficients": sum(each.mean.size for each in found.values()),
        "last_step": fitted.last_step,
        "network_log_loss": laplace.log_loss(network, outcomes) / len(calls),
        "model_log_loss": laplace.log_loss(fitted.log_odds, outcomes) / len(calls),
    }
    return CallModel(
        pd.DataFrame([diagnostics]).round(_DECIMALS),
        _framing(calls, effects["catcher"], found["catcher"], fitted.log_odds).round(_DECIMALS),
        _park_offsets(calls, effects["park"], found["park"], inch).round(_DECIMALS),
    )


def _framing(calls: pd.DataFrame, effect: Effect, found: Estimate, log_odds: Floats) -> pd.DataFrame:
    """Each catcher's strikes above those that the average catcher would get on his calls, priced."""
    is_priced = (calls["catcher"].notna() & calls["call_value"].notna()).to_numpy()
    if not is_priced.any():
        return pd.DataFrame()
    halfway = scipy.special.expit(log_odds - effect.matrix @ found.mean.ravel() / 2)
    worth = (halfway * (1 - halfway) * calls["call_value"]).to_numpy(dtype=float)[is_priced]
    stints = (
        calls[is_priced]
        .assign(player_id=calls["catcher"], stint=calls["fielding_team"].fillna(""))
        .groupby(["player_id", "stint"])
    )

    def runs(name: str, worth: Floats) -> dict[str, Floats]:
        by_stint = scipy.sparse.csr_array(
            (worth, (stints.ngroup(), np.flatnonzero(is_priced))), (stints.ngroups, len(calls))
        )
        # By stint, catcher and edge. Each stint has one catcher.
        runs_an_inch = (by_stint @ effect.matrix).toarray().reshape(-1, *found.mean.shape)
        average_catcher = runs_an_inch.sum(axis=0) / runs_an_inch.sum(axis=(0, 1))
        reading = (runs_an_inch - runs_an_inch.sum(axis=1, keepdims=True) * average_catcher).reshape(stints.ngroups, -1)
        sd = np.sqrt((reading @ found.covariance * reading).sum(axis=1).clip(min=0))
        return intervals.normal(name, reading @ found.mean.ravel(), sd)

    name = "framing_runs_after_challenges"
    standing = (
        runs(name, worth * _share_that_stands(calls[is_priced]))
        if calls["is_abs_rule"].any()
        else intervals.normal(name, np.nan, np.nan)
    )
    return pd.DataFrame(runs("framing_runs", worth) | standing, stints.size().index).reset_index()


def _share_that_stands(calls: pd.DataFrame) -> Floats:
    """A strike that a catcher steals can be overturned, and so could the ball that he saves from being called.

    Either way, what he gains is the share, by value, of such misses that the league's challenges leave standing.
    """
    inches = np.floor(calls["edge_distance_in"].clip(-3, 2.5))
    missed = calls["call_value"] * (
        calls["is_abs_rule"] & (calls["is_called_strike"] == (calls["edge_distance_in"] > 0))
    )
    undone, at_stake = (each.groupby(inches).transform("sum") for each in (missed * calls["is_undone"], missed))
    return (1 - calls["is_abs_rule"] * (undone / at_stake).fillna(0)).to_numpy(dtype=float)


def _park_offsets(calls: pd.DataFrame, effect: Effect, found: Estimate, inch: float) -> pd.DataFrame:
    games = calls.drop_duplicates("game_pk").dropna(subset=["park", "home_team"])
    hosted = games.groupby(["home_team", "month", "park"])["game_pk"].transform("size")
    rows = (
        games.assign(hosted=hosted).sort_values(["hosted", "park"]).drop_duplicates(["home_team", "month"], keep="last")
    )
    months = np.unique(calls["month"])
    place = effect.members.get_indexer(rows["park"]) * effect.terms + np.searchsorted(months, rows["month"])
    mean, sd = found.mean.ravel() / inch, np.sqrt(np.diagonal(found.covariance)) / inch
    return rows[["home_team", "month", "venue_id", "venue_name"]].assign(
        **intervals.normal("offset_x_in", mean[place], sd[place]),
        **intervals.normal("offset_z_in", mean[place + len(months)], sd[place + len(months)]),
    )
