"""How a game went, call by call."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from umpire_pipeline.report import words
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.report.drawing.charts import Chart, Dot, Point, Ticks, round_ticks
from umpire_pipeline.report.teams import team_of

_FAVOR = "running_favor_after_challenges"


@dataclass(frozen=True)
class Timeline:
    game: Game
    innings_start_at: Sequence[tuple[int, int]]
    last_call: int

    def win_probability(self, chances: Sequence[Point]) -> Markup:
        """`chances` are the home team's before each call."""
        home, away = self.game.card["home_final_score"], self.game.card["away_final_score"]
        result = [(self.last_call + 1, float(home > away))] if None not in (home, away) and home != away else []
        ticks = [(quarter / 4, f"{50 + 25 * abs(quarter - 2)}%") for quarter in range(5)]
        description = "Each team's chance of winning through the game, with the missed calls"
        return self._draw(description, "chance", ticks, [*chances, *result], "home_win_probability", even_at=0.5)

    def favor(self) -> Markup:
        misses, card = self.game.misses, self.game.card
        edges = [0, *(miss["call_number"] for miss in misses), self.last_call + 1]
        levels = [0, *(miss[_FAVOR] for miss in misses)]
        margins = [0, *(miss[f"{_FAVOR}_high"] - miss[_FAVOR] for miss in misses)]
        margins.append(card["home_favor_after_challenges_high"] - card["home_favor_after_challenges"])

        def steps(side: int) -> list[Point]:
            """Between misses the favor stays level, while doubt about the other calls widens its interval."""
            return [
                (edges[place + end], level + side * margins[place + end])
                for place, level in enumerate(levels)
                for end in (0, 1)
            ]

        band = steps(-1) + steps(1)[::-1]
        ticks = round_ticks([level for _, level in band], 0.6, lambda value: words.fixed(abs(value), 1))
        description = "Favor through the game, with its 90% interval"
        return self._draw(description, "runs", ticks, steps(0), _FAVOR, even_at=0, band=band)

    def _draw(
        self,
        description: str,
        unit: str,
        ticks: Ticks,
        line: Sequence[Point],
        misses_at: str,
        even_at: float,
        band: Sequence[Point] = (),
    ) -> Markup:
        game, end = self.game, self.last_call + 1
        home, away = team_of(game.card, is_home=True)[:8], team_of(game.card, is_home=False)[:8]
        every = 1 + len(self.innings_start_at) // 13
        return Chart(
            description,
            "Inning",
            f"\N{LEFTWARDS ARROW} {away}   {unit}   {home} \N{RIGHTWARDS ARROW}",
            x_ticks=[(first, str(inning)) for inning, first in self.innings_start_at][::every],
            y_ticks=ticks,
            x_limits=(0, end),
            line=line,
            guide=[(0, even_at), (end, even_at)],
            band=band,
            dots=[
                Dot(
                    miss["call_number"],
                    miss[misses_at],
                    f"{words.inning(miss)}: {', '.join(game.stakes(miss))}",
                    miss=miss,
                )
                for miss in game.misses
            ],
        ).draw()
