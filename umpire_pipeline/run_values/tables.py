"""What each call is worth, in runs and in wins."""

from umpire_pipeline.baseball.situations import CELLS, LARGEST_LEAD, OUTCOMES
from umpire_pipeline.pitches.tables import GAMES, JUDGED_CALLS
from umpire_pipeline.store.schema import (
    Column,
    Rule,
    count,
    day,
    flag,
    fraction,
    number,
    published,
    runs,
    text,
    wins,
    working,
)

MAX_R_HAT, MIN_BULK_ESS = 1.01, 400

R_HAT = Rule(
    "r_hat",
    f"R-hat is at most {MAX_R_HAT} for every quantity.",
    f"select model, max_r_hat from checked where not coalesce(max_r_hat <= {MAX_R_HAT}, false)",
)
BULK_ESS = Rule(
    "bulk_ess",
    f"The bulk effective sample size is at least {MIN_BULK_ESS} for every quantity.",
    f"select model, min_bulk_ess from checked where not coalesce(min_bulk_ess >= {MIN_BULK_ESS}, false)",
)
NO_DIVERGENCES = Rule(
    "no_divergences",
    "The sampler made no divergent transition.",
    "select model, divergences from checked where divergences > 0",
)
CALL_VALUES_POSITIVE = Rule(
    "call_values_positive",
    "A ball is worth more to the batter than a strike in every state and count.",
    "select bases, outs, balls, strikes, call_value from checked where not coalesce(call_value > 0, false)",
)

RUN_TALLIES = working(
    "run_tallies",
    "Pitches of complete regular-season games, innings 1 to 8, counted month by month by what followed them.",
    key="is_before_cutoff game_group bases outs balls strikes tally_result is_take runs_to_end next_state runs_on_move",
    columns=[
        *GAMES.pick("is_before_cutoff"),
        count(
            "game_group", "The game's id modulo 50. The groups' scatter shows how sure Spencer's model can be.", high=49
        ),
        *JUDGED_CALLS.pick("bases outs balls strikes"),
        text("tally_result", "The plate appearance's outcome on its last pitch, else the pitch's result."),
        flag("is_take", "Whether the pitch was a call."),
        count("runs_to_end", "Runs from the pitch to the end of its half-inning."),
        count("next_state", "Base-out state at the next pitch: 0 to 23, 24 after the third out, -1 unknown.", -1, 24),
        count("runs_on_move", "Runs from the pitch until the next."),
        *GAMES.pick("pitches"),
        count("games", "Games counted."),
        day("first_date", "Date of the earliest game counted."),
        day("last_date", "Date of the latest game counted."),
    ],
)

RUN_TRAINING = working(
    "run_training",
    "The tallies that a season's run values are fitted on: its own up to its latest month, and two earlier seasons'.",
    key="game_group state count tally_result is_take runs_to_end next_state runs_on_move",
    columns=[
        *RUN_TALLIES.pick("game_group"),
        count("state", "Base-out state before the pitch, by outs then bases.", high=23),
        count("count", "The count before the pitch, by balls then strikes.", high=11),
        *RUN_TALLIES.pick("tally_result is_take runs_to_end next_state runs_on_move"),
        *RUN_TALLIES.pick("pitches games first_date last_date"),
    ],
)

RUN_POSTERIOR = published(
    "run_posterior",
    "Posterior draws of both Stan models, fitted on the season and the two before it.",
    key="model quantity element",
    columns=[
        text("model", "The Stan program.", "spencer", "pitch_chain"),
        text("quantity", "A parameter of the program, or a quantity derived from its parameters."),
        count(
            "element", "Place in the quantity from 0: states first by outs then bases, counts by balls then strikes."
        ),
        text("run_values_fit", "The games behind the run values, or that they are the shipped ones."),
        Column("draws", "FLOAT[]", "Posterior draws, chain after chain."),
    ],
)

SAMPLER_DIAGNOSTICS = published(
    "sampler_diagnostics",
    "One row per Stan model: how well its chains mixed.",
    key="model",
    columns=[
        *RUN_POSTERIOR.pick("model run_values_fit"),
        count("chains", "Chains sampled.", low=1),
        count("draws_per_chain", "Draws of each chain in `run_posterior`. The shipped ones are thinned.", low=1),
        number("max_r_hat", "Largest rank-normalized split R-hat of any quantity, before thinning."),
        number("min_bulk_ess", "Smallest bulk effective sample size of any quantity, before thinning.", "draws"),
        count("divergences", "Divergent transitions after warm-up."),
    ],
    rules=[R_HAT, BULK_ESS, NO_DIVERGENCES],
)

INTERVAL_WIDENINGS = published(
    "interval_widenings",
    "Spencer's model counts an inning's runs many times, so his posterior is too narrow. His tables' intervals are "
    "the posterior's, stretched around the estimate by these factors.",
    key="quantity element",
    columns=[
        *RUN_POSTERIOR.pick("quantity element"),
        number("widening", "The estimate's real standard error over its posterior's standard deviation.", low=1),
    ],
)

PITCH_MOVES = working(
    "pitch_moves",
    "The pitch chain at its posterior mean. Two-strike fouls change nothing, and are left out.",
    key="cell next_cell runs_on_move",
    columns=[
        count("cell", "State and count before the pitch: 12 times `state`, plus `count`.", high=len(CELLS) - 1),
        count("next_cell", f"The same at the next pitch; {len(CELLS)} after the third out.", high=len(CELLS)),
        *RUN_TALLIES.pick("runs_on_move"),
        fraction("chance", "Chance of this move from the cell."),
        fraction("chance_as_called_ball", "Chance that it is made on a called ball."),
        fraction("chance_as_called_strike", "Chance that it is made on a called strike."),
        fraction("chance_as_strike", "Chance that it is made on any strike."),
    ],
)

RUN_EXPECTANCY = published(
    "run_expectancy",
    "One row per base-out state and count: expected runs and the price of a missed call.",
    key="outs bases balls strikes",
    columns=[
        *JUDGED_CALLS.pick("outs bases balls strikes"),
        *runs(
            "take_expected_runs", "Spencer's runs to the end of the half-inning, if this pitch is taken.", low=0
        ).with_interval(),
        *runs("called_ball_change", "Spencer's change in expected runs for a called ball.").with_interval(),
        *runs("called_strike_change", "Spencer's change in expected runs for a called strike.").with_interval(),
        *runs("expected_runs", "Runs to the end of the half-inning, over all pitches.", low=0).with_interval(),
        *runs(
            "call_value", "Expected runs after a ball less expected runs after a strike: the price of a miss."
        ).with_interval(),
        *RUN_POSTERIOR.pick("run_values_fit"),
    ],
    rules=[CALL_VALUES_POSITIVE],
)

OUTCOME_EXPECTANCY = published(
    "outcome_expectancy",
    "One row per base-out state and outcome of a plate appearance, from Spencer's model.",
    key="outs bases plate_outcome",
    columns=[
        *JUDGED_CALLS.pick("outs bases"),
        text("plate_outcome", "How the plate appearance ends; `any` is the state's own mean.", "any", *OUTCOMES),
        *runs(
            "outcome_expected_runs", "Spencer's runs to the end of the half-inning, given the outcome.", low=0
        ).with_interval(),
    ],
)

COUNT_PROBABILITIES = published(
    "count_probabilities",
    "One row per count, from Spencer's model.",
    key="balls strikes",
    columns=[
        *JUDGED_CALLS.pick("balls strikes"),
        *fraction("p_strike", "Spencer's pi: the fitted chance of a strike at this count.").with_interval(),
        *fraction(
            "p_strikeout", "Spencer's K: the chance of three strikes before four balls from this count."
        ).with_interval(),
    ],
)

SITUATION = "inning inning_topbot has_automatic_runner outs bases balls strikes home_lead"

WIN_PROBABILITIES = published(
    "win_probabilities",
    "One row per situation of a game between equal teams. Inning 10 stands for every extra inning, "
    "and in a seven-inning game the first is inning 3.",
    key=SITUATION,
    columns=[
        *JUDGED_CALLS.pick("inning inning_topbot"),
        flag(
            "has_automatic_runner",
            "An extra inning that starts with a runner on second: from 2020, but not in the postseason.",
        ),
        *JUDGED_CALLS.pick("outs bases balls strikes"),
        count("home_lead", "The home team's runs less the visitors'.", -LARGEST_LEAD, LARGEST_LEAD),
        fraction("home_win_probability", "The home team's chance of winning, before the pitch."),
        wins("call_value_wins", "The batting team's chance of winning after a ball, less that after a strike.", low=0),
    ],
)

CALL_STAKES = working(
    "call_stakes",
    "One row per call: its row of `win_probabilities`, and what it was worth.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number"),
        count("inning_of_nine", "The inning as `win_probabilities` counts it.", 1, 10),
        *WIN_PROBABILITIES.pick("has_automatic_runner home_lead home_win_probability call_value_wins"),
        *RUN_EXPECTANCY.pick("call_value"),
    ],
)
