"""Whole games played pitch by pitch from the chain's moves, by the rules as written and with none of its algebra."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.situations import CELLS
from umpire_pipeline.run_values import posterior
from umpire_pipeline.run_values.parameters import Sampling

MOVES = posterior.fit(pd.DataFrame({"games": [0]}), Sampling())[2]
OVER, RUNNER_ON_SECOND = len(CELLS), CELLS.index(("-2-", 0, 0, 0))


@dataclass
class Games:
    """Many games at once. Odd halves are tops."""

    half: np.ndarray
    cell: np.ndarray
    home_lead: np.ndarray
    has_runner: bool

    @classmethod
    def from_situation(cls, games, inning, inning_topbot, cell, home_lead, has_runner=True):
        half = 2 * inning - (inning_topbot == "Top")
        return cls(*(np.full(games, each) for each in (half, CELLS.index(cell), home_lead)), has_runner)

    def pitches(self, rng):
        """For each pitch, before it is played: the unfinished games, and whether it is a called ball or strike."""
        moves = MOVES.sort_values("cell")
        cumulative = moves["chance"].cumsum().to_numpy()
        as_ball, as_strike = (
            (moves[f"chance_as_called_{call}"] / moves["chance"]).to_numpy() for call in ("ball", "strike")
        )
        next_cell, runs = moves["next_cell"].to_numpy(), moves["runs_on_move"].to_numpy()
        live = np.arange(len(self.half))
        while len(live):
            # Each cell's chances sum to one, so its moves lie between its number and the next.
            move = np.searchsorted(cumulative, self.cell[live] + rng.uniform(1e-9, 1 - 1e-9, len(live)))
            kind = rng.random(len(live))
            yield live, kind < as_ball[move], kind > 1 - as_strike[move]
            half = self.half[live]
            self.home_lead[live] += np.where(half % 2, -runs[move], runs[move])
            lead, is_over = self.home_lead[live], next_cell[move] == OVER
            self.half[live] += is_over
            first_cell = np.where(self.has_runner & (self.half[live] > 18), RUNNER_ON_SECOND, 0)
            self.cell[live] = np.where(is_over, first_cell, next_cell[move])
            home_wins = (self.half[live] >= 18) & (lead > 0)
            visitors_win = is_over & (half >= 18) & (half % 2 == 0) & (lead < 0)
            live = live[~(home_wins | visitors_win)]
