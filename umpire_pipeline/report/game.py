"""One game as its card tells it, read from the published tables."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import duckdb

from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import GRADED_GAME_TYPES
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import words
from umpire_pipeline.report.queries import rows
from umpire_pipeline.report.words import Row
from umpire_pipeline.wording import counted


@dataclass(frozen=True)
class Measure:
    label: str
    value: str
    detail: str
    percentile: float | None
    """The share of the season's games that were worse, counting half of the ties."""

    @property
    def standing(self) -> str:
        return "" if self.percentile is None else f"{words.percentile(self.percentile)} percentile"


@dataclass(frozen=True)
class Game:
    card: Row
    notable_calls: list[Row]
    """The misses and the challenged calls, in order."""

    @cached_property
    def misses(self) -> list[Row]:
        return [call for call in self.notable_calls if call["is_incorrect"]]

    @cached_property
    def challenges(self) -> list[Row]:
        return [call for call in self.notable_calls if call["challenger"] and call["is_called_strike"] is not None]

    @cached_property
    def worst_misses(self) -> list[Row]:
        """The three costliest; without run values, the three largest."""
        return sorted(
            (miss for miss in self.misses if not miss["is_lob"]),
            key=lambda miss: (-(miss["call_value"] or 0), -abs(miss["edge_distance_in"])),
        )[:3]

    @property
    def is_graded(self) -> bool:
        return self.card["accuracy"] is not None

    @property
    def umpire(self) -> str:
        return umpire_of(self.card)

    @property
    def matchup(self) -> str:
        return matchup_of(self.card)

    @property
    def occasion(self) -> str:
        kind = "" if self.card["game_type"] == "R" else f", {GRADED_GAME_TYPES[self.card['game_type']]}"
        return words.long_date(self.card["game_date"]) + kind

    def gainer(self, call: Row) -> str:
        return gainer_of(self.card, call)

    def ruling(self, call: Row) -> str:
        team = team_of(self.card, is_home=(call["challenger"] == "batting") == (call["inning_topbot"] == "Bot"))
        called, ruled = (
            "strike" if call["is_called_strike"] else "ball",
            "overturned" if call["is_overturned"] else "upheld",
        )
        return f"{words.inning(call)}, {call['balls']}-{call['strikes']}: {team} challenged a {called}, {ruled}"

    @cached_property
    def measures(self) -> list[Measure]:
        card = self.card

        def measure(label: str, column: str, value: str, detail: str) -> Measure:
            return Measure(label, value, detail, card[f"{column}_percentile"])

        def right_of(label: str, column: str, calls: int | None) -> Measure:
            detail = "" if card[column] is None else f"{round(card[column] * calls)} of {calls} right"
            return measure(label, column, words.percent(card[column]), detail)

        expected = f"points; expected {words.percent(card['expected_accuracy'])}" if self.is_graded else ""
        in_own_zone = "" if card["consistency"] is None else "fit the game's own zone"
        return [
            right_of("Accuracy", "accuracy", card["called_pitches"]),
            measure(
                "Above expected", "accuracy_above_expected", words.points(card["accuracy_above_expected"]), expected
            ),
            right_of("Called balls", "called_ball_accuracy", card["called_balls"]),
            right_of("Called strikes", "called_strike_accuracy", card["called_strikes"]),
            measure("Consistency", "consistency", words.percent(card["consistency"]), in_own_zone),
        ]

    @property
    def favor(self) -> str:
        return favor_of(self.card)

    @property
    def favor_detail(self) -> str:
        card = self.card
        if card["home_favor"] is None:
            return f"no run values: {card['no_run_values_reason']}"
        if not self.misses:
            return "no missed calls"
        low, high = sorted(
            card[end] * (-1 if card["home_favor"] < 0 else 1) for end in ("home_favor_low", "home_favor_high")
        )
        interval = f"{words.signed(low, 2)} to {words.signed(high, 2)}"
        return f"90% interval from prices alone {interval}; {words.runs(card['total_run_impact'])} runs moved in all"

    @property
    def challenge_summary(self) -> str:
        if self.card["challenges"] is None:
            return ""
        if not self.card["challenges"]:
            return "No call was challenged"
        summary = f"{self.card['overturned_calls']} of {self.card['challenges']} overturned"
        if self.card["home_favor_after_challenges"] is None:
            return summary
        return f"{summary}; favor left standing: {favor_of(self.card, 'home_favor_after_challenges')}"

    @cached_property
    def caveats(self) -> list[str]:
        """Whatever is missing."""
        card, lobs = self.card, sum(bool(miss["is_lob"]) for miss in self.misses)
        said = (
            (not self.is_graded, f"Not graded: {card['no_grade_reason']}."),
            (not card["is_complete"], f"Partial game: {card['incomplete_reason']}."),
            (card["umpire_id"] is None, "The plate umpire is not known."),
            (card["plate_changed_hands"], "Another umpire took over the plate during the game."),
            (card["untracked_calls"], f"{counted(card['untracked_calls'], 'untracked call')} not graded."),
            (card["suspect_calls"], f"{counted(card['suspect_calls'], 'call')} set aside as badly tracked."),
            (lobs, f"{counted(lobs, 'miss')} on pitches under 60 mph not ranked."),
            (
                Fit.from_label(card["expected_accuracy_fit"] or "").is_shipped,
                "Expected accuracy uses the shipped model.",
            ),
            (Fit.from_label(card["run_values_fit"] or "").is_shipped, "Runs use the shipped values."),
        )
        return [sentence for applies, sentence in said if applies]

    @property
    def provenance(self) -> list[str]:
        card, said = self.card, [f"Zone rule: {words.ZONE_RULES[self.card['zone_rule']]}."]
        if self.is_graded and card["zone_rule"] != "abs":
            said.append(f"Without the tolerance, accuracy is {words.percent(card['accuracy_no_tolerance'])}.")
        fits = (("Run values", card["run_values_fit"]), ("Expected accuracy", card["expected_accuracy_fit"]))
        return said + [f"{name} from {words.fit(fit)}." for name, fit in fits if fit]

    @property
    def alt_text(self) -> str:
        sentences = [words.SIMULATED] if self.card["is_simulated"] else []
        sentences.append(f"Umpire scorecard for {self.umpire}: {self.matchup}, {self.occasion}.")
        if self.is_graded:
            sentences += [f"{measure.label}: {measure.value}." for measure in self.measures]
            sentences.append(f"A chart of the strike zone shows {counted(len(self.misses), 'missed call')}.")
            sentences.append(f"Favor: {self.favor}.")
        sentences += [
            f"Worst miss: {words.inning(miss)}, {words.situation(miss)}, {words.mistake(miss)}."
            for miss in self.worst_misses[:1]
        ]
        if self.challenge_summary:
            sentences.append(f"Challenges: {self.challenge_summary}.")
        return " ".join(sentences + self.caveats)


def umpire_of(card: Row) -> str:
    return words.person(card["umpire_name"], card["umpire_id"], "umpire").replace("unknown umpire", "Umpire not known")


def team_of(card: Row, is_home: bool) -> str:
    return str((card["home_team"] or "Home") if is_home else (card["away_team"] or "Visitors"))


def gainer_of(card: Row, call: Row) -> str:
    """The team that the umpire's call helped."""
    return team_of(card, is_home=call["is_called_strike"] == (call["inning_topbot"] == "Top"))


def matchup_of(card: Row) -> str:
    away, home = team_of(card, is_home=False), team_of(card, is_home=True)
    if card["home_final_score"] is None or card["away_final_score"] is None:
        return f"{away} at {home}"
    return f"{away} {card['away_final_score']} at {home} {card['home_final_score']}"


def favor_of(card: Row, column: str = "home_favor") -> str:
    if (favor := card[column]) is None:
        return "Not known"
    return f"+{abs(favor):.2f} runs for {team_of(card, is_home=favor > 0)}" if round(favor, 2) else "Even"


def load(connection: duckdb.DuckDBPyConnection, season: int, game_pks: list[int]) -> list[Game]:
    notable = defaultdict(list)
    for call in rows(connection, "notable_calls", season=season, game_pks=game_pks):
        notable[call["game_pk"]].append(call)
    return [
        Game(card, notable[card["game_pk"]]) for card in rows(connection, "cards", season=season, game_pks=game_pks)
    ]


def load_one(connection: duckdb.DuckDBPyConnection, game_pk: int) -> Game:
    found = connection.sql(f"select season, no_grade_reason from games where game_pk = {game_pk:d}").fetchall()
    if not found:
        raise UmpireError(f"Game {game_pk} is not published. `umpire status` shows what is.")
    season, no_grade_reason = found[0]
    if not (loaded := load(connection, season, [game_pk])):
        raise UmpireError(f"Game {game_pk} has no card: {no_grade_reason}.")
    return loaded[0]


def load_day(connection: duckdb.DuckDBPyConnection, day: date, team: str | None = None) -> list[Game]:
    played = connection.sql(f"select game_pk, home_team, away_team from game_scorecards where game_date = '{day}'")
    game_pks = [game_pk for game_pk, *teams in played.fetchall() if team is None or team.upper() in teams]
    if not game_pks:
        whose = f" of {team.upper()}" if team else ""
        raise UmpireError(f"No game{whose} is published for {day}. `umpire status` shows each season's last date.")
    return load(connection, day.year, game_pks)
