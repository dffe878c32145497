"""The tables. All but the raw ones are built a season at a time and start with a `season` column."""

# fmt: off
from umpire_pipeline.tables import rules
from umpire_pipeline.tables.columns import COLUMNS
from umpire_pipeline.tables.schema import Rule, Table

TABLES: dict[str, Table] = {}


def _table(
    name: str, description: str, key: str, columns: str, *checks: Rule, published: bool = True, raw: bool = False
) -> Table:
    """Declare a table. A column written as `name±` comes with the two ends of its interval."""
    key_names = key.split() if raw else ["season", *key.split()]
    names = list(key_names)
    for word in columns.split():
        stem = word.removesuffix("±")
        names += [stem] if stem == word else [stem, f"{stem}_low", f"{stem}_high"]
    declared = tuple(COLUMNS[column] for column in names)
    TABLES[name] = Table(name, description, tuple(key_names), declared, checks, published and not raw)
    return TABLES[name]


_GAME = "game_date game_type home_team away_team"
_SITUATION = "at_bat_number pitch_number inning inning_topbot outs balls strikes bases"
_PITCH = "batter pitcher catcher stand p_throws pitch_type release_speed plate_x plate_z sz_top sz_bot"
_RECORD = f"{_SITUATION} bat_score fld_score post_bat_score {_PITCH} description events"
_VERDICT = f"""game_date {_SITUATION} home_score away_score {_PITCH} zone_rule is_called_strike challenger is_overturned
    challenges_left ungraded_reason is_lob scaled_z edge_distance_in strike_probability correct_call is_incorrect
    is_incorrect_no_tolerance"""
_GAME_FACTS = f"""{_GAME} home_final_score away_final_score innings umpire_id umpire_name plate_changed_hands zone_rule
    is_simulated is_complete incomplete_reason in_season_totals in_umpire_totals no_grade_reason"""
_ACCURACY = """called_pitches incorrect_calls accuracy accuracy_no_tolerance called_ball_accuracy called_strike_accuracy
    expected_incorrect_calls expected_accuracy accuracy_above_expected consistency"""
_INDICES = "i_r1 i_r10 i_ch i_ach"
_ZONE_FIGURES = """zone_size_sqft nonconformity_sqft excess_nonconformity_sqft consensus_accuracy rulebook_accuracy
    no_zone_reason"""
_SKILL = "skill± skill_rank± skill_percentile"
_GAINS = "games called_pitches priced_calls misses_for misses_against net_runs strikes_above_expected"
_CHALLENGES = """games challenges overturned_calls overturn_rate pooled_overturn_rate± runs_recovered
    unchallenged_misses unchallenged_runs"""

RAW_SCHEDULE = _table(
    "raw_schedule", "One row per scheduled game, from the Stats API.",
    "game_pk", "game_date ended_on game_type game_state scheduled_innings home_final_score away_final_score",
    raw=True,
)
RAW_PITCHES = _table(
    "raw_pitches", "Every imported or downloaded copy of a pitch. The stored files keep all other columns too.",
    "game_pk", f"{_GAME} {_RECORD} batter_name pitcher_name set_aside_reason row_number",
    raw=True,
)
RAW_UMPIRES = _table(
    "raw_umpires", "One row per game whose plate umpire is known.", "game_pk", "umpire_id umpire_name is_imported",
    raw=True,
)
RAW_CHALLENGES = _table(
    "raw_challenges", "One row per ABS challenge, and one without a pitch for a game that had none.",
    "game_pk", "at_bat_number pitch_number challenger is_overturned has_abs plate_changed_hands",
    raw=True,
)
RAW_PLAYERS = _table("raw_players", "Players' names, from the Stats API.", "player_id", "player_name", raw=True)
RAW_FETCHES = _table(
    "raw_fetches", "When Savant was last asked for each played game, and how many pitches it had.",
    "game_pk", "fetched_on late_fetches pitches",
    raw=True,
)

CLEAN_PITCHES = _table(
    "clean_pitches", "One row per pitch, after copies are merged and impossible rows set aside.",
    "game_pk pitch_index", f"game_date {_RECORD} pitch_result outcome",
    rules.PITCH_KEYS_UNIQUE,
)
SET_ASIDE_PITCHES = _table(
    "set_aside_pitches", "One row per stored row that cannot be a real pitch, with the reason.",
    "row_number", "game_pk game_date at_bat_number pitch_number description set_aside_reason",
)
GAME_COVERAGE = _table(
    "game_coverage", "One row per stored game: what its pitches cover.",
    "game_pk", f"""{_GAME} home_final_score away_final_score innings pitches has_pitch_keys has_runners has_run_history
    coverage_gap looks_finished""",
    published=False,
)
GAMES = _table(
    "games", "One row per stored game, of any type: its umpire, its rule and what it may be used for.",
    "game_pk", f"""{_GAME_FACTS} is_game_type_assumed pitches has_pitch_keys has_runners has_run_history
    is_before_cutoff""",
)
PLAYERS = _table("players", "One row per player whose name is known.", "player_id", "player_name")
JUDGED_CALLS = _table(
    "judged_calls", "One row per call: the umpire's own call, its distance from the zone and the verdict.",
    "game_pk call_number", _VERDICT,
    published=False,
)

RUN_TALLIES = _table(
    "run_tallies", "Pitches of whole regular-season games, innings 1 to 8, counted by what followed them.",
    "is_before_cutoff bases outs balls strikes tally_result is_take runs_to_end next_state runs_on_move",
    "pitches games first_date last_date",
    published=False,
)
RUN_POSTERIOR = _table(
    "run_posterior", "Posterior draws of both Stan models, fitted on the season and the two before it.",
    "model quantity element", "run_values_fit draws",
)
SAMPLER_DIAGNOSTICS = _table(
    "sampler_diagnostics", "One row per Stan model: how well its chains mixed.",
    "model", "run_values_fit chains draws_per_chain max_r_hat min_bulk_ess divergences",
    *rules.SAMPLER,
)
RUN_EXPECTANCY = _table(
    "run_expectancy", "One row per base-out state and count: expected runs and the price of a missed call.",
    "outs bases balls strikes",
    "take_expected_runs± called_ball_change± called_strike_change± expected_runs± call_value± run_values_fit",
    rules.CALL_VALUES_POSITIVE,
)
OUTCOME_EXPECTANCY = _table(
    "outcome_expectancy", "One row per base-out state and outcome of a plate appearance, from Spencer's model.",
    "outs bases plate_outcome", "outcome_expected_runs±",
)
COUNT_PROBABILITIES = _table(
    "count_probabilities", "One row per count, from Spencer's model.", "balls strikes", "p_strike± p_strikeout±",
)

CALL_NETWORKS = _table(
    "call_networks", "Weights of the perceptrons that predict an average umpire's call.",
    "fold layer", "expected_accuracy_fit weights",
    published=False,
)
CALL_EXPECTATIONS = _table(
    "call_expectations", "One row per graded call: what an average umpire would do, scored out of sample.",
    "game_pk call_number", "called_strike_probability correct_call_probability expected_accuracy_fit",
    published=False,
)
CALIBRATION_CURVE = _table(
    "calibration_curve", "Expected against actual accuracy, in 20 buckets of `correct_call_probability`.",
    "bucket", "called_pitches expected_accuracy accuracy",
    rules.CALIBRATED,
)

CALLED_PITCHES = _table(
    "called_pitches", "One row per call, with its situation, verdict, difficulty and run value.",
    "game_pk call_number", f"{_VERDICT} called_strike_probability correct_call_probability call_value",
)
MISSED_CALLS = _table(
    "missed_calls", "One row per missed call, with its distance, its price and the game's favor so far.",
    "game_pk call_number",
    "is_called_strike is_overturned is_lob miss_distance_in call_value home_favor running_favor±",
)
GAME_SCORECARDS = _table(
    "game_scorecards", "One row per regular-season or postseason game: the umpire's scorecard.",
    "game_pk", f"""{_GAME_FACTS} {_ACCURACY} called_balls called_strikes untracked_calls suspect_calls home_favor±
    total_run_impact no_run_values_reason challenges overturned_calls home_favor_after_challenges run_values_fit
    expected_accuracy_fit""",
    rules.UNKNOWNS_EXPLAINED,
)

GAME_CONSISTENCY = _table(
    "game_consistency", "One row per game: Hunter's four inconsistency indices. Lower is more consistent.",
    "game_pk", f"{_INDICES} overlap_sqft no_index_reason",
    rules.INDICES_NESTED,
)
GAME_SHAPES = _table(
    "game_shapes", "One row per whole game and batter's hand: the shapes behind the indices, on scaled heights.",
    "game_pk stand", "rectangles strike_hull ball_hull empty_discs",
)
GAME_ZONES = _table(
    "game_zones", "One row per whole game: its estimated zone, on scaled heights, and the calls' agreement with it.",
    "game_pk", "consistency zone_wkt",
)

MEASURED_GAMES = _table(
    "measured_games", "One row per game that has shapes, so that an unchanged game is not measured again.",
    "game_pk", "calls_digest",
    published=False,
)

CONSENSUS_ZONES = _table(
    "consensus_zones", "The league's zone for each batter's hand, in unscaled feet.", "stand", "area_sqft zone_wkt",
)
UMPIRE_ZONES = _table(
    "umpire_zones", "One row per umpire with 20 games or more and batter's hand, in unscaled feet.",
    "umpire_id stand", "area_sqft zone_wkt",
)
UMPIRE_ZONE_FIGURES = _table(
    "umpire_zone_figures", "One row per umpire: the zone's size and its agreement with the league and the rule book.",
    "umpire_id", _ZONE_FIGURES,
    published=False,
)
UMPIRE_SKILL = _table(
    "umpire_skill", "One row per umpire: accuracy above expected, pooled, with intervals.", "umpire_id", _SKILL,
    published=False,
)
UMPIRE_SEASONS = _table(
    "umpire_seasons", "One row per umpire: the regular season's figures. Game indices and consistency are means.",
    "umpire_id", f"""umpire_name zone_rule is_simulated games {_ACCURACY} {_SKILL} {_INDICES} {_ZONE_FIGURES}
    plate_appearances walk_rate strikeout_rate""",
)
UMPIRE_CORRELATIONS = _table(
    "umpire_correlations", "The correlation matrix of nine season figures, one row per pair.",
    "figure other_figure", "correlation",
)
UMPIRE_COMPONENTS = _table(
    "umpire_components", "Principal components of the nine figures, one row per component and figure.",
    "component figure", "component_name loading variance_explained",
)
UMPIRE_COMPONENT_SCORES = _table(
    "umpire_component_scores", "One row per umpire with 20 games or more and principal component.",
    "umpire_id component", "component_name component_score",
)

TEAM_SEASONS = _table(
    "team_seasons", "One row per team: what it gained and lost on missed calls in the regular season.",
    "team", f"zone_rule {_GAINS} strikes_above_expected_batting",
    rules.NET_RUNS_BALANCE,
)
PLAYER_SEASONS = _table(
    "player_seasons", "One row per catcher, pitcher and batter: what he gained and lost on missed calls.",
    "role player_id", f"player_name team zone_rule {_GAINS}",
)
UMPIRE_CHALLENGES = _table(
    "umpire_challenges", "One row per umpire: challenges of his calls in regular-season ABS games.",
    "umpire_id", f"umpire_name {_CHALLENGES}",
)
TEAM_CHALLENGES = _table(
    "team_challenges", "One row per team: the challenges that it made, and did not make, in regular-season ABS games.",
    "team", _CHALLENGES,
)

BUILD_PARAMETERS = _table(
    "build_parameters", "The run configuration behind the season's published tables.", "step parameter", "value",
)

RAW = tuple(table for table in TABLES.values() if table.name.startswith("raw_"))
PUBLISHED = tuple(table for table in TABLES.values() if table.is_published)
