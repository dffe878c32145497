"""The challenges of umpires, teams and players, each pooled with those of their own kind."""

import pandas as pd

from umpire_pipeline.seasons import pooling

ROLES = ("batter", "catcher", "pitcher")
_POOLED = ("challenges", "overturns", "wins")


def boards(totals: pd.DataFrame, by_team: pd.DataFrame, players: pd.DataFrame) -> tuple[pd.DataFrame, ...]:
    """The rows of umpires, of teams, of players, and of players by team."""
    umpires, teams, *roles = (_pooled(totals[totals["party"] == party]) for party in ("umpire", "team", *ROLES))
    whole = pd.concat(roles)
    stints = _with_their_part(by_team[by_team["party"].isin(ROLES)].dropna(subset="team"), whole)
    return (
        pooling.with_pooled_overturn_rate(umpires).rename(columns={"id": "umpire_id"}),
        pooling.with_pooled_overturn_rate(teams),
        *(
            rows.rename(columns={"party": "role", "id": "player_id"}).merge(players, on="player_id", how="left")
            for rows in (whole, stints)
        ),
    )


def _pooled(rows: pd.DataFrame) -> pd.DataFrame:
    for what in _POOLED:
        figures = (rows[name] for name in (f"{what}_above_expected", f"expected_{what}", f"{what}_variance"))
        rows = rows.join(pooling.surplus(f"pooled_{what}_above_expected", *figures))
    return rows


def _with_their_part(stints: pd.DataFrame, whole: pd.DataFrame) -> pd.DataFrame:
    """A player's pooled figures are a ratio to what was expected, so his teams divide them as they do that."""
    own = stints[["party", "id"]].merge(whole, how="left").set_axis(stints.index)
    for what in _POOLED:
        part = (stints[f"expected_{what}"] / own[f"expected_{what}"]).mask(stints[f"expected_{what}"] == 0, 0)
        stints = stints.join(own.filter(like=f"pooled_{what}").mul(part, axis=0))
    return stints
