"""What static/plots.js needs, besides the calls, to chart how a game went."""

from itertools import pairwise

from umpire_pipeline.report import words
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.report.drawing.charts import round_ticks
from umpire_pipeline.report.site.pages.packing import pack
from umpire_pipeline.report.teams import team_of
from umpire_pipeline.report.words import Row

_FAVOR = "running_favor_after_challenges"


def timeline(game: Game) -> Row:
    home, away = game.card["home_final_score"], game.card["away_final_score"]
    return {
        "teams": [team_of(game.card, is_home)[:8] for is_home in (False, True)],
        "result": int(home > away) if None not in (home, away) and home != away else None,
        "favor": None if game.card["home_favor"] is None else _favor(game),
    }


def _favor(game: Game) -> Row:
    """The home team's favor at the start and after each miss, and its interval's margin then and at the end."""
    levels = [0, *(miss[_FAVOR] for miss in game.misses)]
    margins = [0, *(miss[f"{_FAVOR}_high"] - miss[_FAVOR] for miss in game.misses)]
    margins.append(game.card["home_favor_after_challenges_high"] - game.card["home_favor_after_challenges"])
    widest = [max(pair) for pair in pairwise(margins)]
    reached = [level + side * margin for level, margin in zip(levels, widest, strict=True) for side in (-1, 1)]
    ticks = round_ticks(reached, 0.6, lambda value: words.fixed(abs(value), 1))
    return {
        "levels": pack(map(_thousandths, levels)),
        "margins": pack(map(_thousandths, margins)),
        "ticks": [(_thousandths(value), label) for value, label in ticks],
    }


def _thousandths(runs: float) -> int:
    return round(1000 * runs)
