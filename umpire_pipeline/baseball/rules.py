"""Which pitches and games are graded, and under which rule."""

CALLS = ("ball", "blocked_ball", "called_strike")
# What else Statcast says a pitch was. A row with another word might be a call, so it is set aside.
OTHER_DESCRIPTIONS = (
    *("foul", "foul_tip", "foul_bunt", "bunt_foul_tip", "foul_pitchout", "missed_bunt"),
    *("swinging_strike", "swinging_strike_blocked", "swinging_pitchout", "pitchout", "hit_by_pitch"),
    *("hit_into_play", "hit_into_play_no_out", "hit_into_play_score"),
    *("pitchout_hit_into_play", "pitchout_hit_into_play_no_out", "pitchout_hit_into_play_score"),
    *("intent_ball", "automatic_ball", "automatic_strike"),
)
# Gameday's words, which early exports and some mirrors have.
DESCRIPTION_SYNONYMS = {
    "ball_in_dirt": "blocked_ball",
    "foul_(runner_going)": "foul",
    "in_play,_no_out": "hit_into_play",
    "in_play,_out(s)": "hit_into_play",
    "in_play,_run(s)": "hit_into_play",
    "swinging_strike_(blocked)": "swinging_strike_blocked",
}
# A row with a bad value in one of these cannot be placed or judged. In any other column, only the value is lost.
ESSENTIAL_COLUMNS = (
    *("game_pk", "game_date", "game_type", "at_bat_number", "pitch_number", "inning", "inning_topbot"),
    *("balls", "strikes", "description", "plate_x", "plate_z", "sz_top", "sz_bot"),
)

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
IN_PROGRESS = "I"
NOT_ENDED = "the game has not ended"

TOLERANCE_RULE, ABS_RULE = "tolerance", "abs"
FIRST_ABS_SEASON = 2026
# From the plate's back point. Savant's locations are at the front until that season, and then at the middle.
PLATE_FRONT_FT, PLATE_MIDDLE_FT = 17 / 12, 8.5 / 12
FIRST_PITCH_CLOCK_SEASON = 2023
# Played at neutral sites without the challenge system. A downloaded feed says so too; an import cannot.
GAMES_WITHOUT_ABS = (823669, 823745, 825093, 825094)
CHALLENGES_PER_TEAM = 2
# From this season, the regular season's extra innings start with a runner on second.
FIRST_AUTOMATIC_RUNNER_SEASON = 2020
CHALLENGES_UNKNOWN = "its challenges are not known"
CHALLENGE_MISMATCH = "a challenge does not match the stored call"
CHALLENGE_AMBIGUOUS = "a challenge after a pitch-clock call fits two pitches, depending on whether that call is counted"
CHALLENGES_SELECTED = "its challenges are incomplete: their source holds only one kind, such as the overturned"
CHALLENGES_INCOMPLETE = "its challenges are incomplete: the accounts of plays tell of some that their source lacks"

EVEN_UNDER_RUNS = 0.1
SUSPECT_BEYOND_IN = 12.0
LOB_UNDER_MPH = 60.0
# Misses grow about four times rarer with each inch. From here on, lists say that one may be bad data.
DOUBTFUL_BEYOND_IN = 8.0
# A park's tracking is clearly off when its whole interval is further than this from true.
PARK_CLEARLY_OFF_IN = 0.5

# With fewer complete games than this, a season uses the parameters that ship in the package.
MIN_GAMES_TO_FIT = 200
# A season's run values are fitted on it and on this many seasons before it.
EARLIER_SEASONS_IN_FIT = 2
# The correlation between an umpire's skill in one season and the next.
CARRIED_OVER_A_YEAR = 0.85


def season_zone_rule(season: int) -> str:
    return ABS_RULE if season >= FIRST_ABS_SEASON else TOLERANCE_RULE
