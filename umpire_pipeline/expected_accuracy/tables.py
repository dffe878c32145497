"""How a typical umpire would have done on the same pitches."""

from pathlib import Path

from umpire_pipeline.pitches.tables import CLEAN_PITCHES, GAMES, JUDGED_CALLS
from umpire_pipeline.store.schema import (
    Column,
    Rule,
    View,
    count,
    flag,
    fraction,
    number,
    published,
    text,
    working,
)

# A warning: accuracy and favor do not rest on this model, and should not be held back by it.
CALIBRATED = Rule(
    "calibrated",
    "Over the buckets, expected and actual accuracy differ by at most half a point, or by what chance explains.",
    """select sum(called_pitches * abs(accuracy - expected_accuracy)) / sum(called_pitches) as calibration_error,
           greatest(0.005, 2 * sum(sqrt(called_pitches * expected_accuracy * (1 - expected_accuracy)))
               / sum(called_pitches)) as allowed
       from checked having calibration_error > allowed""",
    blocking=False,
)

CALL_TRAINING = working(
    "call_training",
    "The calls that a season's networks learn from: those of complete regular-season games before its latest month.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number game_date is_called_strike plate_x plate_z sz_top sz_bot"),
        *JUDGED_CALLS.pick("pitch_type release_speed balls strikes stand p_throws"),
        *CLEAN_PITCHES.pick("vx0 vy0 vz0 ax ay az"),
        *GAMES.pick("umpire_id"),
    ],
)

CALL_NETWORKS = working(
    "call_networks",
    "Weights of the perceptrons that predict a typical umpire's call. No rows if the season has too few games.",
    key="reads_flight fold layer",
    columns=[
        flag("reads_flight", "Whether the network is for calls whose flight is known."),
        count("fold", "The network's number. It scores the games of that fold and trained on the others."),
        count("layer", "The layer's place in the network."),
        text("expected_accuracy_fit", "The games behind the expected-accuracy model, or that it is the shipped one."),
        Column("weights", "DOUBLE[][]", "A row of weights for each input, then the biases."),
    ],
)

NETWORKS_IN_USE = working(
    "networks_in_use",
    "The perceptrons that score the season's calls: its own, the previous season's or the shipped ones.",
    key="reads_flight fold layer",
    columns=CALL_NETWORKS.own_columns,
)

CALL_EXPECTATIONS = working(
    "call_expectations",
    "One row per graded call: what a typical umpire would do, scored out of sample.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number"),
        fraction("called_strike_probability", "Chance that a typical umpire calls it a strike."),
        fraction("correct_call_probability", "Chance that a typical umpire gets it right."),
        *CALL_NETWORKS.pick("expected_accuracy_fit"),
        number("network_log_odds", "The network's own log-odds of a strike. NULL where it is all but certain."),
        number("slope_x", "Their change for each inch that the pitch moves to the catcher's right."),
        number("slope_z", "Their change for each inch that it moves up."),
    ],
)

NETWORK_CALLS = working(
    "network_calls",
    "One row per graded call: what the network alone says of it.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number is_called_strike"),
        count("direction", "1 if the right call is a strike, -1 if a ball, and 0 if either.", -1, 1),
        number("strike_log_odds", "The log-odds of a strike call."),
        *CALL_EXPECTATIONS.pick("expected_accuracy_fit network_log_odds slope_x slope_z"),
    ],
)

GAME_SHIFTS = working(
    "game_shifts",
    "One row per graded game: how much better than the network the league had been calling, by earlier days alone.",
    key="game_pk",
    columns=[*GAMES.pick("game_pk"), number("league_shift", "The change in the log-odds of a right call.")],
)

GAME_PARKS = working(
    "game_parks",
    "One row per graded game without ABS in a known park: how its tracking was reading, by earlier days alone.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk"),
        *number(
            "known_offset_x_in", "How far to the catcher's right its park was known to read. Not for ABS games.", "in"
        ).with_interval(),
        *number("known_offset_z_in", "How far too high it was known to read.", "in").with_interval(),
    ],
)

CALIBRATION_CURVE = published(
    "calibration_curve",
    "Expected against actual accuracy, in 20 buckets of `correct_call_probability`.",
    key="bucket",
    columns=[
        count("bucket", "Twentieth of the probability scale, from 0.", high=19),
        count("called_pitches", "Tracked calls, less suspect ones."),
        fraction("expected_accuracy", "A typical umpire's accuracy on these pitches."),
        fraction("accuracy", "Share of graded calls that were right."),
    ],
    rules=[CALIBRATED],
)

CALIBRATION_OVERALL = View(
    "calibration_overall",
    f"{CALIBRATION_CURVE.description} All seasons together.",
    Path(__file__).with_name("calibration_overall.sql"),
)
