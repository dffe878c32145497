"""The shapes that calls make, in each game and over the season."""

from umpire_pipeline.pitches.tables import GAMES, JUDGED_CALLS
from umpire_pipeline.store.schema import Column, Rule, fraction, number, published, text, working

INDICES_NESTED = Rule(
    "indices_nested",
    "The hull lies within the first rectangle, so i_ch <= i_r1 <= i_r10.",
    "select game_pk, i_ch, i_r1, i_r10 from checked where i_ch > i_r1 or i_r1 > i_r10",
)

GAME_CONSISTENCY = published(
    "game_consistency",
    "One row per game: Hunter's four inconsistency indices. Lower is more consistent.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk"),
        fraction("i_r1", "Share of called balls inside the smallest rectangle around the called strikes."),
        number("i_r10", "`i_r1` summed over ten nested rectangles.", low=0, high=10),
        fraction("i_ch", "Share of called balls inside the called strikes' convex hull."),
        number("i_ach", "Half of `overlap_sqft`, the scale of Hunter's published figures.", low=0),
        number("overlap_sqft", "Area shared by the strikes' hull and the balls' alpha-convex hull.", "sq ft", low=0),
        text("no_index_reason", "Why the game has no indices."),
    ],
    rules=[INDICES_NESTED],
)

GAME_SHAPES = published(
    "game_shapes",
    "One row per complete game and batter's hand: the shapes behind the indices, on scaled heights.",
    key="game_pk stand",
    columns=[
        *JUDGED_CALLS.pick("game_pk stand"),
        Column("rectangles", "DOUBLE[][]", "The nested rectangles, each as left, bottom, right, top.", "ft"),
        Column("strike_hull", "DOUBLE[][]", "Corners of the called strikes' convex hull, each as x, z.", "ft"),
        Column("ball_hull", "DOUBLE[][]", "Corners of the called balls' convex hull, each as x, z.", "ft"),
        Column(
            "empty_discs",
            "DOUBLE[][]",
            "Discs, as x, z, radius, whose removal from `ball_hull` leaves the alpha-convex hull.",
            "ft",
        ),
    ],
)

GAME_ZONES = published(
    "game_zones",
    "One row per complete game: its estimated zone, on scaled heights, and the calls' agreement with it.",
    key="game_pk",
    columns=[
        *GAMES.pick("game_pk"),
        fraction("consistency", "Share of calls that agree with the game's own estimated zone."),
        text("zone_wkt", "The region where a strike call is likelier than not, as a WKT polygon in feet."),
    ],
)

CONSENSUS_ZONES = published(
    "consensus_zones",
    "The league's zone for each batter's hand, in unscaled feet.",
    key="stand",
    columns=[
        *JUDGED_CALLS.pick("stand"),
        number("area_sqft", "The zone's area.", "sq ft", low=0),
        *GAME_ZONES.pick("zone_wkt"),
    ],
)

UMPIRE_ZONES = published(
    "umpire_zones",
    "One row per umpire with 20 games or more and batter's hand, in unscaled feet.",
    key="umpire_id stand",
    columns=[
        *GAMES.pick("umpire_id"),
        *CONSENSUS_ZONES.pick("stand area_sqft zone_wkt"),
    ],
)

UMPIRE_ZONE_FIGURES = working(
    "umpire_zone_figures",
    "One row per umpire: the zone's size and its agreement with the league and the rule book.",
    key="umpire_id",
    columns=[
        *GAMES.pick("umpire_id"),
        number("zone_size_sqft", "Mean area of the umpire's zones for the two hands.", "sq ft", low=0),
        number(
            "nonconformity_sqft",
            "Area in one but not both of the umpire's and the consensus zone, summed over hands.",
            "sq ft",
            low=0,
        ),
        number(
            "excess_nonconformity_sqft", "Nonconformity less that of as many calls from random league games.", "sq ft"
        ),
        fraction("consensus_accuracy", "Share of calls that agree with the consensus zone."),
        fraction("rulebook_accuracy", "Share of calls that agree with Hunter's fixed rule-book box."),
        text("no_zone_reason", "Why the umpire has no zone figures."),
    ],
)
