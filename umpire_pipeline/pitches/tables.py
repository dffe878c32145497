"""One sound copy of each pitch, what each game may be used for, and the verdict on each call."""

from umpire_pipeline.baseball import rules
from umpire_pipeline.ingest.tables import (
    RAW_CHALLENGES,
    RAW_FETCHES,
    RAW_PITCHES,
    RAW_PLAYERS,
    RAW_SCHEDULE,
    RAW_UMPIRES,
)
from umpire_pipeline.store.schema import (
    Rule,
    count,
    flag,
    fraction,
    number,
    published,
    text,
    working,
)

PITCH_KEYS_UNIQUE = Rule(
    "pitch_keys_unique",
    "No two rows share a game, plate appearance and pitch number.",
    """select game_pk, at_bat_number, pitch_number from checked where pitch_number is not null
       group by all having count(*) > 1""",
)

STALE_SCORES = working(
    "stale_scores",
    "One row per game and stored file whose score after a pitch only repeats the score before it.",
    key="game_pk copy_digest",
    columns=[*RAW_PITCHES.pick("game_pk"), text("copy_digest", "Identifies the file's content.")],
)

CLEAN_PITCHES = published(
    "clean_pitches",
    "One row per pitch, after copies are merged and impossible rows set aside.",
    key="game_pk pitch_index",
    columns=[
        *RAW_PITCHES.pick("game_pk"),
        count("pitch_index", "The row's place in its game. Without pitch keys, the order within an inning is a guess."),
        *RAW_PITCHES.pick("game_date at_bat_number pitch_number inning inning_topbot outs balls strikes bases"),
        *RAW_PITCHES.pick("bat_score fld_score post_bat_score batter pitcher catcher stand p_throws pitch_type"),
        *RAW_PITCHES.pick("release_speed plate_x plate_z sz_top sz_bot description events"),
        *RAW_PITCHES.pick("vx0 vy0 vz0 ax ay az"),
        text("pitch_result", "What the pitch did to the count.", "ball", "strike", "foul", "contact", "no_pitch"),
        text("outcome", "How the plate appearance ended, on its last pitch."),
        flag("overturned_in_account", "How an ABS challenge of this pitch ended, if the play's account tells of one."),
    ],
    rules=[PITCH_KEYS_UNIQUE],
)

SET_ASIDE_PITCHES = published(
    "set_aside_pitches",
    "One row per stored row that cannot be a real pitch, with the reason.",
    key="row_number",
    columns=[
        *RAW_PITCHES.pick("row_number game_pk game_date at_bat_number pitch_number description set_aside_reason"),
    ],
)

MONTHS_SET_ASIDE = working(
    "months_set_aside",
    "`set_aside_pitches`, numbered within each month.",
    key="row_number",
    columns=SET_ASIDE_PITCHES.own_columns,
)

DROPPED_VALUES = published(
    "dropped_values",
    "One row per game and kind of value that was unreadable or impossible. The pitches are kept, with it unknown.",
    key="game_pk dropped_reason",
    columns=[
        *RAW_PITCHES.pick("game_pk"),
        text("dropped_reason", "Which value it was, and what was wrong with it."),
        *RAW_FETCHES.pick("pitches"),
    ],
)

GAMES = published(
    "games",
    "One row per stored game, of any type: its umpire, its rule and what it may be used for.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk game_date game_type home_team away_team"),
        *RAW_SCHEDULE.pick("home_final_score away_final_score"),
        count("innings", "The last inning with a stored pitch."),
        *RAW_SCHEDULE.pick("scheduled_innings venue_id venue_name game_number"),
        flag("is_in_doubleheader", "Whether the schedule says so, or the teams have two stored games that day."),
        *RAW_UMPIRES.pick("umpire_id umpire_name"),
        *RAW_CHALLENGES.pick("plate_changed_hands"),
        text(
            "zone_rule",
            "How calls were judged. Accuracy under one rule is not comparable with the other's.",
            rules.TOLERANCE_RULE,
            rules.ABS_RULE,
        ),
        flag("is_simulated", "Whether the game is invented, from `umpire demo`."),
        flag("is_complete", "Whether its data is complete. Other games stay out of fits, indices and totals."),
        text("incomplete_reason", "Why its data is not complete."),
        flag("in_season_totals", "A complete, graded, regular-season game."),
        flag("in_umpire_totals", "In the season's totals, and called throughout by one known umpire."),
        text("no_grade_reason", "Why the game has no accuracy."),
        flag("is_game_type_assumed", "Neither file nor schedule gave the type, so it counts as regular season."),
        *RAW_FETCHES.pick("pitches"),
        count("set_aside_calls", "Calls that are not graded because their rows are in `set_aside_pitches`."),
        text(
            "pitch_source",
            "Where its pitches came from. Savant's copy or a file's replaces a feed's.",
            "feed",
            "savant",
            "file",
        ),
        flag(
            "has_provisional_zones",
            "Before 2026: whether each batter has one zone, as Savant gives it until each pitch's is measured. "
            "Such a game stays out of lists of worst calls and games.",
        ),
        text("mended_reason", "What was not as Savant gives it, and was put right from the rows themselves."),
        text("untracked_reason", "Why locations or zones that its file gives are not believed."),
        text("no_runners_reason", "Why runners that its file gives are not believed."),
        flag("has_pitch_keys", "Whether pitches carry `at_bat_number` and `pitch_number`."),
        flag("has_runners", "Whether runners and outs are known, so that calls can be priced."),
        flag("has_run_history", "Whether keys, runners, scores and events are all there, as the run fit needs."),
        flag("is_before_cutoff", "Played before the season's latest loaded month, so its own fits may use it."),
        flag("has_scorecard", "A regular-season or postseason game between two MLB clubs. Others are stored only."),
        flag("names_challengers", "Whether its file or feed names the players who challenged. ABS games only."),
        count("challenges_from_accounts", "Challenges that no file or feed lists, but the account of a play tells of."),
    ],
)

GAME_COVERAGE = working(
    "game_coverage",
    "One row per stored game: what its pitches cover.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk game_date game_type home_team away_team home_final_score away_final_score innings"),
        *GAMES.pick("pitches set_aside_calls has_pitch_keys has_runners has_run_history"),
        *GAMES.pick("pitch_source has_provisional_zones mended_reason untracked_reason no_runners_reason"),
        flag("is_downloaded", "Whether the pitches came from Savant, as the whole game."),
        text("coverage_gap", "What the stored pitches lack, if anything."),
        flag("looks_finished", "Whether the last pitch and score could end a game. NULL where they cannot tell."),
    ],
)

PLACED_CHALLENGES = working(
    "placed_challenges",
    "`raw_challenges`, on the pitches that they mean and with their players.",
    key="game_pk row_number",
    columns=[
        *RAW_CHALLENGES.pick("game_pk at_bat_number pitch_number challenger is_overturned challenger_id"),
        *RAW_CHALLENGES.pick("is_check_swing has_abs plate_changed_hands source"),
        *RAW_PITCHES.pick("row_number"),
        flag("is_ambiguous", "Whether it fits two pitches."),
    ],
)

PLAYERS = published(
    "players",
    "One row per player whose name is known.",
    key="player_id",
    columns=[
        *RAW_PLAYERS.pick("player_id player_name"),
    ],
)

ZONE_NOISE = working(
    "zone_noise",
    "One row: the standard deviation of a batter's zone about his own mean.",
    key="",
    columns=[
        number("top_noise_in", "That of its top.", "in", low=0),
        number("bottom_noise_in", "That of its bottom.", "in", low=0),
    ],
)

JUDGED_CALLS = working(
    "judged_calls",
    "One row per call: the umpire's own call, its distance from the zone and the verdict.",
    key="game_pk call_number",
    columns=[
        *GAMES.pick("game_pk"),
        count("call_number", "The call's place among its game's calls.", low=1),
        *CLEAN_PITCHES.pick("game_date at_bat_number pitch_number inning inning_topbot outs balls strikes bases"),
        count("home_score", "The home team's runs before the pitch."),
        count("away_score", "The visitors' runs before the pitch."),
        *CLEAN_PITCHES.pick("batter pitcher catcher stand p_throws pitch_type release_speed plate_x plate_z sz_top"),
        *CLEAN_PITCHES.pick("sz_bot"),
        *GAMES.pick("zone_rule"),
        flag("is_called_strike", "The umpire's own call, before any challenge. NULL while challenges are not known."),
        *RAW_CHALLENGES.pick("challenger challenger_id is_overturned"),
        flag("is_from_account", "For a challenge: whether only the account of the play tells of it."),
        count("challenges_left", "Challenges held, before this pitch, by the side that the call went against.", high=2),
        flag("is_position_player_pitching", "Judged by when he came in, and by his speed or batting. ABS games only."),
        flag("can_challenge", "Whether that side had one left, and no position player was pitching. ABS games only."),
        text("ungraded_reason", "Why the call has no verdict.", "untracked", "suspect", "challenges unknown"),
        flag("is_lob", "Under 60 mph: graded, but left out of indices, zones and worst calls."),
        number("scaled_z", "Height, as if the batter's zone ran from 1.5 to 3.5 ft.", "ft"),
        number("edge_distance_in", "Gap between ball and zone: positive if it missed, negative if it touched.", "in"),
        fraction("strike_probability", "Chance that the pitch touched the zone; 0 or 1 under ABS."),
        text("correct_call", "The right call; `either` within the tracking tolerance.", "ball", "strike", "either"),
        flag("is_incorrect", "Whether the umpire missed the call."),
        flag("is_incorrect_no_tolerance", "Whether it is a miss if tracking is taken as exact."),
        fraction("verdict_doubt", "Chance that the true location and zone give the other verdict. Zero under ABS."),
        *CLEAN_PITCHES.pick("pitch_index"),
    ],
)
