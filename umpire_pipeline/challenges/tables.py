"""When players challenge a call, and when they should."""

from umpire_pipeline.pitches.tables import JUDGED_CALLS
from umpire_pipeline.run_values.tables import CALL_STAKES, SITUATION, WIN_PROBABILITIES
from umpire_pipeline.store.schema import Column, Rule, count, flag, fraction, number, published, text, wins, working

COSTS_POSITIVE = Rule(
    "costs_positive",
    "At the first pitch a challenge is worth something, and the last one more than the one before it.",
    """select is_home_team, list(challenge_cost_wins order by challenges_left) as costs from checked
       where inning = 1 and inning_topbot = 'Top' and outs = 0 and home_lead = 0
       group by all having not (costs[1] > costs[2] and costs[2] > 0)""",
)

CHALLENGE_TRAINING = working(
    "challenge_training",
    "The calls that the challenge model learns from: those that could be challenged, before the season's latest month.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number game_date is_called_strike challenges_left"),
        *CALL_STAKES.pick("call_value call_value_wins"),
        number("wrong_by_in", "How far the call was from being right; negative if it was right.", "in"),
        count("outs_left", "Outs to the end of the ninth inning, or of this extra one.", 1, 54),
        flag("ends_turn", "Whether the call was strike three or ball four."),
        flag("would_end_turn", "Whether the other call would have been."),
        text("nearest_edge", "The zone's `top`, `bottom`, `inside` or `outside`."),
        fraction("other_call_probability", "Chance that a typical umpire makes the other call."),
        flag("was_challenged", "Whether it was challenged."),
        flag("was_by_pitcher", "For a challenge by a named player of the fielding side: whether he was the pitcher."),
    ],
)

CHALLENGE_MODEL = published(
    "challenge_model",
    "One row per side: the probit of a typical player's challenging, and how well he sees. ABS seasons only.",
    key="challenger",
    columns=[
        *JUDGED_CALLS.pick("challenger"),
        number("intercept", "The probit's constant."),
        number("per_inch", "Its slope in the distance by which the call was wrong, at the same surprise."),
        number("per_log_runs", "Its slope in the logarithm of `call_value`."),
        number("per_log_wins", "Its slope in the logarithm of `call_value_wins` plus 0.001."),
        number("with_one_left", "Its shift when only one challenge is left."),
        number("per_inning_left", "Its slope in the outs left in the game, over six."),
        number("if_ends_turn", "Its shift when the call is strike three or ball four."),
        number("if_would_end_turn", "Its shift when the other call would be."),
        number("at_top", "Its shift when the nearest edge is the top, not the outside."),
        number("at_bottom", "The same for the bottom."),
        number("at_inside", "The same for the inside."),
        number("per_surprise", "Its slope in the log-odds that a typical umpire makes the other call."),
        number(
            "eye_noise_in",
            "One over the slope in distance of the probit fitted without the surprise. "
            "It includes differences between players, so it is too large.",
            "in",
            low=0,
        ),
        fraction("pitchers_share", "The share of the side's challenges that pitchers make."),
        Column("wrong_by_counts", "INTEGER[]", "Calls by how wrong they were, in quarter inches from -20 to 12."),
        text("challenge_fit", "The games behind the challenge model, or that it is the shipped one."),
    ],
)

SITUATION_COSTS = published(
    "situation_costs",
    "One row per row of `win_probabilities`: the wins that a failed challenge of that pitch costs. ABS seasons only.",
    key=SITUATION,
    columns=[
        *WIN_PROBABILITIES.pick(SITUATION),
        wins("batting_cost_with_one", "For a called strike, if the batting team has one challenge left.", low=0),
        wins("batting_cost_with_two", "The same with two left.", low=0),
        wins("fielding_cost_with_one", "For a called ball, if the fielding team has one challenge left.", low=0),
        wins("fielding_cost_with_two", "The same with two left.", low=0),
    ],
)

CHALLENGE_COSTS = published(
    "challenge_costs",
    "What losing a challenge costs a team in the regular season, at a new batter with the bases empty. "
    "Inning 10 stands for every extra inning. ABS seasons only.",
    key="inning inning_topbot outs home_lead is_home_team challenges_left",
    columns=[
        *WIN_PROBABILITIES.pick("inning inning_topbot outs home_lead"),
        flag("is_home_team", "Whether the challenges are the home team's."),
        *JUDGED_CALLS.pick("challenges_left"),
        wins(
            "challenge_cost_wins", "Wins expected from the team's later challenges, less those with one fewer.", low=0
        ),
    ],
    rules=[COSTS_POSITIVE],
)

CALL_CHALLENGES = working(
    "call_challenges",
    "One row per call of a complete ABS game with values in wins: what players do, and what the rule says.",
    key="game_pk call_number",
    columns=[
        *JUDGED_CALLS.pick("game_pk call_number"),
        fraction("challenge_probability", "Chance that a typical player challenges the call. ABS games only."),
        *CHALLENGE_COSTS.pick("challenge_cost_wins"),
        fraction(
            "break_even_confidence", "How sure of a miss a player must be for a challenge to pay. NULL without one."
        ),
        fraction(
            "rule_challenge_probability",
            "Chance of a challenge by a team of typical players that follows the break-even rule all game.",
        ),
        fraction("card_challenge_probability", "The same if it follows the dugout card."),
    ],
)
