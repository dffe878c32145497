"""Whom a game's figures and calls concern, in words."""

from umpire_pipeline.report import words
from umpire_pipeline.report.words import Row


def team_of(card: Row, is_home: bool) -> str:
    return str((card["home_team"] or "Home") if is_home else (card["away_team"] or "Visitors"))


def _helped_home(call: Row) -> bool:
    return bool(call["is_called_strike"] == (call["inning_topbot"] == "Top"))


def gainer_of(card: Row, call: Row) -> str:
    """The team that the umpire's call helped, or would have if it had stood."""
    return team_of(card, is_home=_helped_home(call))


def loser_of(card: Row, call: Row) -> str:
    return team_of(card, is_home=not _helped_home(call))


def helped_by(card: Row, miss: Row) -> str:
    return "nobody: overturned" if miss["is_overturned"] else gainer_of(card, miss)


def score_at(card: Row, call: Row) -> str:
    """Empty where it is not known."""
    home, away = call["home_score"], call["away_score"]
    if home is None or away is None:
        return ""
    leader = "tied" if home == away else f"{team_of(card, is_home=home > away)} ahead"
    return f"{leader} {max(home, away)}-{min(home, away)}"


def situation_at(card: Row, call: Row) -> str:
    return ", ".join(filter(None, (score_at(card, call), words.situation(call))))


def recourse(card: Row, miss: Row) -> str:
    """What the challenge system did for the side that a miss went against. Empty without that system."""
    if miss["is_overturned"]:
        return f"overturned on {loser_of(card, miss)}'s challenge"
    if miss["challenges_left"] == 0:
        return f"{loser_of(card, miss)} had no challenge left"
    if miss["is_position_player_pitching"]:
        return "no challenges with a position player pitching"
    return "not challenged" if miss["can_challenge"] else ""


def matchup_of(card: Row) -> str:
    away, home = team_of(card, is_home=False), team_of(card, is_home=True)
    if card["home_final_score"] is None or card["away_final_score"] is None:
        return f"{away} at {home}"
    return f"{away} {card['away_final_score']} at {home} {card['home_final_score']}"


def _gain(card: Row, column: str, places: int, unit: str) -> str:
    if (favor := card[column]) is None:
        return "Not known"
    return f"+{abs(favor):.{places}f} {unit} for {team_of(card, is_home=favor > 0)}" if round(favor, places) else "Even"


def favor_of(card: Row) -> str:
    """Of the misses that stood."""
    return _gain(card, "home_favor_after_challenges", 2, "runs")


def favor_as_called(card: Row) -> str:
    return _gain(card, "home_favor", 2, "runs")


def favor_in_wins(card: Row) -> str:
    return _gain(card, "home_favor_wins", 3, "wins")
