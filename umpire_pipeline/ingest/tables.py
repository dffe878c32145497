"""What was imported or downloaded."""

from umpire_pipeline.baseball import rules
from umpire_pipeline.baseball.situations import BASES
from umpire_pipeline.store.schema import (
    count,
    day,
    flag,
    identifier,
    number,
    raw,
    text,
)

FLIGHT = [
    *(
        number(f"release_pos_{axis}", f"Where the pitch was released, on Statcast's {axis} axis.", "ft")
        for axis in "xyz"
    ),
    number("release_extension", "How far in front of the rubber that was.", "ft"),
    *(number(f"v{axis}0", f"Its velocity on the {axis} axis, 50 ft from the plate.", "ft/s") for axis in "xyz"),
    *(number(f"a{axis}", f"Its acceleration on the {axis} axis.", "ft/s²") for axis in "xyz"),
]

RAW_PITCHES = raw(
    "raw_pitches",
    "Every imported or downloaded copy of a pitch. The stored files keep all other columns too.",
    key="game_pk",
    columns=[
        identifier("game_pk", "MLB's id of the game."),
        day("game_date", "The game's date; for a suspended game, its first."),
        text(
            "game_type",
            "R is the regular season; F, D, L and W the postseason; S, E and A are not graded.",
            *rules.GRADED_GAME_TYPES,
            *rules.UNGRADED_GAME_TYPES,
        ),
        text("home_team", "The home team's code."),
        text("away_team", "The visitors' code."),
        count("at_bat_number", "The plate appearance's number in the game. NULL if the file has no pitch keys.", low=1),
        count("pitch_number", "The pitch's number in the plate appearance. NULL if the file has no pitch keys.", low=1),
        count("inning", "The inning.", low=1, high=40),
        text("inning_topbot", "The half of the inning; the visitors bat in the top.", "Top", "Bot"),
        count("outs", "Outs before the pitch.", high=2),
        count("balls", "Balls before the pitch.", high=3),
        count("strikes", "Strikes before the pitch.", high=2),
        text("bases", "Occupied bases before the pitch. NULL if the file has no runners.", *BASES),
        *(number(f"on_{base}b", f"The id of the runner on base {base}, as the file has it.") for base in "123"),
        count("bat_score", "The batting team's runs before the pitch.", high=99),
        count("fld_score", "The fielding team's runs before the pitch.", high=99),
        count("post_bat_score", "The batting team's runs after the pitch.", high=99),
        identifier("batter", "MLB's id of the batter."),
        identifier("pitcher", "MLB's id of the pitcher."),
        identifier("catcher", "MLB's id of the catcher."),
        text("stand", "The side that the batter hits from.", "L", "R"),
        text("p_throws", "The pitcher's throwing hand.", "L", "R"),
        text("pitch_type", "Statcast's code for the kind of pitch, such as FF or SL."),
        number("release_speed", "The pitch's speed at release.", "mph", 0, 120),
        number("plate_x", "Distance right of the plate's center, from the catcher's view.", "ft", -50, 50),
        number("plate_z", "Height above the ground at the plate.", "ft", -70, 50),
        number("sz_top", "Top of this batter's zone.", "ft", -1, 8),
        number("sz_bot", "Bottom of this batter's zone.", "ft", -1, 8),
        *FLIGHT,
        text("description", "Statcast's word for what the pitch was. From 2026, the call after any challenge."),
        text("events", "Statcast's word for how the plate appearance ended; empty on its other pitches."),
        text("des", "The account of the play that ended the plate appearance."),
        text("batter_name", "The batter's name, if the file gives it."),
        text("pitcher_name", "The pitcher's name, if the file names pitchers."),
        text("set_aside_reason", "Why the row cannot be a real pitch."),
        count("row_number", "The row's place in its list."),
    ],
)

RAW_SCHEDULE = raw(
    "raw_schedule",
    "One row per scheduled game, from the Stats API.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk game_date"),
        day("ended_on", "The last date on which the game was played, later than `game_date` if it was resumed."),
        *RAW_PITCHES.pick("game_type"),
        text("game_state", "The schedule's state: F and O played, D postponed, C cancelled, T and U suspended."),
        count("scheduled_innings", "Innings that the game was meant to last."),
        count("game_number", "1 or 2 for the games of a doubleheader. NULL for others, and without a schedule.", 1, 2),
        identifier("venue_id", "MLB's id of the park. NULL without a schedule."),
        text("venue_name", "The park's name."),
        count("home_final_score", "The home team's final score."),
        count("away_final_score", "The visitors' final score."),
    ],
)

RAW_UMPIRES = raw(
    "raw_umpires",
    "One row per game whose plate umpire is known.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk"),
        identifier(
            "umpire_id", "MLB's id of the plate umpire. One of nine digits stands in where only a name is known."
        ),
        text("umpire_name", "The plate umpire's name."),
        flag("is_imported", "Whether it came from a user's file, which no download overrides."),
    ],
)

RAW_CHALLENGES = raw(
    "raw_challenges",
    "One row per ABS challenge, and one without a pitch for a game that had none.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk at_bat_number pitch_number"),
        text("challenger", "The side that challenged the call, if one did.", "batting", "fielding"),
        flag("is_overturned", "Whether the challenge changed the call. NULL if there was none."),
        identifier("challenger_id", "MLB's id of the player who challenged, where it is known."),
        text("challenger_role", "Which fielder challenged, where a file says only that.", "catcher", "pitcher"),
        flag("is_check_swing", "A review of a swing. It can cost a challenge, but is no call of a ball or a strike."),
        flag("is_unfinished", "Whether it is from the feed of a game that was still going on."),
        flag("is_from_live_feed", "Whether it is from a feed that was taken as the game ended, and may be revised."),
        flag("has_abs", "Whether the game was played with the challenge system."),
        flag(
            "plate_changed_hands", "Whether another umpire took over the plate. NULL unless the game's feed was read."
        ),
        identifier("source", "The same for the rows of one file: its lowest `game_pk`. 0 for feeds."),
        count("fetched_after", "For a feed's rows: the latest file that had arrived when it was fetched."),
    ],
)

RAW_PLAYERS = raw(
    "raw_players",
    "One row per player of the season whose name is known: from a user's file, the Stats API or any season's pitches.",
    key="player_id",
    columns=[
        identifier("player_id", "MLB's id of the player."),
        text("player_name", "The player's name, where a file or the Stats API gave it."),
    ],
)

RAW_FETCHES = raw(
    "raw_fetches",
    "When Savant was last asked for each played game, and how many pitches it had. "
    "As an asset it fails while any download is missing, and materializing it asks again.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk"),
        day("fetched_on", "The Eastern date of the last download."),
        count("late_fetches", "Days on which it was downloaded, 14 or more after it ended."),
        count("pitches", "Pitches counted."),
    ],
)

RAW_FEEDS = raw(
    "raw_feeds",
    "One row per game whose feed is stored as a source of pitches. As an asset it fetches the feeds that it is given.",
    key="game_pk",
    columns=[
        *(column for column in RAW_SCHEDULE.columns if column.name not in ("ended_on", "venue_id")),
        *RAW_FETCHES.pick("pitches"),
    ],
)

RAW_PLAY_IDS = raw(
    "raw_play_ids",
    "One row per call whose video a feed has named.",
    key="game_pk",
    columns=[
        *RAW_PITCHES.pick("game_pk at_bat_number pitch_number release_speed"),
        text("play_id", "Names the pitch's video at Baseball Savant. NULL unless the game's feed was read."),
    ],
)

RAW_FAILURES = raw(
    "raw_failures",
    "One row per request that gave nothing to store, until it does.",
    key="subject item",
    columns=[
        text("subject", "What was asked for."),
        text("item", "The season, day or game that it was asked of."),
        text("cause", "Why the request failed."),
        count("failed_after", "The latest file that had arrived when it did."),
    ],
)
