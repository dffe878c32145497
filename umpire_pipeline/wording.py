"""Counts and short lists, as messages and pages say them."""

from collections.abc import Iterable

SHOWN = 4


def some(numbers: Iterable[int]) -> str:
    """The numbers in order: a long run by its ends, and otherwise the first few."""
    listed = sorted(set(numbers))
    if len(listed) > 2 and listed[-1] - listed[0] == len(listed) - 1:
        return f"{listed[0]}-{listed[-1]}"
    shown = ", ".join(map(str, listed[:SHOWN]))
    return f"{shown} and {len(listed) - SHOWN:,} more" if len(listed) > SHOWN else shown


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}es" if noun.endswith(("s", "ch")) else f"{number:,} {noun}s"
