"""Finds people and teams by their names as users type them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection
from typing import TypeVar

from umpire_pipeline.baseball import clubs
from umpire_pipeline.errors import UmpireError

Id = TypeVar("Id", int, str)

_CHOICES_SHOWN = 12


def _words(name: str) -> list[str]:
    """Without accents, capitals, stops and apostrophes."""
    plain = re.sub(r"[^\w\s,-]", "", unicodedata.normalize("NFKD", name).casefold())
    return re.findall(r"\w+", plain)


def find(typed: str, names: Collection[tuple[Id, str]], kind: str) -> Id:
    """The one id that is meant: by the id itself, a whole name, whole words of one, or their beginnings."""
    wanted, by_length = _words(typed), sorted(names, key=lambda entry: (len(entry[1]), entry))
    longest = dict(by_length)
    ways: list[Callable[[Id, list[str]], bool]] = [
        lambda its_id, words: wanted == [str(its_id).casefold()] or "".join(wanted) == "".join(words),
        lambda _, words: set(wanted) <= set(words),
        lambda _, words: all(any(word.startswith(part) for word in words) for part in wanted),
    ]
    for matches in ways:
        found = {its_id: longest[its_id] for its_id, name in by_length if wanted and matches(its_id, _words(name))}
        if len(found) == 1:
            return next(iter(found))
        if found:
            advice = f"Give more of the name, or the {'code' if kind == 'team' else 'id'}."
            raise UmpireError(f'"{typed}" could be more than one {kind}: {_listed(found)}. {advice}')

    by_likeness = sorted(by_length, key=lambda entry: -_likeness(wanted, _words(entry[1])))
    nearest = {its_id: longest[its_id] for its_id, _ in by_likeness[:3]}
    hint = f" The nearest are {_listed(nearest)}." if nearest else " `umpire status` shows what is published."
    raise UmpireError(f'No {kind} is called "{typed}".{hint}')


def _likeness(wanted: list[str], words: list[str]) -> float:
    return max(difflib.SequenceMatcher(None, " ".join(wanted), each).ratio() for each in [" ".join(words), *words])


def find_team(typed: str, codes: Collection[str]) -> list[str]:
    """Those of the codes that are the team meant. A club that moved has two."""
    club_of = {code: clubs.club_of(code) for code in codes}
    meant = find(typed, {(club, name) for club in club_of.values() for name in clubs.spellings(club)}, "team")
    return [code for code, club in club_of.items() if club == meant]


def _listed(names: dict[Id, str]) -> str:
    shown = sorted(f"{name} ({its_id})" for its_id, name in names.items())
    more = len(shown) - _CHOICES_SHOWN
    return ", ".join(shown[:_CHOICES_SHOWN]) + (f" and {more} more" if more > 0 else "")
