"""Who made the call: the parts of umpire, catcher, pitcher, batter and park."""

from umpire_pipeline.expected_accuracy.tables import CALL_EXPECTATIONS
from umpire_pipeline.ingest.tables import RAW_PLAYERS
from umpire_pipeline.pitches.tables import GAMES, JUDGED_CALLS
from umpire_pipeline.run_values.tables import CALL_STAKES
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
    working,
)

EDGES = ("top", "bottom", "inside", "outside")
COUNT_GROUPS = ("other counts", "batter ahead", "two strikes")
MAX_LAST_STEP = 0.001

CONVERGED = Rule(
    "converged",
    f"The last step of the fit moved no coefficient by over {MAX_LAST_STEP}.",
    f"select last_step from checked where not coalesce(last_step <= {MAX_LAST_STEP}, false)",
)
FRAMING_CENTRED = Rule(
    "framing_centred",
    "Framing is against the average catcher, so it sums to zero.",
    "select sum(framing_runs) as total from checked having abs(total) > 0.01",
)

CLOSE_CALLS = working(
    "close_calls",
    "The calls of complete regular-season games that could have gone either way, with who had a part in them.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number is_called_strike edge_distance_in balls strikes stand"),
        *JUDGED_CALLS.pick("catcher pitcher batter"),
        *CALL_EXPECTATIONS.pick("called_strike_probability network_log_odds slope_x slope_z"),
        *CALL_STAKES.pick("call_value"),
        *GAMES.pick("game_date umpire_id home_team venue_id venue_name"),
        flag("is_abs_rule", "Whether the game is graded by the ABS zone."),
        flag("is_undone", "Whether a challenge changed the call."),
        text("fielding_team", "The catcher's team."),
        text("batting_team", "The batter's team."),
        text("park", "The venue, or else the home team. NULL under ABS."),
        count("month", "The month.", 1, 12),
        flag("is_right", "Whether the pitch was right of the plate's center, from the catcher's view."),
        flag("is_high", "Whether it was nearer the top of the zone than the bottom."),
    ],
)

SPREAD_TRAINING = working(
    "spread_training",
    "The close calls before the season's latest month.",
    key="game_pk call_number",
    columns=CLOSE_CALLS.own_columns,
)

CALL_MODEL_DIAGNOSTICS = published(
    "call_model_diagnostics",
    "One row for the model of the call, which is fitted on the season's complete regular-season games to date.",
    key="",
    columns=[
        count("close_calls", "Calls that could have gone either way. The others say nothing of who made them."),
        count("coefficients", "Coefficients fitted."),
        number("last_step", "The largest change of a coefficient in the fit's last step.", low=0),
        number("network_log_loss", "Mean log loss of the network alone on those calls.", low=0),
        number(
            "model_log_loss", "The same with the effects. It flatters them, as they were fitted on these calls.", low=0
        ),
    ],
    rules=[CONVERGED],
)

EFFECT_SPREADS = published(
    "effect_spreads",
    "One row per way in which umpires, catchers, pitchers, batters or parks differ. "
    "It is estimated on the games before the season's latest month, and is empty while there are none.",
    key="party pattern",
    columns=[
        text("party", "Who differs.", "league", "umpire", "catcher", "pitcher", "batter", "park"),
        text("pattern", "In what."),
        count("members", "How many of them there are."),
        number("spread", "Their estimated standard deviation: in inches, or for sharpness as a share.", low=0),
    ],
)

FITTED_SPREADS = working(
    "fitted_spreads",
    "`effect_spreads`, on the scale of the model's coefficients.",
    key="party pattern",
    columns=EFFECT_SPREADS.pick("party pattern spread"),
)

UMPIRE_EVIDENCE = working(
    "umpire_evidence",
    "One row per game in an umpire's totals: what its calls alone say of each term of his zone.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk game_date umpire_id"),
        Column("observed", "DOUBLE[]", "Each term, as the game measures it."),
        Column("precision", "DOUBLE[]", "One over the variance of that; zero where the game says nothing."),
        number("strikes_per_inch", "Called strikes that a zone an inch larger would add to the game.", "calls"),
    ],
)

GAME_FORECASTS = working(
    "game_forecasts",
    "One row per game whose umpire is known: what was expected of him before that day.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk"),
        number(
            "forecast_extra_strikes",
            "The umpire's part of `extra_strikes`, as known before that day. NULL before his first stored game.",
            "calls",
        ),
    ],
)

UMPIRE_OUTLOOKS = working(
    "umpire_outlooks",
    "One row per umpire of the season: each term of his zone, as expected on the day after its last game.",
    key="umpire_id",
    columns=[
        *GAMES.pick("umpire_id"),
        Column("mean", "DOUBLE[]", "Each term's mean."),
        Column("variance", "DOUBLE[]", "Each term's variance."),
    ],
)

TENDENCY_DRIFT = published(
    "tendency_drift",
    "One row per kind of tendency: how it changes with time, as estimated from the season and all earlier ones. "
    "Spreads are standard deviations, in inches or, for sharpness, as a share.",
    key="pattern",
    columns=[
        *EFFECT_SPREADS.pick("pattern"),
        number("lasting_spread", "Of the part that an umpire keeps.", low=0),
        number("drifting_spread", "Of the part that fades.", low=0),
        number("nightly_spread", "Of one game's own, its catchers' included.", low=0),
        number("drift_days", "Days in which the drifting part fades to 37%.", low=0),
        fraction("kept_a_year", "The lasting part's correlation from one season to the next."),
        fraction("kept_across_abs", "The share of that which survives the change of rule in 2026."),
    ],
)

UMPIRE_READINGS = working(
    "umpire_readings",
    "One row per figure that is read off an umpire's terms, as a linear function of them.",
    key="reading",
    columns=[
        text("reading", "The figure."),
        number("at_league", "Its value for the league."),
        number("league_variance", "The variance of that, where it is counted from the league's calls.", low=0),
        Column("gradient", "DOUBLE[]", "Its change with each term."),
    ],
)

PLAYER_EDGES = published(
    "player_edges",
    "One row per pitcher or batter, team, batter's hand and edge: how much he lives on that edge.",
    key="role player_id team stand edge",
    columns=[
        text("role", "The part that the player had in these calls.", "batter", "catcher", "pitcher"),
        *RAW_PLAYERS.pick("player_id"),
        text("team", "The team's code. A player's whole season lists all of his, as in `BOS/NYY`."),
        *JUDGED_CALLS.pick("stand"),
        text("edge", "The edge of the zone, as the batter sees it.", *EDGES),
        number(
            "edge_strikes_per_inch",
            "Called strikes that his season would gain if that edge moved out an inch.",
            "calls",
        ),
        day("last_call_date", "The date of his latest close call there."),
    ],
)

FRAMING = working(
    "framing",
    "One row per catcher with priced calls and team that he caught for.",
    key="player_id stint",
    columns=[
        *RAW_PLAYERS.pick("player_id"),
        text("stint", "The team's code; empty if the file names none."),
        *runs(
            "framing_runs",
            "Runs that a catcher saved by his effect on the umpire's calls, against the average catcher.",
        ).with_interval(),
        *runs(
            "framing_runs_after_challenges", "The part of that which the league's challenges leave standing. From 2026."
        ).with_interval(),
    ],
    rules=[FRAMING_CENTRED],
)

PARK_OFFSETS = published(
    "park_offsets",
    "One row per home team and month without ABS: the tracked location less the true one, against the league's. "
    "The park is the one in which the team was at home most that month.",
    key="home_team month",
    columns=[
        *GAMES.pick("home_team"),
        *CLOSE_CALLS.pick("month"),
        *GAMES.pick("venue_id venue_name"),
        *number("offset_x_in", "Positive where it read to the catcher's right.", "in").with_interval(),
        *number("offset_z_in", "Positive where it read high.", "in").with_interval(),
    ],
)

UMPIRE_TENDENCIES = published(
    "umpire_tendencies",
    "One row per umpire, batter's hand and edge of the zone: what to expect in his next game, from all of his so far.",
    key="umpire_id stand edge",
    columns=[
        *GAMES.pick("umpire_id"),
        *PLAYER_EDGES.pick("stand edge"),
        *number("shift_in", "How far the umpire's edge lies outside the league's.", "in").with_interval(),
        *fraction(
            "wrong_strike_share", "Share of his called strikes within 2 in. of this edge that miss the zone."
        ).with_interval(),
        fraction("league_wrong_strike_share", "The same for the league."),
        *fraction(
            "wrong_ball_share", "Share of his called balls within 2 in. of this edge that touch it."
        ).with_interval(),
        fraction("league_wrong_ball_share", "The same for the league."),
    ],
)

UMPIRE_COUNT_TENDENCIES = published(
    "umpire_count_tendencies",
    "One row per umpire and kind of count: his whole zone against the league's in those counts.",
    key="umpire_id count_group",
    columns=[
        *GAMES.pick("umpire_id"),
        text("count_group", "Two strikes; else more balls than strikes; or neither.", *COUNT_GROUPS),
        *UMPIRE_TENDENCIES.pick("shift_in shift_in_low shift_in_high"),
        number("league_shift_in", "How far the league's own edge lies outside that of `other counts`.", "in"),
    ],
)

UMPIRE_EXTRAS = working(
    "umpire_extras",
    "One row per umpire: what his tendencies add to a game of the league's pitches.",
    key="umpire_id",
    columns=[
        *GAMES.pick("umpire_id"),
        *(
            column
            for name, unit, meaning in (
                (
                    "strikes",
                    "calls",
                    "Called strikes that the umpire is expected to add to his next game, on the league's pitches.",
                ),
                ("walks", None, "Walks that they add."),
                ("strikeouts", None, "Strikeouts that they add."),
                ("runs", "runs", "Runs that they add, for both teams together. NULL if no game has runners."),
            )
            for column in number(f"extra_{name}_per_game", meaning, unit).with_interval()
        ),
    ],
)
