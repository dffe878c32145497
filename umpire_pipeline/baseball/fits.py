"""Which games a model was fitted on, as the `..._fit` columns say it."""

from dataclasses import dataclass
from datetime import date
from typing import Self

_SHIPPED = "shipped: "


@dataclass(frozen=True)
class Fit:
    games: str
    is_shipped: bool = False

    @classmethod
    def on(cls, games: int, first: date, last: date) -> Self:
        return cls(f"{games:,} games, {first} to {last}")

    @classmethod
    def from_label(cls, label: str) -> Self:
        games = label.removeprefix(_SHIPPED)
        return cls(games, is_shipped=games != label)

    @property
    def label(self) -> str:
        return _SHIPPED + self.games if self.is_shipped else self.games
