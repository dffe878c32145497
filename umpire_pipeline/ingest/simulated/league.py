"""The invented teams, players and umpires. Their traits are the truth that the pipeline should find."""

from dataclasses import dataclass
from itertools import product
from random import Random


@dataclass(frozen=True)
class Umpire:
    id: int
    name: str
    margin_in: float
    """How far beyond the rule book's edge this umpire's zone reaches."""
    noise_in: float
    """The standard deviation, on each axis, of where the umpire sees the pitch."""


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    hand: str
    sz_top: float
    sz_bot: float
    eagerness_in: float
    """How much less wrong a call need look to him than to a typical player, before he challenges it."""


@dataclass(frozen=True)
class Team:
    code: str
    lineup: tuple[Player, ...]
    pitchers: tuple[Player, ...]
    framing_in: float
    """How much wider the team's catcher makes the zone look."""
    park_offset_in: float
    """How far to the catcher's right the tracking in its park reads, in games without ABS."""

    @property
    def catcher(self) -> Player:
        return self.lineup[-1]


# The standard deviation of how wrong a call looks to the side that it went against.
EYE_NOISE_IN = {"batting": 3.0, "fielding": 2.0}
PITCHERS_SHARE_OF_CHALLENGES = 0.05

UMPIRES = tuple(
    Umpire(990_001 + number, name, margin, noise)
    for number, (name, margin, noise) in enumerate(
        [
            ("Hawk Truesight", 0.0, 0.8),
            ("Wade Broadplate", 1.6, 1.5),
            ("Nell Narrows", -1.2, 1.5),
            ("Foggy Guesswell", 0.2, 2.5),
            ("Ida Evenhand", 0.1, 1.3),
            ("Otto Outcorner", 0.8, 1.7),
            ("Pia Pinchzone", -0.6, 1.8),
            ("Cal Steadycall", 0.3, 1.2),
            ("Remy Ringemup", 1.0, 1.3),
            ("Lou Lateblink", 0.0, 2.0),
            ("Vera Veridical", -0.2, 1.1),
            ("Max Middling", 0.3, 1.6),
            ("Finn Fillin", 0.2, 1.6),
        ]
    )
)

_TEAM_CODES = ("ASH", "ELM", "FIR", "YEW", "OWL", "FOX", "EEL", "RAM", "BEE", "ELK", "KOI", "YAK")
_PARK_OFFSETS_IN = {"FOX": 1.5}
_FIRST_NAMES = ("Abe", "Bo", "Cruz", "Dov", "Eli", "Flip", "Gus", "Hal", "Iggy", "Jun", "Kit", "Léo", "Moe", "Ned")
_LAST_NAMES = [
    start + end
    for start, end in product(("Bunt", "Chalk", "Dugout", "Rosin", "Mound"), ("wick", "more", "field", "ley"))
]


def teams(rng: Random) -> list[Team]:
    names = [" ".join(name) for name in product(_FIRST_NAMES, _LAST_NAMES)]
    rng.shuffle(names)
    players = []
    for number, name in enumerate(names):
        height_ft = rng.gauss(6.1, 0.2)
        hand = "L" if number % 5 in (1, 3) else "R"
        top, bottom = round(0.55 * height_ft, 2), round(0.26 * height_ft, 2)
        players.append(Player(980_000 + number, name, hand, top, bottom, eagerness_in=0.4 * (number % 4 - 1.5)))
    return [
        Team(
            code,
            tuple(players[15 * n : 15 * n + 9]),
            tuple(players[15 * n + 9 : 15 * n + 15]),
            rng.gauss(0, 0.35),
            _PARK_OFFSETS_IN.get(code, 0),
        )
        for n, code in enumerate(_TEAM_CODES)
    ]
