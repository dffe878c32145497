"""The challenges of umpires, teams and players, each pooled with those of their own kind."""

import numpy as np
import pandas as pd

from umpire_pipeline.seasons import challenge_eyes, pooling

ROLES = ("batter", "catcher", "pitcher")
# Each pooled total, and what it is pooled as a ratio to. Expected net wins can be zero or less, so they cannot serve.
_SCALES = {
    "challenges": "expected_challenges",
    "overturns": "expected_overturns",
    "wins": "expected_wins",
    "net_wins": "expected_stakes",
}
_OF_THE_WHOLE_SEASON = "^(readiness|expected_overturn_rate|pooled_overturn_rate_above_expected)"


def boards(
    totals: pd.DataFrame, by_team: pd.DataFrame, chances: pd.DataFrame, players: pd.DataFrame
) -> tuple[pd.DataFrame, ...]:
    """The rows of umpires, of teams, of players, and of players by team."""
    who = totals["team"].where(totals["party"] == "team", totals["id"].astype("Int64").astype(str))
    rates = challenge_eyes.expected_overturn_rates(chances)
    totals = totals.assign(expected_overturn_rate=rates.reindex([totals["party"], who]).to_numpy())
    umpires, teams, batters, catchers, pitchers = (
        _pooled(totals[totals["party"] == party]) for party in ("umpire", "team", *ROLES)
    )
    # A pitcher answers only for the few calls that he took on, which are too few to pool.
    pitchers = pitchers.assign(**dict.fromkeys(pitchers.filter(like="pooled_net_wins"), np.nan))
    whole = pd.concat([_with_habits(batters), _with_habits(catchers), pitchers])
    stints = _with_their_part(by_team[by_team["party"].isin(ROLES)].dropna(subset="team"), whole)
    return (
        pooling.with_pooled_overturn_rate(umpires).rename(columns={"id": "umpire_id"}),
        pooling.with_pooled_overturn_rate(_with_habits(teams)),
        *(
            rows.rename(columns={"party": "role", "id": "player_id"}).merge(players, on="player_id", how="left")
            for rows in (whole, stints)
        ),
    )


def _pooled(rows: pd.DataFrame) -> pd.DataFrame:
    for what, scale in _SCALES.items():
        figures = (rows[name] for name in (f"{what}_above_expected", scale, f"{what}_variance"))
        rows = rows.join(pooling.surplus(f"pooled_{what}_above_expected", *figures))
    return rows


def _with_habits(rows: pd.DataFrame) -> pd.DataFrame:
    """Add how ready each is to challenge, and how often he is right for one so ready."""
    expected = rows["expected_challenges"].where(rows["expected_challenges"] > 0)
    readiness = {
        f"readiness{end}": (1 + rows[f"pooled_challenges_above_expected{end}"] / expected).clip(lower=0)
        for end in ("", "_low", "_high")
    }
    return rows.assign(**readiness).join(pooling.overturn_rate_above_expected(rows))


def _with_their_part(stints: pd.DataFrame, whole: pd.DataFrame) -> pd.DataFrame:
    """A player's pooled totals are a ratio to what was expected, so his teams divide them as they do that."""
    own = stints[["party", "id"]].merge(whole, how="left").set_axis(stints.index)
    for what, scale in _SCALES.items():
        part = (stints[scale] / own[scale]).mask(stints[scale] == 0, 0)
        stints = stints.join(own.filter(like=f"pooled_{what}").mul(part, axis=0))
    return stints.join(own.filter(regex=_OF_THE_WHOLE_SEASON))
