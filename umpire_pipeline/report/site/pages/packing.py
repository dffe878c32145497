"""Whole numbers as short text, for `unpack` in static/page.js."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

# No letter needs escaping in JSON or in a script element. The first half end a number, and the second half go on.
_LETTERS = [chr(code) for code in range(ord("#"), ord("~") + 1) if chr(code) not in "<\\"]
_BASE = len(_LETTERS) // 2


def pack(numbers: Iterable[int | None]) -> str:
    return "".join(map(_letters, numbers))


@cache
def _letters(number: int | None) -> str:
    """The digits of its place in the series None, 0, -1, 1, -2, 2 and so on, the largest first."""
    place = 0 if number is None else 2 * number + 1 if number >= 0 else -2 * number
    place, digit = divmod(place, _BASE)
    text = _LETTERS[digit]
    while place:
        place, digit = divmod(place, _BASE)
        text = _LETTERS[_BASE + digit] + text
    return text


def without_repeats(values: Sequence[Value]) -> tuple[list[Value], str]:
    """The distinct values, and each value's place among them, packed."""
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    return list(places), pack(map(places.__getitem__, values))
