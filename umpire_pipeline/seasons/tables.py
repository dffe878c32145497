"""The regular season's totals for umpires, teams and players."""

from umpire_pipeline.baseball.intervals import Z
from umpire_pipeline.consistency.tables import GAME_CONSISTENCY, UMPIRE_ZONE_FIGURES
from umpire_pipeline.effects.tables import FRAMING, PLAYER_EDGES, UMPIRE_EXTRAS
from umpire_pipeline.ingest.tables import RAW_PITCHES, RAW_PLAYERS
from umpire_pipeline.pitches.tables import GAMES
from umpire_pipeline.run_values.tables import RUN_TALLIES
from umpire_pipeline.scorecards.tables import GAME_SCORECARDS
from umpire_pipeline.store.schema import Rule, count, fraction, number, published, runs, text, wins, working

NET_RUNS_BALANCE = Rule(
    "net_runs_balance",
    "One team's gain is another's loss, so net runs and net wins sum to zero.",
    "select sum(net_runs) as runs, sum(net_wins) as wins from checked having abs(runs) > 1e-6 or abs(wins) > 1e-6",
)

UMPIRE_SEASONS = published(
    "umpire_seasons",
    "One row per umpire: the regular season's figures. Game indices and consistency are means.",
    key="umpire_id",
    columns=[
        *GAMES.pick("umpire_id umpire_name zone_rule is_simulated"),
        *RUN_TALLIES.pick("games"),
        *GAME_SCORECARDS.pick("called_pitches incorrect_calls accuracy accuracy_no_tolerance called_ball_accuracy"),
        *GAME_SCORECARDS.pick("called_strike_accuracy expected_incorrect_calls expected_accuracy"),
        *GAME_SCORECARDS.pick("accuracy_above_expected consistency"),
        *fraction("skill", "Accuracy above expected less the league's, adjusted for luck.", low=-1).with_interval(),
        *count("skill_rank", "Place by skill among umpires with 10 games or more; 1 is best.", low=1).with_interval(),
        fraction("skill_percentile", "Share of the season's umpires with less skill, counting half of this one."),
        *fraction(
            "career_skill", "Skill against the league's, from this season and, fading, all earlier ones.", low=-1
        ).with_interval(),
        count("career_games", "Games behind `career_skill`.", low=1),
        *UMPIRE_EXTRAS.figures,
        *GAME_CONSISTENCY.pick("i_r1 i_r10 i_ch i_ach"),
        *UMPIRE_ZONE_FIGURES.pick("zone_size_sqft nonconformity_sqft excess_nonconformity_sqft consensus_accuracy"),
        *UMPIRE_ZONE_FIGURES.pick("rulebook_accuracy no_zone_reason"),
        count("plate_appearances", "Plate appearances, less intentional walks."),
        fraction("walk_rate", "Walks per plate appearance, intentional ones left out."),
        fraction("strikeout_rate", "Strikeouts per plate appearance."),
    ],
)

UMPIRE_CORRELATIONS = published(
    "umpire_correlations",
    "The correlation matrix of nine season figures, one row per pair.",
    key="figure other_figure",
    columns=[
        text("figure", "A column of `umpire_seasons`."),
        text("other_figure", "The column that it is compared with."),
        number("correlation", "Pearson's r over umpires with 20 games or more.", low=-1, high=1),
    ],
)

UMPIRE_COMPONENTS = published(
    "umpire_components",
    "Principal components of the nine figures, one row per component and figure.",
    key="component figure",
    columns=[
        count("component", "The principal component's number; 1 explains most.", low=1),
        *UMPIRE_CORRELATIONS.pick("figure"),
        text("component_name", "Its name, where the loadings bear one out.", "zone quality", "pitcher friendliness"),
        number("loading", "The standardized figure's weight in the component.", low=-1, high=1),
        fraction("variance_explained", "The component's share of the variance."),
    ],
)

UMPIRE_COMPONENT_SCORES = published(
    "umpire_component_scores",
    "One row per umpire with 20 games or more and principal component.",
    key="umpire_id component",
    columns=[
        *GAMES.pick("umpire_id"),
        *UMPIRE_COMPONENTS.pick("component component_name"),
        number("component_score", "The umpire's score on the component; the mean is 0."),
    ],
)

TEAM_SEASONS = published(
    "team_seasons",
    "One row per team: what it gained and lost on missed calls in the regular season.",
    key="team",
    columns=[
        *PLAYER_EDGES.pick("team"),
        *UMPIRE_SEASONS.pick("zone_rule games called_pitches"),
        count("priced_calls", "Calls with a run value. The run columns cover only these."),
        count("misses_for", "Missed calls that helped, and stood."),
        count("misses_against", "Missed calls that hurt, and stood."),
        runs("net_runs", "Value of the misses that helped less those that hurt, of those that stood."),
        runs(
            "chance_net_runs",
            "How far from zero chance alone takes `net_runs`, nine times in ten, if a miss may go either way.",
            low=0,
        ),
        runs("net_runs_as_called", "The same for all misses, before challenges."),
        count("calls_with_wins", "Calls with a value in wins. `net_wins` covers only these."),
        wins("net_wins", "`net_runs` in wins."),
        number(
            "strikes_above_expected",
            "Called strikes less a typical umpire's; for a team, while in the field.",
            "calls",
        ),
        number("strikes_above_expected_batting", "The same while the team batted.", "calls"),
    ],
    rules=[NET_RUNS_BALANCE],
)

PLAYER_SEASONS = published(
    "player_seasons",
    "One row per catcher, pitcher and batter: what he gained and lost on missed calls.",
    key="role player_id",
    columns=[
        *PLAYER_EDGES.pick("role"),
        *RAW_PLAYERS.pick("player_id player_name"),
        *TEAM_SEASONS.pick("team zone_rule games called_pitches priced_calls misses_for misses_against net_runs"),
        *TEAM_SEASONS.pick("net_runs_as_called calls_with_wins net_wins strikes_above_expected"),
        *FRAMING.figures,
        *runs("framing_runs_per_1000", "`framing_runs` for each 1,000 priced calls.").with_interval(),
    ],
)

GAINS = working(
    "gains",
    "One row per game and player in it, known or not: his part of `player_seasons`.",
    key="game_pk row_number",
    columns=[
        *RAW_PITCHES.pick("game_pk row_number"),
        *PLAYER_SEASONS.pick("role player_id team zone_rule called_pitches priced_calls misses_for misses_against"),
        *PLAYER_SEASONS.pick("net_runs net_runs_as_called calls_with_wins net_wins strikes_above_expected"),
        number("squared_runs", "The sum of the squares of the values behind `net_runs`.", low=0),
    ],
)

PLAYER_TEAM_SEASONS = published(
    "player_team_seasons",
    "`player_seasons`, with a row for each team that a player was on.",
    key="role player_id team",
    columns=PLAYER_SEASONS.own_columns,
)

_AGAINST_EXPECTED = [
    wins("wins_recovered", "Value of the calls that were overturned.", low=0),
    wins("cost_of_failures_wins", "The sum of `challenge_cost_wins` over the challenges that failed.", low=0),
    number("expected_challenges", "Challenges that typical players would have made of the same calls.", "calls", low=0),
    number("expected_overturns", "Those of them that would have changed the call.", "calls", low=0),
    wins("expected_wins", "The wins that they would have recovered.", low=0),
    number("challenges_above_expected", "Challenges of graded calls, less those expected.", "calls"),
    number("overturns_above_expected", "Overturns of graded calls, less those expected.", "calls"),
    wins("wins_above_expected", "Wins recovered on graded calls, less those expected."),
    *number(
        "pooled_challenges_above_expected", "`challenges_above_expected`, adjusted for luck.", "calls"
    ).with_interval(),
    *number(
        "pooled_overturns_above_expected", "`overturns_above_expected`, adjusted for luck.", "calls"
    ).with_interval(),
    *wins("pooled_wins_above_expected", "`wins_above_expected`, adjusted for luck.").with_interval(),
]

_OF_CHALLENGERS = [
    number(
        "rule_challenges", "Challenges that typical players would have made by the break-even rule.", "calls", low=0
    ),
    wins(
        "net_wins_above_expected",
        "Wins recovered less the cost of failures, beyond a typical player's on the same graded calls. "
        "A pitcher answers for the calls that he challenged, and his catcher for the rest.",
    ),
    *wins(
        "pooled_net_wins_above_expected", "`net_wins_above_expected`, adjusted for luck. Not for pitchers."
    ).with_interval(),
    *number(
        "readiness", "The season's challenges for each one expected, adjusted for luck. Not for pitchers.", low=0
    ).with_interval(),
    fraction(
        "expected_overturn_rate",
        "The share that a typical player would win, making as many challenges of the season's calls. Not for pitchers.",
    ),
    *fraction(
        "pooled_overturn_rate_above_expected",
        "The season's `overturn_rate` less `expected_overturn_rate`, adjusted for luck.",
        low=-1,
    ).with_interval(),
]

UMPIRE_CHALLENGES = published(
    "umpire_challenges",
    "One row per umpire: challenges of his calls in regular-season ABS games.",
    key="umpire_id",
    columns=[
        *UMPIRE_SEASONS.pick("umpire_id umpire_name games"),
        *GAME_SCORECARDS.pick("challenges overturned_calls"),
        fraction("overturn_rate", "Share of challenges that changed the call."),
        *fraction("pooled_overturn_rate", "The overturn rate, adjusted for luck.").with_interval(),
        runs("runs_recovered", "Value of the calls that were overturned.", low=0),
        count("unchallenged_misses", "Misses not challenged though the side that they hurt could have."),
        runs("unchallenged_runs", "Value of those misses. Only perfect eyes could recover it.", low=0),
        *_AGAINST_EXPECTED,
    ],
)

TEAM_CHALLENGES = published(
    "team_challenges",
    "One row per team: the challenges that it made, and did not make, in regular-season ABS games.",
    key="team",
    columns=[
        *TEAM_SEASONS.pick("team games"),
        *UMPIRE_CHALLENGES.pick("challenges overturned_calls overturn_rate pooled_overturn_rate"),
        *UMPIRE_CHALLENGES.pick("pooled_overturn_rate_low pooled_overturn_rate_high runs_recovered"),
        *UMPIRE_CHALLENGES.pick("unchallenged_misses unchallenged_runs"),
        *_AGAINST_EXPECTED,
        wins("rule_wins_recovered", "Wins that typical players would have recovered by the break-even rule.", low=0),
        wins("card_wins_recovered", "The same by the dugout card.", low=0),
        *_OF_CHALLENGERS,
    ],
)

PLAYER_CHALLENGES = published(
    "player_challenges",
    "One row per batter, catcher and pitcher with a call against him in a regular-season ABS game: his challenges. "
    "Catchers and pitchers count only in games whose source names who challenged.",
    key="player_id role",
    columns=[
        *PLAYER_SEASONS.pick("player_id role player_name team games"),
        *UMPIRE_CHALLENGES.pick("challenges overturned_calls overturn_rate runs_recovered"),
        *_AGAINST_EXPECTED,
        *_OF_CHALLENGERS,
    ],
)

PLAYER_TEAM_CHALLENGES = published(
    "player_team_challenges",
    "`player_challenges`, with a row for each team that a player was on.",
    key="player_id role team",
    columns=PLAYER_CHALLENGES.own_columns,
)

FORECASTS_COME_TRUE = Rule(
    "forecasts_come_true",
    "No forecast's slope is over three standard errors from 1.",
    f"select forecast, cases, slope from checked where abs(slope - 1) > 3 * (slope_high - slope) / {Z}",
    blocking=False,
)

FORECAST_RECORD = published(
    "forecast_record",
    "One row per forward-looking figure: how it did on the season's complete regular-season games that came after it.",
    key="forecast",
    columns=[
        text("forecast", "The figure.", "extra strikes", "skill", "expected misses", "challenges", "win probability"),
        text("baseline", "The plain forecast that it is held against."),
        count("cases", "The games, or for challenges and win probability the calls, that were scored."),
        *number(
            "slope",
            "What followed beyond the baseline, for each unit forecast beyond it. "
            "NULL without cases from 20 umpires, or for calls from 20 games.",
        ).with_interval(),
        number("error", "The forecast's mean squared error.", low=0),
        number("baseline_error", "The baseline's.", low=0),
        number("error_ratio", "`error` over `baseline_error`.", low=0),
    ],
    rules=[FORECASTS_COME_TRUE],
)
