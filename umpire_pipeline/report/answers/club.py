"""Are we getting squeezed? What the missed calls did to a club. static/club.js says the same of chosen dates."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from umpire_pipeline.baseball import clubs, intervals
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.baseball.rules import EVEN_UNDER_RUNS
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.answers.answer import CALLS_SHOWN, Answer, Figure, Panel, list_of_misses, with_content
from umpire_pipeline.report.drawing import zone_maps
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection
from umpire_pipeline.wording import counted

_PRICED_SHARE = 0.9
_BEYOND_CHANCE = "Chance does that less than one time in ten; catchers' framing can."


@dataclass(frozen=True)
class Totals:
    """Of the misses that stood."""

    games: list[Row]
    """Rows of `club_games.sql`, turned to the club's side."""

    def of(self, column: str) -> float | None:
        known = [game[column] for game in self.games if game[column] is not None]
        return round(sum(known), 9) if known else None

    def misses(self, way: str) -> int:
        return sum(game[f"misses_{way}"] for game in self.games)

    def net(self, in_runs: bool) -> float | None:
        return self.of("runs") if in_runs else self.misses("for") - self.misses("against")

    def by_chance(self, in_runs: bool) -> float:
        """How far from zero the net goes, nine times in ten, if each miss is a coin toss."""
        squares = self.of("squared_runs") if in_runs else self.misses("for") + self.misses("against")
        return intervals.Z * math.sqrt(squares or 0)


def _sides(games: list[Row]) -> dict[str, list[Row]]:
    sides = defaultdict(list)
    for game in (game for game in games if game["home_team"] and game["away_team"]):
        turned = {name: game[name] and -game[name] for name in ("runs", "wins")}
        turned |= {"misses_for": game["misses_against"], "misses_against": game["misses_for"]}
        sides[clubs.club_of(game["home_team"])].append(game | {"team": game["home_team"], "is_home": True})
        sides[clubs.club_of(game["away_team"])].append(game | turned | {"team": game["away_team"], "is_home": False})
    return sides


def games(connection: Connection, dates: Dates) -> list[Row]:
    return queries.rows(connection, "club_games", first=dates.first, last=dates.last)


def load(connection: Connection, its_games: list[Row], only: Collection[str] | None = None) -> dict[str, Answer]:
    """From some of `games`. By `clubs.club_of`, for those with a complete, graded one."""
    stored = _sides(its_games)
    league = {
        club: Totals(its) for club, sides in stored.items() if (its := [each for each in sides if each["is_counted"]])
    }
    wanted = [club for club in league if only is None or club in only]
    if not (game_pks := sorted({game["game_pk"] for club in wanted for game in league[club].games})):
        return {}
    misses = queries.grouped(queries.rows(connection, "standing_misses", game_pks=game_pks), "game_pk")
    worst = queries.rows(connection, "worst_against", game_pks=game_pks, most=CALLS_SHOWN)
    return {
        club: _answer(
            league[club],
            league.values(),
            misses,
            [miss for miss in worst if miss["wronged_team"] and clubs.club_of(miss["wronged_team"]) == club],
            left_out=len(stored[club]) - len(league[club].games),
        )
        for club in wanted
    }


def _answer(
    own: Totals, league: Collection[Totals], misses: dict[int, list[Row]], worst: list[Row], left_out: int
) -> Answer:
    first, last = own.games[0], own.games[-1]
    finding, figures = _verdict(words.team(last["team"], last["season"]), own, league)
    notes = (
        (left_out, "left out as partial or not graded"),
        (sum(game["runs"] is None for game in own.games), "had no data on runners, and so no runs"),
        (
            sum(game["has_provisional_zones"] for game in own.games),
            "counted, but left off the worst calls until the zones are final",
        ),
    )
    return Answer(
        "Are we getting squeezed?",
        clubs.full_name(last["team"], last["season"]),
        f"{counted(len(own.games), 'game')} {words.date_span(first['game_date'], last['game_date'])}",
        last["is_simulated"],
        finding,
        figures,
        _panels(own.games, misses),
        zone_maps.MISSES_KEY,
        "Strikes hurt batters, and balls hurt pitchers. Catcher's view; overturned calls do not count.",
        with_content(
            list_of_misses(
                "Worst calls against them", worst[:CALLS_SHOWN], with_years=first["season"] != last["season"]
            )
        ),
        [f"{counted(how_many, 'game')} {what}." for how_many, what in notes if how_many],
    )


def _verdict(name: str, own: Totals, league: Collection[Totals]) -> tuple[list[str], list[Figure]]:
    """In runs, or in calls where too few games have them."""
    in_runs = sum(game["runs"] is not None for game in own.games) >= _PRICED_SHARE * len(own.games)
    net, chance = own.net(in_runs) or 0, own.by_chance(in_runs)
    others = [total for each in league if (total := each.net(in_runs)) is not None]
    rank = words.ordinal(1 + sum(other > net for other in others))
    size = f"{abs(net):.1f} runs" if in_runs else counted(int(abs(net)), "call")
    if abs(net) < EVEN_UNDER_RUNS:
        finding = [f"Missed calls evened out for the {name}."]
    else:
        finding = [f"Missed calls {'gave' if net > 0 else 'cost'} the {name} a net {size}."]
        if net * (own.net(in_runs=False) or 0) < 0:
            finding.append(f"The ones {'for' if net > 0 else 'against'} them were fewer, but bigger.")
        finding.append("Chance alone could do that." if abs(net) <= chance else _BEYOND_CHANCE)
    figures = [
        Figure("Misses", f"{own.misses('against'):,} against", f"{own.misses('for'):,} for"),
        Figure(
            "Net runs" if in_runs else "Net calls",
            words.signed(net, int(in_runs)),
            f"chance gives up to {chance:.{int(in_runs)}f} either way",
        ),
        Figure("Net wins", words.signed(own.of("wins") if in_runs else None, 2), "calls weighed by the moment"),
        Figure("Rank", f"{rank} of {len(others)}", "1st gained the most"),
    ]
    return finding, [each for each in figures if each.value != words.UNKNOWN]


def _panels(games: list[Row], misses: dict[int, list[Row]]) -> list[Panel]:
    sides = {
        who: {
            game["game_pk"]: [
                miss for miss in misses[game["game_pk"]] if (miss["is_home_batting"] == game["is_home"]) == is_batting
            ]
            for game in games
        }
        for who, is_batting in (("Batters", True), ("Pitchers", False))
    }
    pictures, panels = zone_maps.misses({f"{who}' missed calls": its for who, its in sides.items()}), []
    for (who, by_game), picture in zip(sides.items(), pictures, strict=True):
        helped = [miss["is_called_strike"] == (who == "Pitchers") for its in by_game.values() for miss in its]
        panels.append(Panel(picture, f"{who}: {len(helped) - sum(helped):,} against, {sum(helped):,} for"))
    return panels
