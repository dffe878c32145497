"""A half-inning as a Markov chain, for working backward from the end of a game.

A situation is a cell of `CELLS` and the batting team's lead. Values are arrays of the shape (cells, leads, ...).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import scipy

from umpire_pipeline.baseball.situations import (
    CELLS,
    COUNTS,
    EXTRA_INNING,
    LARGEST_LEAD,
    after_call,
    state_index,
)
from umpire_pipeline.baseball.zone import Floats

LEADS = np.arange(-LARGEST_LEAD, LARGEST_LEAD + 1)


@dataclass(frozen=True)
class Half:
    inning: int
    """`EXTRA_INNING` stands for every extra one."""
    is_top: bool
    has_automatic_runner: bool = False

    @property
    def first_cell(self) -> int:
        return state_index("-2-", 0) * len(COUNTS) if self.has_automatic_runner else 0

    @property
    def home_leads(self) -> np.ndarray:
        return -LEADS if self.is_top else LEADS

    def rows(self, **values: Floats) -> pd.DataFrame:
        """A row for each situation that a game can be in."""
        cells = {
            name: column.to_numpy().repeat(len(LEADS))
            for name, column in pd.DataFrame(CELLS, columns=["bases", "outs", "balls", "strikes"]).items()
        }
        home_lead = np.tile(self.home_leads, len(CELLS))
        rows = pd.DataFrame(cells | {"home_lead": home_lead} | {name: each.ravel() for name, each in values.items()})
        rows = rows.assign(
            inning=self.inning,
            inning_topbot="Top" if self.is_top else "Bot",
            has_automatic_runner=self.has_automatic_runner,
        )
        home_has_won = 2 * self.inning - self.is_top >= 2 * EXTRA_INNING - 2
        return rows[home_lead <= 0] if home_has_won else rows


def _lead_after(runs: np.ndarray) -> np.ndarray:
    """For each number of runs and each lead, the new lead's place in `LEADS`."""
    return np.minimum(np.arange(len(LEADS)) + runs[:, None], len(LEADS) - 1)


AFTER_CALL = {is_strike: np.transpose([after_call(cell, is_strike) for cell in CELLS]) for is_strike in (False, True)}


def once_called(values: Floats, at_end: Floats, is_strike: bool) -> Floats:
    """The value that each situation has once its pitch is called so. `at_end` is by the lead after three outs."""
    cells, runs = AFTER_CALL[is_strike]
    return np.concatenate([values, at_end[None]])[cells[:, None], _lead_after(runs)]


@dataclass(frozen=True)
class Chain:
    going_on: "scipy.sparse.linalg.SuperLU"
    """The identity less the chances of the moves that do not end the half-inning, factorized."""
    ending: "scipy.sparse.csr_array"

    @classmethod
    def of(cls, moves: pd.DataFrame) -> Self:
        """From the rows of `pitch_moves`."""
        cell, next_cell, runs = (moves[name].to_numpy() for name in ("cell", "next_cell", "runs_on_move"))
        # The stored chances are rounded.
        chance = (moves["chance"] / moves.groupby("cell")["chance"].transform("sum")).to_numpy()
        start = cell[:, None] * len(LEADS) + np.arange(len(LEADS))
        end = next_cell[:, None] * len(LEADS) + _lead_after(runs)
        size = len(CELLS) * len(LEADS)
        matrix = scipy.sparse.csc_array(
            (chance.repeat(len(LEADS)), (start.ravel(), end.ravel())), shape=(size, size + len(LEADS))
        )
        going_on = scipy.sparse.eye_array(size, format="csc") - matrix[:, :size]
        return cls(scipy.sparse.linalg.splu(going_on), matrix[:, size:].tocsr())

    def expected(self, at_end: Floats, on_the_way: Floats | float = 0.0) -> Floats:
        """From each situation, the expected value at the end plus all that is gained at each pitch until then."""
        shape = (len(CELLS), *at_end.shape)
        gains = (self.ending @ at_end.reshape(len(LEADS), -1)).reshape(shape) + on_the_way
        return self.going_on.solve(gains.reshape(len(CELLS) * len(LEADS), -1)).reshape(shape)
