"""Finds people by their names as users type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection

from umpire_pipeline.errors import UmpireError

_CHOICES_SHOWN = 12


def _words(name: str) -> list[str]:
    """Without accents, capitals, stops and apostrophes."""
    plain = re.sub(r"[^\w\s,-]", "", unicodedata.normalize("NFKD", name).casefold())
    return re.findall(r"\w+", plain)


def find(typed: str, names: Collection[tuple[int, str]], kind: str) -> int:
    """The one id that is meant: by the id itself, a whole name, whole words of one, or their beginnings."""
    wanted = _words(typed)
    for matches in (
        lambda its_id, words: wanted == [str(its_id)] or "".join(wanted) == "".join(words),
        lambda _, words: set(wanted) <= set(words),
        lambda _, words: all(any(word.startswith(part) for word in words) for part in wanted),
    ):
        found = {its_id: name for its_id, name in sorted(names) if wanted and matches(its_id, _words(name))}
        if len(found) == 1:
            return next(iter(found))
        if found:
            raise UmpireError(
                f'"{typed}" could be more than one {kind}: {_listed(found)}. Give more of the name, or the id.'
            )

    def likeness(entry: tuple[int, str]) -> float:
        words = _words(entry[1])
        return max(difflib.SequenceMatcher(None, " ".join(wanted), each).ratio() for each in [" ".join(words), *words])

    nearest = dict(sorted(sorted(names), key=likeness, reverse=True)[:3])
    hint = f" The nearest are {_listed(nearest)}." if nearest else " `umpire status` shows what is published."
    raise UmpireError(f'No {kind} is called "{typed}".{hint}')


def _listed(names: dict[int, str]) -> str:
    shown = sorted(f"{name} ({its_id})" for its_id, name in names.items())
    more = len(shown) - _CHOICES_SHOWN
    return ", ".join(shown[:_CHOICES_SHOWN]) + (f" and {more} more" if more > 0 else "")
