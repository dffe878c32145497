"""The model of the call, and the tables that follow from it alone."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects import design, laplace, readings
from umpire_pipeline.effects.design import Effect
from umpire_pipeline.effects.laplace import Estimate

# The last bits of BLAS vary with the number of cores.
_DECIMALS = 5


class CallModel(NamedTuple):
    diagnostics: pd.DataFrame
    spreads: pd.DataFrame
    framing: pd.DataFrame
    park_offsets: pd.DataFrame
    umpire_evidence: pd.DataFrame
    umpire_prior: pd.DataFrame
    umpire_readings: pd.DataFrame


def fit(calls: pd.DataFrame, moves: pd.DataFrame) -> CallModel:
    """From the close calls and the rows of `pitch_moves`."""
    if calls.empty:
        return CallModel(*[pd.DataFrame()] * len(CallModel._fields))
    effects, network = design.effects(calls), calls["network_log_odds"].to_numpy()
    outcomes = calls["is_called_strike"].to_numpy(dtype=bool)
    fitted = laplace.fit(effects, network, outcomes, only_allowed_for=2)
    found = fitted.estimates
    # The network's slopes are blurred by all these effects, and an inch is worth more without them.
    inch = 1 + found["league"].mean[0, design.SHARPNESS]
    diagnostics = {
        "close_calls": len(calls),
        "coefficients": sum(each.mean.size for each in found.values()),
        "last_step": fitted.last_step,
        "network_log_loss": laplace.log_loss(network, outcomes) / len(calls),
        "model_log_loss": laplace.log_loss(fitted.log_odds, outcomes) / len(calls),
    }
    spreads = [
        (party, pattern, len(each.mean), spread if pattern == "sharpness" else spread / inch)
        for party, each in found.items()
        for pattern, spread in each.spreads.items()
        if len(each.mean)
    ]
    without_umpire = fitted.log_odds - effects["umpire"].matrix @ found["umpire"].mean.ravel()
    return CallModel(
        pd.DataFrame([diagnostics]).round(_DECIMALS),
        pd.DataFrame(spreads, columns=["party", "pattern", "members", "spread"]).round(_DECIMALS),
        _framing(calls, effects["catcher"], found["catcher"], fitted.log_odds).round(_DECIMALS),
        _park_offsets(calls, effects["park"], found["park"], inch).round(_DECIMALS),
        _evidence(effects["umpire"], found["umpire"]),
        pd.DataFrame({"covariance": [found["umpire"].prior_covariance.round(2 * _DECIMALS).ravel().tolist()]}),
        readings.of_season(calls, effects["league"].matrix, without_umpire, inch, moves),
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
    by_stint = scipy.sparse.csr_array(
        (worth, (stints.ngroup(), np.flatnonzero(is_priced))), (stints.ngroups, len(calls))
    )
    # By stint, catcher and edge. Each stint has one catcher.
    runs_an_inch = (by_stint @ effect.matrix).toarray().reshape(-1, *found.mean.shape)
    average_catcher = runs_an_inch.sum(axis=0) / runs_an_inch.sum(axis=(0, 1))
    reading = (runs_an_inch - runs_an_inch.sum(axis=1, keepdims=True) * average_catcher).reshape(stints.ngroups, -1)
    sd = np.sqrt((reading @ found.covariance * reading).sum(axis=1).clip(min=0))
    return pd.DataFrame(
        intervals.normal("framing_runs", reading @ found.mean.ravel(), sd), stints.size().index
    ).reset_index()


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


def _evidence(effect: Effect, found: Estimate) -> pd.DataFrame:
    """Each umpire's posterior with the prior divided out, so that his earlier seasons can take its place."""
    everyone, terms = np.arange(len(effect.members)), effect.terms
    covariances = found.covariance.reshape(len(everyone), terms, len(everyone), terms)[everyone, :, everyone]
    precisions = np.linalg.inv(covariances)
    information = precisions - np.linalg.inv(found.prior_covariance)
    return pd.DataFrame(
        {
            "umpire_id": effect.members,
            "information": information.reshape(-1, terms**2).round(_DECIMALS).tolist(),
            "score": np.einsum("uij,uj->ui", precisions, found.mean).round(_DECIMALS).tolist(),
        }
    )
