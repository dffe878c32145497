"""A card's percentiles. It is ranked among the games behind its fits, so a new day moves no earlier card."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from umpire_pipeline.baseball.rules import MIN_GAMES_TO_FIT
from umpire_pipeline.report import queries
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection

SHIPPED = Path(__file__).with_name("shipped_quantiles.json")
MEASURES = ("accuracy", "accuracy_above_expected", "called_ball_accuracy", "called_strike_accuracy", "consistency")
_SHIPPED_QUANTILES = 200


@dataclass(frozen=True)
class Peers:
    """Complete, well-tracked regular-season games under one zone rule."""

    season: int
    games: int
    figures: dict[str, list[float]]
    """For each measure, their values or evenly spaced quantiles of them, in order."""

    def percentile(self, card: Row, measure: str) -> float | None:
        """The share of them that were worse, counting half of the ties."""
        value, others = card[measure], self.figures[measure]
        if value is None or not others or not card["is_complete"] or card["is_thinly_tracked"]:
            return None
        return round((bisect_left(others, value) + bisect_right(others, value)) / 2 / len(others), 2)


def of_season(connection: Connection, season: int) -> dict[str, Peers]:
    """By zone rule. Where the season's fits have too few games, those that ship in the package stand in."""
    return _shipped() | _published(connection, season, with_latest_month=False)


def _published(connection: Connection, season: int, with_latest_month: bool) -> dict[str, Peers]:
    return {
        row["zone_rule"]: Peers(season, row["games"], {measure: row[measure] or [] for measure in MEASURES})
        for row in queries.rows(connection, "peers", season=season, with_latest_month=with_latest_month)
        if row["games"] >= MIN_GAMES_TO_FIT
    }


@cache
def _shipped() -> dict[str, Peers]:
    return {rule: Peers(**peers) for rule, peers in json.loads(SHIPPED.read_bytes()).items()}


def save_as_shipped(connection: Connection, seasons: list[int], file: Path) -> None:
    middles = [(place + 0.5) / _SHIPPED_QUANTILES for place in range(_SHIPPED_QUANTILES)]
    shipped = {}
    for season in seasons:
        for rule, peers in _published(connection, season, with_latest_month=True).items():
            quantiles = {
                name: [every[int(share * len(every))] for share in middles] for name, every in peers.figures.items()
            }
            shipped[rule] = asdict(peers) | {"figures": quantiles}
    file.write_text(json.dumps(shipped) + "\n", encoding="utf-8")
