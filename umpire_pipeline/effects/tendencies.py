"""What to expect of each umpire: before each game, and in his next."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball import intervals
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.effects import drift
from umpire_pipeline.effects.design import HAND_EDGES
from umpire_pipeline.effects.evidence import SIZE, TERMS
from umpire_pipeline.effects.readings import name_of
from umpire_pipeline.effects.tables import COUNT_GROUPS

# The league's last games say how many strikes an inch is worth.
_RECENT_GAMES = 500


class Forecasts(NamedTuple):
    game_forecasts: pd.DataFrame
    umpire_outlooks: pd.DataFrame
    tendency_drift: pd.DataFrame


def forecasts(evidence: pd.DataFrame, games: pd.DataFrame, season: int) -> Forecasts:
    """`evidence` is of the season and all earlier ones, and `games` are those of the season that have an umpire."""
    if evidence.empty or games.empty:
        return Forecasts(*[pd.DataFrame()] * len(Forecasts._fields))
    evidence = evidence.sort_values(["game_date", "game_pk"], ignore_index=True)
    everyone = pd.Index(np.union1d(evidence["umpire_id"], games["umpire_id"]))
    who, whose_game = (everyone.get_indexer(each["umpire_id"]) for each in (evidence, games))
    observed, precision = np.stack(list(evidence["observed"])), np.stack(list(evidence["precision"]))
    # An umpire seldom has the plate twice in a day, but a suspended game is filed under its first date.
    turn = evidence.groupby(["game_date", "umpire_id"]).cumcount().to_numpy()
    to_learn, to_forecast = (each.groupby(pd.to_datetime(each["game_date"])).indices for each in (evidence, games))
    tendencies, strikes, learned = drift.Tendencies(len(everyone)), np.full(len(games), np.nan), 0
    for day in map(pd.Timestamp, sorted({*to_learn, *to_forecast})):
        if day in to_forecast and learned:
            umpires = whose_game[to_forecast[day]]
            per_inch = evidence["strikes_per_inch"].to_numpy()[:learned][-_RECENT_GAMES:].mean()
            size = tendencies.expect(umpires, day).mean[:, SIZE]
            strikes[to_forecast[day]] = np.where(tendencies.games[umpires] > 0, size * per_inch, np.nan)
        today = to_learn.get(day, np.empty(0, dtype=int))
        for rows in (today[turn[today] == each] for each in np.unique(turn[today])):
            tendencies.learn(who[rows], day, observed[rows], precision[rows])
        learned += len(today)

    working, worked = np.unique(who[evidence["season"] == season], return_counts=True)
    expected = tendencies.expect(working, pd.Timestamp(max(to_learn)) + pd.Timedelta(days=1))
    # Against the season's umpires, as much as each has worked.
    league = worked @ expected.mean / max(worked.sum(), 1)
    outlooks = {
        "umpire_id": everyone[working],
        "mean": (expected.mean - league).round(6).tolist(),
        "variance": expected.variance.round(8).tolist(),
    }
    return Forecasts(
        games[["game_pk"]].assign(forecast_extra_strikes=strikes.round(3)),
        pd.DataFrame(outlooks),
        tendencies.settings(),
    )


def tables(outlooks: pd.DataFrame, readings: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The rows of `umpire_tendencies`, `umpire_count_tendencies` and `umpire_extras`."""
    if outlooks.empty:
        return outlooks, outlooks, outlooks
    umpires, means, variances = (
        outlooks[["umpire_id"]],
        np.stack(list(outlooks["mean"])),
        np.stack(list(outlooks["variance"])),
    )
    at_league, league_variances, gradients = (
        dict(zip(readings["reading"], readings[name], strict=True))
        for name in ("at_league", "league_variance", "gradient")
    )

    def read(column: str, *where: str) -> dict[str, Floats]:
        """Against the league. NaN where the season's calls give no such reading."""
        gradient = np.array(gradients.get(name_of(column, *where), np.full(len(TERMS), np.nan)))
        return intervals.normal(
            column,
            means @ gradient,
            np.sqrt(variances @ gradient**2 + league_variances.get(name_of(column, *where), 0)),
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
