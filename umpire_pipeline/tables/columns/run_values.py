"""Columns about run expectancy and its posterior."""

from umpire_pipeline.baseball.situations import OUTCOMES
from umpire_pipeline.tables.schema import Column, count, day, flag, fraction, number, runs, text

TALLIES = "tally_result runs_to_end next_state runs_on_move pitches"

COLUMNS = (
    text("tally_result", "The plate appearance's outcome on its last pitch, else the pitch's result.")
    .made_from("outcome pitch_result"),
    flag("is_take", "Whether the pitch was a call.").made_from("description"),
    count("runs_to_end", "Runs from the pitch to the end of its half-inning.").made_from("bat_score post_bat_score"),
    count("next_state", "Base-out state at the next pitch: 0 to 23, 24 after the third out, -1 unknown.", -1, 24)
    .made_from("bases outs"),
    count("runs_on_move", "Runs from the pitch until the next.").made_from("bat_score post_bat_score"),
    day("first_date", "Date of the earliest game counted.").made_from("game_date"),
    day("last_date", "Date of the latest game counted.").made_from("game_date"),
    text("model", "The Stan program.", "spencer", "pitch_chain").made_from("tally_result"),
    text("quantity", "A parameter of the program, or a quantity derived from its parameters.").made_from(TALLIES),
    count("element", "Place in the quantity from 0: states first by outs then bases, counts by balls then strikes.")
    .made_from("bases outs balls strikes"),
    Column("draws", "FLOAT[]", "Posterior draws, chain after chain.").made_from(TALLIES),
    text("run_values_fit", "The games behind the run values, or that they are the shipped ones.")
    .made_from("first_date last_date games"),
    count("chains", "Chains sampled.", low=1).made_from(TALLIES),
    count("draws_per_chain", "Draws kept from each chain.", low=1).made_from(TALLIES),
    number("max_r_hat", "Largest rank-normalised split R-hat of any quantity.").made_from(TALLIES),
    number("min_bulk_ess", "Smallest bulk effective sample size of any quantity.", "draws").made_from(TALLIES),
    count("divergences", "Divergent transitions after warm-up.").made_from(TALLIES),
    *runs("take_expected_runs", "Spencer's runs to the end of the half-inning, if this pitch is taken.", low=0)
    .made_from("draws").with_interval(),
    *runs("called_ball_change", "Spencer's change in expected runs for a called ball.")
    .made_from("draws").with_interval(),
    *runs("called_strike_change", "Spencer's change in expected runs for a called strike.")
    .made_from("draws").with_interval(),
    *runs("expected_runs", "Runs to the end of the half-inning, over all pitches.", low=0)
    .made_from("draws").with_interval(),
    *runs("call_value", "Expected runs after a ball less expected runs after a strike: the price of a miss.")
    .made_from("draws bases outs balls strikes").with_interval(),
    text("plate_outcome", "How the plate appearance ends; `any` is the state's own mean.", "any", *OUTCOMES)
    .made_from("element"),
    *runs("outcome_expected_runs", "Spencer's runs to the end of the half-inning, given the outcome.", low=0)
    .made_from("draws").with_interval(),
    *fraction("p_strike", "Spencer's pi: the fitted chance of a strike at this count.")
    .made_from("draws").with_interval(),
    *fraction("p_strikeout", "Spencer's K: the chance of three strikes before four balls from this count.")
    .made_from("draws").with_interval(),
)  # fmt: skip
