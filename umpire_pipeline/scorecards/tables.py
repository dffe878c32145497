"""Each call, each miss and each game, graded and priced."""

from umpire_pipeline.challenges.tables import CALL_CHALLENGES, CHALLENGE_MODEL
from umpire_pipeline.consistency.tables import GAME_ZONES
from umpire_pipeline.effects.tables import GAME_FORECASTS
from umpire_pipeline.expected_accuracy.tables import CALIBRATION_CURVE, CALL_EXPECTATIONS, CALL_NETWORKS, GAME_PARKS
from umpire_pipeline.ingest.tables import RAW_PLAY_IDS
from umpire_pipeline.pitches.tables import GAMES, JUDGED_CALLS
from umpire_pipeline.run_values.tables import CALL_STAKES, RUN_POSTERIOR
from umpire_pipeline.store.schema import Rule, count, flag, fraction, number, published, runs, text, wins

UNKNOWNS_EXPLAINED = Rule(
    "unknowns_explained",
    "Accuracy and favor are NULL exactly where a reason is given.",
    """select game_pk from checked
       where (accuracy is null) = (no_grade_reason is null) or (home_favor is null) = (no_run_values_reason is null)
           or (home_favor_wins is null) = (no_win_values_reason is null)""",
)

CALLED_PITCHES = published(
    "called_pitches",
    "One row per call, with its situation, verdict, difficulty, value and case for a challenge.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.own_columns,
        *CALL_EXPECTATIONS.pick("called_strike_probability correct_call_probability"),
        *CALL_STAKES.pick("call_value home_win_probability call_value_wins"),
        *CALL_CHALLENGES.pick("challenge_probability challenge_cost_wins break_even_confidence"),
        *CALL_CHALLENGES.pick("rule_challenge_probability card_challenge_probability"),
        *RAW_PLAY_IDS.pick("play_id"),
    ],
)

GAME_SCORECARDS = published(
    "game_scorecards",
    "One row per regular-season or postseason game: the umpire's scorecard.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk game_date game_type home_team away_team home_final_score away_final_score innings"),
        *GAMES.pick("venue_name is_in_doubleheader game_number"),
        *GAMES.pick("umpire_id umpire_name plate_changed_hands zone_rule is_simulated is_complete"),
        *GAMES.pick("incomplete_reason in_season_totals in_umpire_totals no_grade_reason"),
        *CALIBRATION_CURVE.pick("called_pitches"),
        count("incorrect_calls", "Missed calls."),
        *CALIBRATION_CURVE.pick("accuracy"),
        fraction("accuracy_no_tolerance", "Accuracy if tracking is taken as exact."),
        fraction("called_ball_accuracy", "Share of called balls that were right."),
        fraction("called_strike_accuracy", "Share of called strikes that were right."),
        number("expected_incorrect_calls", "Misses that a typical umpire would make on these pitches.", "calls", low=0),
        *CALIBRATION_CURVE.pick("expected_accuracy"),
        fraction("accuracy_above_expected", "Accuracy less expected accuracy.", low=-1),
        number("extra_strikes", "Called strikes, less those that a typical umpire would call.", "calls"),
        *GAME_FORECASTS.pick("forecast_extra_strikes"),
        *GAME_PARKS.figures,
        flag("was_park_off", "Whether a known offset's whole interval was over half an inch from zero."),
        *GAME_ZONES.pick("consistency"),
        count("called_balls", "Graded calls that the umpire called balls."),
        count("called_strikes", "Graded calls that the umpire called strikes."),
        count("untracked_calls", "Calls without a location or a zone."),
        count("suspect_calls", "Called strikes over 12 in. from the zone, taken as bad tracks."),
        *GAMES.pick("set_aside_calls untracked_reason mended_reason pitch_source has_provisional_zones"),
        flag("is_thinly_tracked", "Over a fifth of its calls are untracked or suspect, so it gets no percentiles."),
        *runs(
            "home_favor",
            "Value of missed calls as the umpire made them, positive where the home team gained. Its interval "
            "covers the prices and, without ABS, errors in the tracking and in the zone's top and bottom.",
        ).with_interval(),
        runs("total_run_impact", "Value of missed calls, whoever gained.", low=0),
        text("no_run_values_reason", "Why the game has no favor."),
        count("challenges", "Calls challenged. ABS games only."),
        count("overturned_calls", "Challenges that changed the call. ABS games only."),
        *runs(
            "home_favor_after_challenges", "What the home team gained: `home_favor` of the misses that stood."
        ).with_interval(),
        fraction(
            "home_favor_probability",
            "Chance that the misses that stood really favored the home team, given that doubt. Half if they were even.",
        ),
        wins("home_favor_wins", "The same in wins: what was at stake, not what would have happened."),
        text("no_win_values_reason", "Why the game has no favor in wins."),
        *RUN_POSTERIOR.pick("run_values_fit"),
        *CALL_NETWORKS.pick("expected_accuracy_fit"),
        *CHALLENGE_MODEL.pick("challenge_fit"),
    ],
    rules=[UNKNOWNS_EXPLAINED],
)

MISSED_CALLS = published(
    "missed_calls",
    "One row per missed call, with its distance, its price and the game's favor so far.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number is_called_strike is_overturned is_lob"),
        number("miss_distance_in", "How far the ball was from making the call right.", "in", low=0),
        *CALLED_PITCHES.pick("call_value call_value_wins"),
        *GAME_SCORECARDS.pick("home_favor home_favor_after_challenges home_favor_wins"),
        *runs("running_favor", "`home_favor` from the first pitch through this miss.").with_interval(),
        *runs("running_favor_after_challenges", "The same for the misses that stood.").with_interval(),
    ],
)

_VERDICTS = [(CALLED_PITCHES.name, "is_incorrect")]
_DIFFICULTY = [(CALLED_PITCHES.name, "correct_call_probability")]
GAME_SCORECARDS.lineage.update(
    accuracy=_VERDICTS,
    expected_accuracy=_DIFFICULTY,
    accuracy_above_expected=_VERDICTS + _DIFFICULTY,
    called_ball_accuracy=[*_VERDICTS, (CALLED_PITCHES.name, "is_called_strike")],
    called_strike_accuracy=[*_VERDICTS, (CALLED_PITCHES.name, "is_called_strike")],
    consistency=[(GAME_ZONES.name, "consistency")],
    home_favor=[(MISSED_CALLS.name, "home_favor")],
    home_favor_after_challenges=[(MISSED_CALLS.name, "home_favor_after_challenges")],
    home_favor_wins=[(MISSED_CALLS.name, "home_favor_wins")],
)
