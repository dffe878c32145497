"""A game in the few sentences that go with its picture."""

from umpire_pipeline.report import teams, words
from umpire_pipeline.report.cards.game import Game
from umpire_pipeline.wording import counted

# Bluesky's limit, the lowest of the services.
MAX_LETTERS = 300


def of(game: Game) -> str:
    """The longest wording that fits."""
    card = game.card
    marks = (
        (card["is_simulated"], "SIMULATED."),
        (game.is_in_progress, f"In progress, {words.ordinal(card['innings'])} inning."),
        (not (card["is_complete"] or game.is_in_progress), "Partial game."),
    )
    said = [*(mark for applies, mark in marks if applies), _occasion(game), _grade(game), _favor(game)]
    said += [f"{counted(card['untracked_calls'], 'call')} untracked."] * bool(
        card["untracked_calls"] and game.is_graded
    )
    said += ["Zones are provisional."] * bool(card["has_provisional_zones"] and game.is_graded)
    for call in (*_the_call(game), ""):
        if len(text := " ".join(filter(None, [*said, call]))) <= MAX_LETTERS:
            return text
    return text[: MAX_LETTERS - 1] + "\N{HORIZONTAL ELLIPSIS}"


def _occasion(game: Game) -> str:
    card = game.card
    which = f", game {card['game_number']}" if card["game_number"] else ""
    which += f", {card['innings']} innings" if card["is_complete"] and card["innings"] != 9 else ""
    when = f"{teams.score_line(card)} ({words.short_date(card['game_date'])}{which})."
    return when if card["umpire_id"] is None else f"Umpire {game.umpire}: {when}"


def _grade(game: Game) -> str:
    card = game.card
    if not game.is_graded:
        return f"Not graded: {card['no_grade_reason']}."
    accuracy, expected = (words.percent(card[name]) for name in ("accuracy", "expected_accuracy"))
    return f"Missed {card['incorrect_calls']} of {card['called_pitches']} calls: {accuracy} right, {expected} expected."


def _favor(game: Game) -> str:
    if (runs := game.card["home_favor_after_challenges"]) is None or not game.misses:
        return ""
    if game.favor == "Even":
        return "The misses evened out."
    return f"Misses favored the {teams.nickname_of(game.card, is_home=runs > 0)} by {abs(runs):.1f} runs."


def _the_call(game: Game) -> list[str]:
    """Wordings, the fullest first."""
    if not game.worst_misses:
        return []
    miss = game.worst_misses[0]
    what = plain_miss(miss)
    to_whom = f", {miss['batter_name']} up" if miss["batter_name"] else ""
    when = words.half_inning(miss)
    return [
        f"Costliest, {where}: {what}."
        for where in (f"{when}{to_whom}, {words.situation(miss)}", f"{when}{to_whom}", when)
    ]


def plain_miss(miss: words.Row) -> str:
    return f"{words.wrong_call(miss)}, {'overturned' if miss['is_overturned'] else words.how_far_off(miss)}"
