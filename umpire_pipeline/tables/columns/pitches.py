"""Columns about one pitch or one call."""

from umpire_pipeline.baseball.situations import BASES
from umpire_pipeline.tables.schema import Column, count, flag, fraction, identifier, number, text

LOCATION = "plate_x plate_z sz_top sz_bot"
NETWORK_INPUTS = f"{LOCATION} pitch_type release_speed balls strikes stand p_throws weights"

COLUMNS = (
    count("at_bat_number", "The plate appearance's number in the game. NULL if the file has no pitch keys.", low=1),
    count("pitch_number", "The pitch's number in the plate appearance. NULL if the file has no pitch keys.", low=1),
    count("pitch_index", "The row's place in its game. Without pitch keys, the order within an inning is a guess.")
    .made_from("at_bat_number pitch_number inning"),
    count("call_number", "The call's place among its game's calls.", low=1).made_from("pitch_index"),
    count("inning", "The inning.", low=1, high=40),
    text("inning_topbot", "The half of the inning; the visitors bat in the top.", "Top", "Bot"),
    count("outs", "Outs before the pitch.", high=2).made_from("element"),
    count("balls", "Balls before the pitch.", high=3).made_from("element"),
    count("strikes", "Strikes before the pitch.", high=2).made_from("element"),
    text("bases", "Occupied bases before the pitch. NULL if the file has no runners.", *BASES).made_from("element"),
    count("bat_score", "The batting team's runs before the pitch.", high=99),
    count("fld_score", "The fielding team's runs before the pitch.", high=99),
    count("post_bat_score", "The batting team's runs after the pitch.", high=99),
    count("home_score", "The home team's runs before the pitch.").made_from("bat_score fld_score"),
    count("away_score", "The visitors' runs before the pitch.").made_from("bat_score fld_score"),
    identifier("batter", "MLB's id of the batter."),
    identifier("pitcher", "MLB's id of the pitcher."),
    identifier("catcher", "MLB's id of the catcher."),
    text("batter_name", "The batter's name, if the file gives it."),
    text("pitcher_name", "The pitcher's name, if the file names pitchers."),
    text("stand", "The side that the batter hits from.", "L", "R"),
    text("p_throws", "The pitcher's throwing hand.", "L", "R"),
    text("pitch_type", "Statcast's code for the kind of pitch, such as FF or SL."),
    number("release_speed", "The pitch's speed at release.", "mph", 0, 120),
    number("plate_x", "Distance right of the plate's centre, from the catcher's view.", "ft", -50, 50),
    number("plate_z", "Height above the ground at the plate.", "ft", -70, 50),
    number("sz_top", "Top of this batter's zone.", "ft", -1, 8),
    number("sz_bot", "Bottom of this batter's zone.", "ft", -1, 8),
    text("description", "Statcast's word for what the pitch was. From 2026, the call after any challenge."),
    text("events", "Statcast's word for how the plate appearance ended; empty on its other pitches."),
    text("pitch_result", "What the pitch did to the count.", "ball", "strike", "foul", "contact", "no_pitch")
    .made_from("description strikes"),
    text("outcome", "How the plate appearance ended, on its last pitch.").made_from("events description"),
    text("set_aside_reason", "Why the row cannot be a real pitch."),
    count("row_number", "The row's place in its list.").made_from("game_pk"),
    flag("is_called_strike", "The umpire's own call, before any challenge. NULL while challenges are not known.")
    .made_from("description is_overturned"),
    text("challenger", "The side that challenged the call, if one did.", "batting", "fielding"),
    flag("is_overturned", "Whether the challenge changed the call. NULL if there was none."),
    count("challenges_left", "Challenges held, before this pitch, by the side that the call went against.", high=2)
    .made_from("challenger is_overturned inning"),
    text("ungraded_reason", "Why the call has no verdict.", "untracked", "suspect", "challenges unknown")
    .made_from(f"{LOCATION} no_grade_reason"),
    flag("is_lob", "Under 60 mph: graded, but left out of indices, zones and worst calls.").made_from("release_speed"),
    number("scaled_z", "Height, as if the batter's zone ran from 1.5 to 3.5 ft.", "ft").made_from(LOCATION),
    number("edge_distance_in", "Gap between ball and zone: positive if it missed, negative if it touched.", "in")
    .made_from(LOCATION),
    fraction("strike_probability", "Chance that the pitch touched the zone; 0 or 1 under ABS.")
    .made_from(f"{LOCATION} zone_rule is_overturned"),
    text("correct_call", "The right call; `either` within the tracking tolerance.", "ball", "strike", "either")
    .made_from(f"{LOCATION} zone_rule is_overturned"),
    flag("is_incorrect", "Whether the umpire missed the call.").made_from(f"{LOCATION} description is_overturned"),
    flag("is_incorrect_no_tolerance", "Whether it is a miss if tracking is taken as exact.")
    .made_from(f"{LOCATION} description is_overturned"),
    number("miss_distance_in", "How far the ball was from making the call right.", "in", low=0)
    .made_from("edge_distance_in"),
    fraction("called_strike_probability", "Chance that an average umpire calls it a strike.").made_from(NETWORK_INPUTS),
    fraction("correct_call_probability", "Chance that an average umpire gets it right.")
    .made_from(f"{NETWORK_INPUTS} correct_call"),
    count("fold", "The network's number. It scores the games of that fold and trained on the others.")
    .made_from("game_pk"),
    count("layer", "The layer's place in the network.").made_from("is_called_strike"),
    Column("weights", "DOUBLE[][]", "A row of weights for each input, then the biases.")
    .made_from(f"{LOCATION} is_called_strike umpire_id"),
    text("expected_accuracy_fit", "The games behind the expected-accuracy model, or that it is the shipped one.")
    .made_from("game_date is_before_cutoff"),
)  # fmt: skip
