"""The league month by month, on one ruler across the rule change of 2026."""

from umpire_pipeline.consistency.tables import CONSENSUS_ZONES
from umpire_pipeline.effects.tables import CLOSE_CALLS
from umpire_pipeline.run_values.tables import RUN_TALLIES
from umpire_pipeline.scorecards.tables import GAME_SCORECARDS
from umpire_pipeline.seasons.tables import UMPIRE_CHALLENGES
from umpire_pipeline.store.schema import Rule, fraction, number, published, text, working

UNKNOWN_ZONE_EXPLAINED = Rule(
    "unknown_zone_explained",
    "The called zone is NULL exactly where a reason is given.",
    "select month from checked where (zone_area_sqin is null) = (no_called_zone_reason is null)",
)

LEAGUE_MONTHS = published(
    "league_months",
    "One row per month, over its complete regular-season games. The zone is the one that umpires called, before any "
    "challenge, at the middle of the plate and in unscaled heights, so that all seasons can be compared.",
    key="month",
    columns=[
        *CLOSE_CALLS.pick("month"),
        *RUN_TALLIES.pick("games"),
        *GAME_SCORECARDS.pick("called_pitches accuracy_no_tolerance challenges overturned_calls"),
        fraction("challenge_rate", "Challenges for each graded call. ABS games only."),
        *UMPIRE_CHALLENGES.pick("overturn_rate"),
        number("zone_area_sqin", "Area in which the ball's center was more often called a strike.", "sq in", low=0),
        number("zone_top_in", "Height of that zone's top, over the middle 8 inches of the plate.", "in", low=0),
        number("zone_bottom_in", "Height of its bottom there.", "in", low=0),
        number("zone_width_in", "Its width, from 26 to 34 inches above the ground.", "in", low=0),
        *CONSENSUS_ZONES.pick("zone_wkt"),
        text("no_called_zone_reason", "Why the month has no zone figures."),
    ],
    rules=[UNKNOWN_ZONE_EXPLAINED],
)

MEASURED_MONTHS = working(
    "measured_months",
    "`league_months`, kept by month.",
    key="month",
    columns=LEAGUE_MONTHS.own_columns,
)
