"""Counts and base-out states, in the order that every array in the package uses."""

from itertools import product

HANDS = ("L", "R")
BASES = ("---", "1--", "-2-", "12-", "--3", "1-3", "-23", "123")
STATES = tuple((bases, outs) for outs in range(3) for bases in BASES)
COUNTS = tuple(product(range(4), range(3)))
CELLS = tuple((*state, *count) for state in STATES for count in COUNTS)
INNING_OVER = len(STATES)
LAST_INNING, EXTRA_INNING = 9, 10
# In tables of wins, a larger lead counts as this one.
LARGEST_LEAD = 15

OUTCOMES = ("walk", "strikeout", "single", "double", "triple", "home_run", "other")


def state_index(bases: str, outs: int) -> int:
    """The state's place in `STATES`, or `INNING_OVER` at three outs."""
    return INNING_OVER if outs >= 3 else outs * len(BASES) + BASES.index(bases)


def count_index(balls: int, strikes: int) -> int:
    return balls * 3 + strikes


def after_walk(bases: str) -> tuple[str, int]:
    """The bases after the batter takes first and forced runners move up, and the runs forced in."""
    if bases == "123":
        return bases, 1
    first_open = bases.index("-")
    return "123"[: first_open + 1] + bases[first_open + 1 :], 0


def after_hit(bases: str, bases_gained: int) -> tuple[str, int]:
    """The bases and the runs scored when the batter and every runner gain the same number of bases."""
    runners = (2 * BASES.index(bases) + 1) << (bases_gained - 1)
    return BASES[runners % 8], (runners >> 3).bit_count()


def after_call(cell: tuple[str, int, int, int], is_strike: bool) -> tuple[int, int]:
    """The next place in `CELLS`, or their number after the third out, and the runs forced in."""
    bases, outs, balls, strikes = cell
    runs = 0
    if is_strike and strikes == 2:
        outs, balls, strikes = outs + 1, 0, 0
    elif is_strike:
        strikes += 1
    elif balls == 3:
        (bases, runs), balls, strikes = after_walk(bases), 0, 0
    else:
        balls += 1
    return state_index(bases, outs) * len(COUNTS) + count_index(balls, strikes), runs
