"""How should we challenge? A club's season of ABS challenges, and the dugout card."""

import math
from collections.abc import Sequence

from umpire_pipeline.baseball import clubs, dugout, intervals
from umpire_pipeline.report import queries, words
from umpire_pipeline.report.answers.answer import (
    CALLS_SHOWN,
    Answer,
    Figure,
    Line,
    Section,
    list_of_misses,
    with_content,
)
from umpire_pipeline.report.words import Row
from umpire_pipeline.store.engine import Connection
from umpire_pipeline.wording import counted

_PLAYERS_SHOWN = 8
# Nobody is named for a smaller gap, in challenges.
_LEAST_GAP = 1.5


def dugout_card(league: Sequence[Row]) -> Section:
    """`league` has the season's rows of `team_challenges`."""
    sentences = [
        f"There are three reasons to be bold: {dugout.REASONS}.",
        "Challenge if you are at least this sure that the call was wrong, with two challenges left or with one.",
    ]
    by_card, by_rule, by_clubs = (
        sum(team[name] or 0 for team in league)
        for name in ("card_wins_recovered", "rule_wins_recovered", "wins_recovered")
    )
    games = counted(sum(team["games"] for team in league) // 2, "game")
    share_kept = by_rule and (
        f"Replayed on the league's {games}, typical players with this card recover {by_card / by_rule:.0%} of the "
        f"wins that the full break-even rule would. Clubs recovered {by_clubs / by_rule:.0%}."
    )
    lines = [Line(rule.when, "", [f"{rule.with_two:.0%}", f"{rule.with_one:.0%}"]) for rule in dugout.RULES]
    return Section("Dugout card", sentences, ["Two left", "One left"], lines, share_kept or "")


def load(connection: Connection, season: int, is_simulated: bool) -> dict[str, Answer]:
    """By team code, for those with a complete, graded ABS game in the regular season."""
    if not (league := sorted(queries.table(connection, "team_challenges", season), key=lambda team: team["team"])):
        return {}
    players = queries.grouped(queries.table(connection, "player_team_challenges", season), "team")
    passed_up = queries.grouped(queries.rows(connection, "passed_up", season=season, most=CALLS_SHOWN), "wronged_team")
    ran_out = {row["team"]: row for row in queries.rows(connection, "ran_out", season=season)}
    card = dugout_card(league)
    return {
        code: Answer(
            "How should we challenge?",
            clubs.full_name(code, season),
            f"{counted(team['games'], 'game')} of {season}",
            is_simulated,
            _finding(team, league),
            _figures(team, ran_out[code]),
            sections=with_content(
                card, _who_challenges(team, players[code]), list_of_misses("Best chances passed up", passed_up[code])
            ),
        )
        for team in league
        for code in [team["team"]]
    }


def _habit(row: Row) -> str:
    """Empty unless the challenges are further from those that the rule calls for than chance takes them."""
    gap = row["challenges"] - (by_rule := row["rule_challenges"] or 0)
    if row["rule_challenges"] is None or abs(gap) < max(intervals.Z * math.sqrt(by_rule), _LEAST_GAP):
        return ""
    return "too much" if gap > 0 else "too little"


def _finding(team: Row, league: Sequence[Row]) -> list[str]:
    name, made = words.team(team["team"], team["season"]), counted(team["challenges"], "time")
    if not team["rule_challenges"]:
        return [f"The {name} challenged {made}. Without runners and scores, what that was worth is not known."]
    left = round(team["rule_wins_recovered"], 2) - round(team["wins_recovered"], 2)
    priced = [each for each in league if each["rule_challenges"]]
    usual = sum(each["challenges"] for each in priced) / sum(each["rule_challenges"] for each in priced)
    return [
        f"The {name} left {words.wins(left)} wins on the table."
        if left > 0.005
        else f"The {name} left no wins on the table: they recovered {words.wins(-left)} more than the rule would.",
        f"They challenge {_habit(team) or 'about often enough'}: {made}, where the break-even rule would make "
        f"{team['rule_challenges']:.0f} challenges and a typical club {usual * team['rule_challenges']:.0f}.",
        "Wins also turn on the eye, and on luck.",
    ]


def _figures(team: Row, ran_out: Row) -> list[Figure]:
    typical = team["expected_overturn_rate"]
    figures = [
        Figure(
            "Challenges won",
            f"{team['overturned_calls']} of {team['challenges']}",
            "" if typical is None else f"typical players would win {typical * team['challenges']:.0f}",
        ),
        Figure(
            "Wins recovered",
            words.wins(team["wins_recovered"]),
            f"the rule would get {words.wins(team['rule_wins_recovered'])}",
        ),
        Figure(
            "Ran out",
            f"{ran_out['games']} of {counted(team['games'], 'game')}",
            f"{ran_out['before_the_ninth']} before the ninth",
        ),
        Figure("Misses with none left", words.fixed(ran_out["misses"]), f"worth {words.wins(ran_out['wins'])} wins"),
    ]
    return figures if team["rule_wins_recovered"] is not None else [figures[0], figures[2]]


def _who_challenges(team: Row, everyone: list[Row]) -> Section:
    players = sorted(
        (each for each in everyone if each["rule_challenges"] is not None),
        key=lambda each: (-max(each["challenges"], each["rule_challenges"]), each["role"], each["player_id"]),
    )

    def name(player: Row) -> str:
        return words.person(player["player_name"], player["player_id"], player["role"])

    def extra_overturns(player: Row) -> float:
        typical = player["expected_overturn_rate"]
        return 0 if typical is None else player["overturned_calls"] - typical * player["challenges"]

    by_eye = sorted(players, key=extra_overturns)
    sentences = [
        f"{how} record: {name(each)}, right on {each['overturned_calls']} of {each['challenges']}."
        for how, extreme, sign in (("Best", by_eye[-1:], 1), ("Worst", by_eye[:1], -1))
        for each in extreme
        if sign * extra_overturns(each) >= 1
    ]
    if unnamed := team["challenges"] - sum(each["challenges"] for each in everyone):
        sentences.append(f"No player is credited with {counted(unnamed, 'challenge')}.")
    shown = [
        each
        for place, each in enumerate(players)
        if _habit(each) or (place < _PLAYERS_SHOWN and max(each["challenges"], each["rule_challenges"]) >= 1)
    ]
    lines = [
        Line(
            name(each),
            ", ".join(filter(None, (each["role"], _habit(each) and f"challenges {_habit(each)}"))),
            [words.fixed(each[column]) for column in ("challenges", "rule_challenges", "overturned_calls")],
        )
        for each in shown
    ]
    return Section("Who challenges", sentences, ["Made", "By rule", "Won"], lines)
