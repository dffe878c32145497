"""Each umpire's tendencies: this season's evidence on top of what his earlier seasons left."""

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.rules import CARRIED_OVER_A_YEAR
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects.design import HAND_EDGES, ZONE_TERMS
from umpire_pipeline.effects.readings import name_of
from umpire_pipeline.effects.tables import COUNT_GROUPS

_SQUARE = (len(ZONE_TERMS), len(ZONE_TERMS))


def career(evidence: pd.DataFrame, prior: Floats) -> tuple[Floats, Floats]:
    """The mean and covariance of one umpire's coefficients in his latest season, by a Kalman filter over his rows."""
    mean, covariance, last_season = np.zeros(len(prior)), prior, evidence["season"].min()
    for season in evidence.sort_values("season").itertuples():
        kept, last_season = CARRIED_OVER_A_YEAR ** (season.season - last_season), season.season
        precision = np.linalg.inv(kept**2 * covariance + (1 - kept**2) * prior)
        covariance = np.linalg.inv(precision + np.reshape(season.information, _SQUARE))
        mean = covariance @ (precision @ (kept * mean) + season.score)
    return mean, covariance


def tables(
    evidence: pd.DataFrame, prior: pd.DataFrame, readings: pd.DataFrame, season: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The rows of `umpire_tendencies`, `umpire_count_tendencies` and `umpire_extras`."""
    umpires = evidence.loc[evidence["season"] == season, ["umpire_id"]]
    if umpires.empty:
        return umpires, umpires, umpires
    careers, spread = evidence.groupby("umpire_id"), np.reshape(prior["covariance"][0], _SQUARE)
    means, covariances = zip(*(career(careers.get_group(each), spread) for each in umpires["umpire_id"]), strict=True)
    at_league, gradients = (
        dict(zip(readings["reading"], readings[name], strict=True)) for name in ("at_league", "gradient")
    )

    def read(column: str, *where: str) -> dict[str, Floats]:
        """Against the league. NaN where the season's calls give no such reading."""
        gradient = np.array(gradients.get(name_of(column, *where), np.full(len(ZONE_TERMS), np.nan)))
        return intervals.normal(
            column, np.array(means) @ gradient, np.sqrt(np.array(covariances) @ gradient @ gradient)
        )

    def share(column: str, *where: str) -> dict[str, Floats]:
        league = at_league.get(name_of(column, *where), np.nan)
        log_odds = {name: league + change for name, change in read(column, *where).items()} | {
            f"league_{column}": league
        }
        return {name: scipy.special.expit(each) for name, each in log_odds.items()}

    edges = [
        umpires.assign(
            stand=stand,
            edge=edge,
            **read("shift_in", stand, edge),
            **share("wrong_strike_share", stand, edge),
            **share("wrong_ball_share", stand, edge),
        )
        for stand, edge in HAND_EDGES
    ]
    counts = [
        umpires.assign(
            count_group=group, league_shift_in=at_league[name_of("shift_in", group)], **read("shift_in", group)
        )
        for group in COUNT_GROUPS
    ]
    extras = umpires
    for what in ("strikes", "walks", "strikeouts", "runs"):
        extras = extras.assign(**read(f"extra_{what}_per_game"))
    return pd.concat(edges).round(5), pd.concat(counts).round(5), extras.round(5)
