"""Columns about one game. Many also total a season."""

from umpire_pipeline.baseball import rules
from umpire_pipeline.tables.schema import Column, count, day, flag, fraction, identifier, number, runs, text

SHAPE = "plate_x scaled_z is_called_strike stand"
PRICE = "draws call_value is_incorrect is_called_strike inning_topbot"

COLUMNS = (
    count("season", "The season.", low=2015).made_from("game_date"),
    identifier("game_pk", "MLB's id of the game."),
    day("game_date", "The game's date; for a suspended game, its first."),
    text("game_type", "R is the regular season; F, D, L and W the postseason; S, E and A are not graded.",
         *rules.GRADED_GAME_TYPES, *rules.UNGRADED_GAME_TYPES),
    flag("is_game_type_assumed", "Neither file nor schedule gave the type, so it counts as regular season.")
    .made_from("game_type"),
    text("home_team", "The home team's code."),
    text("away_team", "The visitors' code."),
    count("home_final_score", "The home team's final score.").made_from("bat_score fld_score post_bat_score"),
    count("away_final_score", "The visitors' final score.").made_from("bat_score fld_score post_bat_score"),
    count("innings", "The last inning with a stored pitch.").made_from("inning"),
    count("scheduled_innings", "Innings that the game was meant to last."),
    text("game_state", "The schedule's state: F and O played, D postponed, C cancelled, T and U suspended."),
    day("ended_on", "The last date on which the game was played, later than `game_date` if it was resumed."),
    day("fetched_on", "The Eastern date of the last download."),
    count("late_fetches", "Days on which it was downloaded, 14 or more after it ended."),
    count("pitches", "Pitches counted.").made_from("game_pk"),
    count("plate_appearances", "Plate appearances, less intentional walks.").made_from("outcome description"),
    flag("has_pitch_keys", "Whether pitches carry `at_bat_number` and `pitch_number`.").made_from("pitch_number"),
    flag("has_runners", "Whether runners and outs are known, so that calls can be priced.").made_from("bases outs"),
    flag("has_run_history", "Whether keys, runners, scores and events are all there, as the run fit needs.")
    .made_from("pitch_number bases bat_score events"),
    text("coverage_gap", "What the stored pitches lack, if anything.").made_from("inning description"),
    flag("looks_finished", "Whether the last pitch and score could end a game. NULL where they cannot tell.")
    .made_from("post_bat_score fld_score outs"),
    flag("is_complete", "Whether the whole game is there. Other games stay out of fits, indices and totals.")
    .made_from("coverage_gap looks_finished game_state"),
    text("incomplete_reason", "Why the game is not whole.").made_from("coverage_gap looks_finished game_state"),
    text("zone_rule", "How calls were judged. Accuracy under one rule is not comparable with the other's.",
         rules.TOLERANCE_RULE, rules.ABS_RULE).made_from("game_date has_abs"),
    flag("has_abs", "Whether the game was played with the challenge system."),
    identifier("umpire_id", "MLB's id of the plate umpire."),
    text("umpire_name", "The plate umpire's name."),
    flag("is_imported", "Whether it came from a user's file, which no download overrides."),
    flag("plate_changed_hands", "Whether a downloaded feed shows another umpire taking over the plate."),
    flag("in_season_totals", "A whole, graded, regular-season game.").made_from("game_type coverage_gap"),
    flag("in_umpire_totals", "In the season's totals, and called throughout by one known umpire.")
    .made_from("game_type umpire_id plate_changed_hands"),
    flag("is_before_cutoff", "Played before the season's latest loaded month, so its own fits may use it.")
    .made_from("game_date"),
    flag("is_simulated", "Whether the game is invented, from `umpire demo`.").made_from("game_pk"),
    text("no_grade_reason", "Why the game has no accuracy.").made_from("challenger ungraded_reason"),
    text("no_run_values_reason", "Why the game has no favor.").made_from("has_runners call_value"),
    text("no_index_reason", "Why the game has no indices.").made_from("is_complete is_called_strike"),
    count("called_pitches", "Tracked calls, less suspect ones.").made_from("ungraded_reason"),
    count("untracked_calls", "Calls without a location or a zone.").made_from("ungraded_reason"),
    count("suspect_calls", "Called strikes over 12 in from the zone, taken as bad tracks.")
    .made_from("ungraded_reason"),
    count("incorrect_calls", "Missed calls.").made_from("is_incorrect"),
    count("called_balls", "Graded calls that the umpire called balls.").made_from("is_called_strike"),
    count("called_strikes", "Graded calls that the umpire called strikes.").made_from("is_called_strike"),
    fraction("accuracy", "Share of graded calls that were right.").made_from("is_incorrect incorrect_calls"),
    fraction("accuracy_no_tolerance", "Accuracy if tracking is taken as exact.").made_from("is_incorrect_no_tolerance"),
    fraction("called_ball_accuracy", "Share of called balls that were right.").made_from("is_incorrect"),
    fraction("called_strike_accuracy", "Share of called strikes that were right.").made_from("is_incorrect"),
    number("expected_incorrect_calls", "Misses that an average umpire would make on these pitches.", "calls", low=0)
    .made_from("correct_call_probability"),
    fraction("expected_accuracy", "An average umpire's accuracy on these pitches.")
    .made_from("correct_call_probability expected_incorrect_calls"),
    fraction("accuracy_above_expected", "Accuracy less expected accuracy.", low=-1)
    .made_from("is_incorrect correct_call_probability incorrect_calls expected_incorrect_calls"),
    *runs("home_favor", "Value of missed calls, positive where the home team gained. Its interval is the "
          "uncertainty of the prices alone, not of the tracking.").made_from(f"{PRICE} running_favor").with_interval(),
    *runs("running_favor", "`home_favor` from the first pitch through this miss.").made_from(PRICE).with_interval(),
    runs("home_favor_after_challenges", "`home_favor` of the misses that were not overturned. ABS games only.")
    .made_from("home_favor is_overturned"),
    runs("total_run_impact", "Value of missed calls, whoever gained.", low=0).made_from("call_value"),
    count("challenges", "Calls challenged. ABS games only.").made_from("challenger"),
    count("overturned_calls", "Challenges that changed the call. ABS games only.").made_from("is_overturned"),
    fraction("consistency", "Share of calls that agree with the game's own estimated zone.").made_from(SHAPE),
    text("zone_wkt", "The region where a strike call is likelier than not, as a WKT polygon in feet.")
    .made_from(f"{SHAPE} plate_z"),
    fraction("i_r1", "Share of called balls inside the smallest rectangle around the called strikes.").made_from(SHAPE),
    number("i_r10", "`i_r1` summed over ten nested rectangles.", low=0, high=10).made_from(SHAPE),
    fraction("i_ch", "Share of called balls inside the called strikes' convex hull.").made_from(SHAPE),
    number("i_ach", "Half of `overlap_sqft`, the scale of Hunter's published figures.", low=0).made_from(SHAPE),
    number("overlap_sqft", "Area shared by the strikes' hull and the balls' alpha-convex hull.", "sq ft", low=0)
    .made_from(SHAPE),
    text("calls_digest", "Changes whenever the game's calls do.").made_from(SHAPE),
    Column("rectangles", "DOUBLE[][]", "The nested rectangles, each as left, bottom, right, top.", "ft")
    .made_from(SHAPE),
    Column("strike_hull", "DOUBLE[][]", "Corners of the called strikes' convex hull, each as x, z.", "ft")
    .made_from(SHAPE),
    Column("ball_hull", "DOUBLE[][]", "Corners of the called balls' convex hull, each as x, z.", "ft").made_from(SHAPE),
    Column("empty_discs", "DOUBLE[][]", "Discs, as x, z, radius, whose removal from `ball_hull` leaves the "
           "alpha-convex hull.", "ft").made_from(SHAPE),
)  # fmt: skip
