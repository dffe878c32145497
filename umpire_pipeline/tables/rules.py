"""Checks on tables, beyond keys and ranges."""

from umpire_pipeline.tables.schema import Rule

MAX_R_HAT, MIN_BULK_ESS = 1.01, 400

PITCH_KEYS_UNIQUE = Rule(
    "pitch_keys_unique",
    "No two rows share a game, plate appearance and pitch number.",
    """select game_pk, at_bat_number, pitch_number from {table} where pitch_number is not null
       group by all having count(*) > 1""",
)

SAMPLER = (
    Rule(
        "r_hat",
        f"R-hat is at most {MAX_R_HAT} for every quantity.",
        f"select model, max_r_hat from {{table}} where not coalesce(max_r_hat <= {MAX_R_HAT}, false)",
    ),
    Rule(
        "bulk_ess",
        f"The bulk effective sample size is at least {MIN_BULK_ESS} for every quantity.",
        f"select model, min_bulk_ess from {{table}} where not coalesce(min_bulk_ess >= {MIN_BULK_ESS}, false)",
    ),
    Rule(
        "no_divergences",
        "The sampler made no divergent transition.",
        "select model, divergences from {table} where divergences > 0",
    ),
)

CALL_VALUES_POSITIVE = Rule(
    "call_values_positive",
    "A ball is worth more to the batter than a strike in every state and count.",
    "select bases, outs, balls, strikes, call_value from {table} where not coalesce(call_value > 0, false)",
)

# A warning: accuracy and favor do not rest on this model, and should not be held back by it.
CALIBRATED = Rule(
    "calibrated",
    "Over the buckets, expected and actual accuracy differ by at most half a point, or by what chance explains.",
    """select sum(called_pitches * abs(accuracy - expected_accuracy)) / sum(called_pitches) as calibration_error,
           greatest(0.005, 2 * sum(sqrt(called_pitches * expected_accuracy * (1 - expected_accuracy)))
               / sum(called_pitches)) as allowed
       from {table} having calibration_error > allowed""",
    blocking=False,
)

UNKNOWNS_EXPLAINED = Rule(
    "unknowns_explained",
    "Accuracy and favor are NULL exactly where a reason is given.",
    """select game_pk from {table}
       where (accuracy is null) = (no_grade_reason is null) or (home_favor is null) = (no_run_values_reason is null)""",
)

INDICES_NESTED = Rule(
    "indices_nested",
    "The hull lies within the first rectangle, so i_ch <= i_r1 <= i_r10.",
    "select game_pk, i_ch, i_r1, i_r10 from {table} where i_ch > i_r1 or i_r1 > i_r10",
)

NET_RUNS_BALANCE = Rule(
    "net_runs_balance",
    "One team's gain is another's loss, so net runs sum to zero.",
    "select sum(net_runs) as total from {table} having abs(total) > 1e-6",
)
