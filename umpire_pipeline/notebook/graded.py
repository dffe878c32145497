"""What `grade` returns."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.grading.results import Results
from umpire_pipeline.report.cards import caption, game, pictures
from umpire_pipeline.store import engine
from umpire_pipeline.wording import counted


@dataclass(frozen=True, repr=False)
class Card:
    """A game's scorecard. A notebook shows it as a picture."""

    _game: game.Game

    @property
    def alt_text(self) -> str:
        return self._game.alt_text

    @property
    def caption(self) -> str:
        """Ready to post, in at most 300 characters."""
        return caption.of(self._game)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write it as a .png or .svg file."""
        return pictures.write(pictures.draw(self._game), Path(path).expanduser())

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return pictures.png(self._game), {
            "width": pictures.PNG_WIDTH // 2,
            "alt": self.alt_text,
        }

    def __repr__(self) -> str:
        return self.alt_text


@dataclass(frozen=True, repr=False, eq=False)
class Graded:
    """Each frame has the columns of the database's table that its docstring names."""

    _results: Results

    def _frame(self, name: str) -> pd.DataFrame:
        with engine.connect() as connection:
            return connection.from_arrow(self._results.tables[name]).df()

    @cached_property
    def calls(self) -> pd.DataFrame:
        """`called_pitches`."""
        return self._frame("called_pitches")

    @cached_property
    def scorecards(self) -> pd.DataFrame:
        """`game_scorecards`."""
        return self._frame("game_scorecards")

    @cached_property
    def consistency(self) -> pd.DataFrame:
        """`game_consistency`."""
        return self._frame("game_consistency")

    @cached_property
    def set_aside(self) -> pd.DataFrame:
        """`set_aside_pitches`."""
        return self._frame("set_aside_pitches")

    def card(self, game_pk: int | str) -> Card:
        if not any(game_pk in (each, str(each)) for each in self._results.tables["games"]["game_pk"].to_pylist()):
            raise UmpireError(f"Game {game_pk} is not among these pitches. `scorecards.game_pk` has those that are.")
        return Card(self._results.card(int(game_pk)))

    def __repr__(self) -> str:
        games, calls = (len(self._results.tables[name]) for name in ("game_scorecards", "called_pitches"))
        return f"<Graded: {counted(games, 'scorecard')}, {counted(calls, 'call')}>"
