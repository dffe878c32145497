"""Whole numbers as short text, for `unpack` in static/page.js."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

# No letter needs escaping in JSON or in a script element. The first half end a number, and the second half go on.
_LETTERS = [chr(code) for code in range(ord("#"), ord("~") + 1) if chr(code) not in "<\\"]
_BASE = len(_LETTERS) // 2


class _Spellings(dict[int | None, str]):
    """A month has a million numbers, few of them distinct."""

    def __missing__(self, number: int | None) -> str:
        """The digits of its place in the series None, 0, -1, 1, -2, 2 and so on, the largest first."""
        place = 0 if number is None else 2 * number + 1 if number >= 0 else -2 * number
        place, digit = divmod(place, _BASE)
        text = _LETTERS[digit]
        while place:
            place, digit = divmod(place, _BASE)
            text = _LETTERS[_BASE + digit] + text
        self[number] = text
        return text


_SPELLINGS = _Spellings()


def pack(numbers: Iterable[int | None]) -> str:
    return "".join([_SPELLINGS[number] for number in numbers])


def without_repeats(values: Sequence[Value]) -> tuple[list[Value], str]:
    """The distinct values, and each value's place among them, packed."""
    places = {value: _SPELLINGS[place] for place, value in enumerate(dict.fromkeys(values))}
    return list(places), "".join([places[value] for value in values])
