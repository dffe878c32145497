"""The challenges of umpires, teams and players, each pooled with those of their own kind."""

import pandas as pd

from umpire_pipeline.seasons import pooling

ROLES = ("batter", "catcher", "pitcher")


def boards(totals: pd.DataFrame, players: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    def pooled(party: str) -> pd.DataFrame:
        rows = totals[totals["party"] == party]
        for what in ("challenges", "overturns", "wins"):
            rows = rows.join(
                pooling.surplus(
                    f"pooled_{what}_above_expected",
                    *(rows[name] for name in (f"{what}_above_expected", f"expected_{what}", f"{what}_variance")),
                )
            )
        return rows

    by_player = pd.concat(map(pooled, ROLES)).rename(columns={"party": "role", "id": "player_id"})
    return (
        pooling.with_pooled_overturn_rate(pooled("umpire")).rename(columns={"id": "umpire_id"}),
        pooling.with_pooled_overturn_rate(pooled("team")),
        by_player.merge(players, on="player_id", how="left"),
    )
