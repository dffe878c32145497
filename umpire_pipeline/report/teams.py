"""Whom a game's figures and calls concern, in words. A call's row also names its game's teams."""

from umpire_pipeline.baseball.rules import DOUBTFUL_BEYOND_IN, EVEN_UNDER_RUNS
from umpire_pipeline.report import words
from umpire_pipeline.report.words import Row


def umpire_of(card: Row) -> str:
    return (
        "Umpire not known"
        if card["umpire_id"] is None
        else words.person(card["umpire_name"], card["umpire_id"], "umpire")
    )


def team_of(card: Row, is_home: bool) -> str:
    return str((card["home_team"] or "Home") if is_home else (card["away_team"] or "Visitors"))


def nickname_of(card: Row, is_home: bool) -> str:
    return words.team(team_of(card, is_home), card["season"])


def matchup_of(card: Row) -> str:
    """By the teams' codes, for a narrow column."""
    away, home = team_of(card, is_home=False), team_of(card, is_home=True)
    if card["home_final_score"] is None or card["away_final_score"] is None:
        return f"{away} at {home}"
    return f"{away} {card['away_final_score']} at {home} {card['home_final_score']}"


def score_line(card: Row) -> str:
    """The winner first."""
    away, home = nickname_of(card, is_home=False), nickname_of(card, is_home=True)
    if card["home_final_score"] is None or card["away_final_score"] is None:
        return f"{away} at {home}"
    sides = sorted(((card["away_final_score"], away), (card["home_final_score"], home)), reverse=True)
    return ", ".join(f"{name} {runs}" for runs, name in sides)


def which_game(card: Row) -> str:
    """Empty for the day's only game. Ids do not run in the order played, so only the schedule can give that."""
    if card["game_number"]:
        return f"doubleheader game {card['game_number']}"
    return f"doubleheader, game id {card['game_pk']}" if card["is_in_doubleheader"] else ""


def opponent(card: Row, is_home: bool) -> str:
    """From one team's side."""
    return f"{'vs.' if is_home else 'at'} {nickname_of(card, not is_home)}"


def _gain(card: Row, column: str) -> str:
    if (favor := card[column]) is None:
        return "Not known"
    return "Even" if abs(favor) < EVEN_UNDER_RUNS else f"{nickname_of(card, is_home=favor > 0)} +{abs(favor):.1f} runs"


def favor_of(card: Row) -> str:
    """Of the misses that stood."""
    return _gain(card, "home_favor_after_challenges")


def favor_as_called(card: Row) -> str:
    return _gain(card, "home_favor")


def favor_in_wins(card: Row) -> str:
    if (favor := card["home_favor_wins"]) is None:
        return "Not known"
    return f"{nickname_of(card, is_home=favor > 0)} +{words.in_points(abs(favor))}" if round(100 * favor) else "Even"


def doubt_of_favor(card: Row) -> str:
    """Empty where the favor is even, or all but certain."""
    favor, for_home = card["home_favor_after_challenges"], card["home_favor_probability"]
    if favor is None or abs(favor) < EVEN_UNDER_RUNS or (chance := for_home if favor > 0 else 1 - for_home) >= 0.995:
        return ""
    return f"{words.percent(chance, 0)} likely"


def helped_home(call: Row) -> bool:
    return bool(call["is_called_strike"] == (call["inning_topbot"] == "Top"))


def gainer_of(call: Row) -> str:
    """The team that the umpire's call helped, or would have if it had stood."""
    return nickname_of(call, is_home=helped_home(call))


def loser_of(call: Row) -> str:
    return nickname_of(call, is_home=not helped_home(call))


def helped_by(miss: Row) -> str:
    return "nobody: overturned" if miss["is_overturned"] else gainer_of(miss)


def challenger_of(call: Row) -> str:
    role = "batter" if call["is_called_strike"] else "fielder"
    return f"{words.person(call['challenger_name'], call['challenger_id'], role)}, {loser_of(call)}"


def situation_at(call: Row) -> str:
    home, away = call["home_score"], call["away_score"]
    if home is None or away is None:
        return words.situation(call)
    leader = "tied" if home == away else f"{nickname_of(call, is_home=home > away)} up"
    return f"{leader} {max(home, away)}-{min(home, away)}, {words.situation(call)}"


def _recourse(miss: Row) -> str:
    """What the challenge system did for the side that a miss went against. Empty without that system."""
    if miss["is_overturned"]:
        return "overturned on a challenge"
    if miss["challenges_left"] == 0:
        return "no challenge left"
    if miss["is_position_player_pitching"]:
        return "no challenges with a position player pitching"
    return "not challenged" if miss["can_challenge"] else ""


def is_doubtful(miss: Row) -> bool:
    return abs(miss["edge_distance_in"]) >= DOUBTFUL_BEYOND_IN and not miss["is_overturned"]


def story_in_a_list(miss: Row) -> str:
    """Away from its card, which would tell of the park."""
    return story(miss) + ("; the park's tracking was off" if miss["was_park_off"] else "")


def story(miss: Row) -> str:
    return "; ".join(
        filter(None, (words.mistake(miss), "may be bad data" if is_doubtful(miss) else "", _recourse(miss)))
    )


def stakes(miss: Row) -> str:
    """What it was worth, the most telling figure first."""
    wins, runs = miss["call_value_wins"], miss["call_value"]
    worth = ("" if wins is None else words.of_win_probability(wins), "" if runs is None else f"{words.runs(runs)} runs")
    return ", ".join(filter(None, worth))
