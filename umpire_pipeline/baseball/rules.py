"""Which pitches and games are graded, and under which rule."""

CALLS = ("ball", "blocked_ball", "called_strike")

REGULAR_SEASON = "R"
GRADED_GAME_TYPES = {
    REGULAR_SEASON: "Regular season",
    "F": "Wild Card",
    "D": "Division Series",
    "L": "League Championship",
    "W": "World Series",
}
UNGRADED_GAME_TYPES = ("S", "E", "A")
# The schedule's coded states: final and over; then postponed, cancelled and the two for suspended.
PLAYED_STATES = ("F", "O")
INTERRUPTED_STATES = ("D", "C", "T", "U")

TOLERANCE_RULE, ABS_RULE = "tolerance", "abs"
FIRST_ABS_SEASON = 2026
# Played at neutral sites without the challenge system. A downloaded feed says so too; an import cannot.
GAMES_WITHOUT_ABS = (823669, 823745, 825093, 825094)
CHALLENGES_PER_TEAM = 2
CHALLENGE_MISMATCH = "a challenge does not match the stored call"

SUSPECT_BEYOND_IN = 12.0
LOB_UNDER_MPH = 60.0

# With fewer whole games than this, a season uses the parameters that ship in the package.
MIN_GAMES_TO_FIT = 200
# A season's run values are fitted on it and on this many seasons before it.
EARLIER_SEASONS_IN_FIT = 2


def season_zone_rule(season: int) -> str:
    return ABS_RULE if season >= FIRST_ABS_SEASON else TOLERANCE_RULE
