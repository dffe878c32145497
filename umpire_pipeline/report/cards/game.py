"""One game as its card tells it, read from the published tables."""

import re
from dataclasses import dataclass
from functools import cached_property

import duckdb

from umpire_pipeline.baseball.rules import (
    DOUBTFUL_BEYOND_IN,
    GRADED_GAME_TYPES,
    NOT_ENDED,
    PARK_CLEARLY_OFF_IN,
    season_zone_rule,
)
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import queries, teams, words
from umpire_pipeline.report.cards import ranks
from umpire_pipeline.report.words import Row
from umpire_pipeline.wording import counted


@dataclass(frozen=True)
class Measure:
    label: str
    value: str
    detail: str
    percentile: float | None
    """The share of its peers that were worse, counting half of the ties."""

    @property
    def standing(self) -> str:
        return "" if self.percentile is None else f"{words.percentile(self.percentile)} percentile"


@dataclass(frozen=True)
class Game:
    card: Row
    notable_calls: list[Row]
    """The misses and the challenged calls, in order."""
    peers: ranks.Peers

    @cached_property
    def misses(self) -> list[Row]:
        return [call for call in self.notable_calls if call["is_incorrect"]]

    @cached_property
    def challenges(self) -> list[Row]:
        return [call for call in self.notable_calls if call["challenger"] and call["is_called_strike"] is not None]

    @cached_property
    def worst_misses(self) -> list[Row]:
        """The three that mattered most: those that stood first, then by wins, by runs or by size, as far as known."""
        return sorted(
            (miss for miss in self.misses if not miss["is_lob"]),
            key=lambda miss: (
                bool(miss["is_overturned"]),
                -(miss["call_value_wins"] or 0),
                -(miss["call_value"] or 0),
                -abs(miss["edge_distance_in"]),
            ),
        )[:3]

    @property
    def is_graded(self) -> bool:
        return self.card["accuracy"] is not None

    @property
    def is_in_progress(self) -> bool:
        return bool(self.card["incomplete_reason"] == NOT_ENDED)

    @property
    def why_unfit_to_post(self) -> str | None:
        thin = "too few of its calls were tracked" if self.card["is_thinly_tracked"] else None
        return self.card["no_grade_reason"] or self.card["incomplete_reason"] or thin

    @property
    def umpire(self) -> str:
        return teams.umpire_of(self.card)

    @property
    def matchup(self) -> str:
        return teams.score_line(self.card)

    @property
    def circumstances(self) -> str:
        """Empty for an ordinary game that is over."""
        kind = "" if self.card["game_type"] == "R" else GRADED_GAME_TYPES[self.card["game_type"]]
        so_far = f"in progress, {words.ordinal(self.card['innings'])} inning" if self.is_in_progress else ""
        return ", ".join(filter(None, (kind, teams.which_game(self.card), so_far)))

    @property
    def occasion(self) -> str:
        return ", ".join(filter(None, (words.long_date(self.card["game_date"]), self.circumstances)))

    @property
    def file_stem(self) -> str:
        # Team codes come from users' files, so only their letters go into a file's name.
        away, home = (re.sub("[^A-Za-z0-9]", "", teams.team_of(self.card, is_home))[:8] for is_home in (False, True))
        return f"{self.card['game_date']}-{away}-at-{home}-{self.card['game_pk']}"

    def moment(self, call: Row) -> str:
        return f"{words.inning(call)}, {teams.situation_at(call)}"

    def worth(self, miss: Row) -> str:
        stakes = teams.stakes(miss)
        if miss["is_overturned"]:
            return stakes and f"At stake: {stakes}"
        return ": ".join(filter(None, (f"For the {teams.gainer_of(miss)}", stakes)))

    def ruling(self, call: Row) -> str:
        team = teams.loser_of(call)
        called, ruled = (
            "strike" if call["is_called_strike"] else "ball",
            "overturned" if call["is_overturned"] else "upheld",
        )
        return f"{words.inning(call)}, {call['balls']}-{call['strikes']}: {team} challenged a {called}, {ruled}"

    @cached_property
    def measures(self) -> list[Measure]:
        card = self.card

        def measure(label: str, column: str, value: str, detail: str) -> Measure:
            return Measure(label, value, detail, self.peers.percentile(card, column))

        def right_of(label: str, column: str, calls: int | None) -> Measure:
            detail = "" if card[column] is None else f"{round(card[column] * calls)} of {calls} right"
            return measure(label, column, words.percent(card[column]), detail)

        expected = f"expected {words.percent(card['expected_accuracy'])}" if self.is_graded else ""
        in_own_zone = "" if card["consistency"] is None else "fit the zone as called"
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
        return teams.favor_of(self.card)

    @cached_property
    def favor_details(self) -> list[str]:
        card = self.card
        if (runs := card["home_favor_after_challenges"]) is None:
            return [f"No run values: {card['no_run_values_reason']}."]
        said = []
        if all(miss["is_overturned"] for miss in self.misses):
            said.append("No miss stood." if self.misses else "No call was missed.")
        elif (wins := card["home_favor_wins"]) and round(100 * wins):
            if self.favor != "Even" and runs * wins > 0:
                said.append(f"That gave them {words.of_win_probability(abs(wins))}.")
            else:
                said.append(f"In win probability, which weighs the moment: {teams.favor_in_wins(card)}.")
        if doubt := teams.doubt_of_favor(card):
            said.append(f"Given tracking error, it is {doubt} that the {teams.nickname_of(card, runs > 0)} gained.")
        if card["overturned_calls"]:
            said.append(f"Before challenges: {teams.favor_as_called(card).replace('Even', 'even')}.")
        return said

    @property
    def park_reading(self) -> str:
        """Empty unless the park was known, before the game, to be clearly off."""
        ways = [
            f"{abs(offset):.1f} in. {ends[offset > 0]}"
            for axis, ends in (("x", ("to the catcher's left", "to the catcher's right")), ("z", ("low", "high")))
            if (offset := self.card[f"known_offset_{axis}_in"]) is not None
            and max(self.card[f"known_offset_{axis}_in_low"], -self.card[f"known_offset_{axis}_in_high"])
            > PARK_CLEARLY_OFF_IN
        ]
        if not ways:
            return ""
        return (
            f"This park's tracking was reading about {' and '.join(ways)}, so some misses may be its doing. "
            "Expected accuracy allows for that."
        )

    @property
    def challenge_summary(self) -> str:
        if self.card["challenges"] is None:
            return ""
        if not self.card["challenges"]:
            return "none"
        return f"{self.card['overturned_calls']} of {self.card['challenges']} overturned"

    @cached_property
    def caveats(self) -> list[str]:
        """Whatever is missing."""
        card, lobs = self.card, sum(bool(miss["is_lob"]) for miss in self.misses)
        doubtful = sum(map(teams.is_doubtful, self.misses))
        why_untracked = f": {card['untracked_reason']}" if card["untracked_reason"] and self.is_graded else ""
        said = (
            (not self.is_graded, f"Not graded: {card['no_grade_reason']}."),
            (
                self.is_in_progress,
                f"The game has not ended: these are its calls into the {words.ordinal(card['innings'])} inning.",
            ),
            (not (card["is_complete"] or self.is_in_progress), f"Partial game: {card['incomplete_reason']}."),
            (
                card["no_win_values_reason"] != card["no_run_values_reason"],
                f"No win probability: {card['no_win_values_reason']}.",
            ),
            (
                doubtful,
                f"{counted(doubtful, 'miss')} by {DOUBTFUL_BEYOND_IN:g} in. or more may be bad data.",
            ),
            (self.park_reading, self.park_reading),
            (card["umpire_id"] is None, "The plate umpire is not known."),
            (card["plate_changed_hands"], "Another umpire took over the plate during the game."),
            (
                card["has_provisional_zones"],
                "Provisional: these are MLB's first estimates of the zones, so some verdicts will change.",
            ),
            (card["mended_reason"], f"The file was corrected: {card['mended_reason']}."),
            (
                card["untracked_calls"],
                f"{counted(card['untracked_calls'], 'untracked call')} not graded{why_untracked}.",
            ),
            (card["suspect_calls"], f"{counted(card['suspect_calls'], 'call')} set aside as badly tracked."),
            (card["set_aside_calls"], f"{counted(card['set_aside_calls'], 'call')} left out for faults in the file."),
            (card["is_thinly_tracked"] and self.is_graded, "Too few calls were tracked to compare it with others."),
            (lobs, f"{counted(lobs, 'miss')} on pitches under 60 mph not ranked."),
        )
        return [sentence for applies, sentence in said if applies]

    @property
    def footer(self) -> str:
        source = "MLB's game feed" if self.card["pitch_source"] == "feed" else "MLB Statcast"
        said = ["Catcher's view."]
        if self.card["zone_rule"] != season_zone_rule(self.card["season"]):
            said.append("This game had no ABS.")
        if any(measure.standing for measure in self.measures):
            said.append(f"Ranked among {self.peers.season}'s games.")
        return " ".join(said if self.card["is_simulated"] else [*said, f"Data: {source}."])

    @property
    def alt_text(self) -> str:
        sentences = [words.SIMULATED] if self.card["is_simulated"] else []
        umpire = "an unknown umpire" if self.card["umpire_id"] is None else self.umpire
        sentences.append(f"Umpire scorecard for {umpire}: {self.matchup}, {self.occasion}.")
        if self.is_graded:
            sentences += [f"{measure.label}: {measure.value}." for measure in self.measures]
            sentences.append(f"A chart of the strike zone shows {counted(len(self.misses), 'missed call')}.")
            sentences += [f"Favor: {self.favor}.", *self.favor_details]
        sentences += [f"Worst miss: {self.moment(miss)}, {teams.story(miss)}." for miss in self.worst_misses[:1]]
        if self.challenge_summary:
            sentences.append(f"Challenges: {self.challenge_summary}.")
        return " ".join(sentences + self.caveats)


def load(connection: duckdb.DuckDBPyConnection, season: int, game_pks: list[int]) -> list[Game]:
    notable = queries.grouped(queries.rows(connection, "notable_calls", season=season, game_pks=game_pks), "game_pk")
    peers = ranks.of_season(connection, season)
    return [
        Game(card, notable[card["game_pk"]], peers[card["zone_rule"]])
        for card in queries.rows(connection, "cards", season=season, game_pks=game_pks)
    ]


def load_one(connection: duckdb.DuckDBPyConnection, game_pk: int) -> Game:
    found = connection.sql(f"select season, no_grade_reason from games where game_pk = {game_pk:d}").fetchall()
    if not found:
        raise UmpireError(f"Game {game_pk} is not published. `umpire games` finds those that are.")
    season, no_grade_reason = found[0]
    if not (loaded := load(connection, season, [game_pk])):
        raise UmpireError(f"Game {game_pk} has no card: {queries.printable(no_grade_reason)}.")
    return loaded[0]
