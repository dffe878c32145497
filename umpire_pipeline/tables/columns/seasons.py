"""Columns about a season's umpires, teams and players."""

from umpire_pipeline.tables.schema import count, fraction, identifier, number, runs, text

CALLS = "plate_x plate_z is_called_strike stand"
SKILL = "accuracy_above_expected called_pitches"
FIGURES = "i_r1 i_r10 i_ch i_ach consensus_accuracy rulebook_accuracy zone_size_sqft walk_rate strikeout_rate"
GAIN = "is_incorrect is_called_strike call_value"

COLUMNS = (
    count("games", "Games counted.").made_from("game_pk"),
    *fraction("skill", "Accuracy above expected, pooled across umpires to discount luck.", low=-1)
    .made_from(SKILL).with_interval(),
    *count("skill_rank", "Place by skill among umpires with 10 games or more; 1 is best.", low=1)
    .made_from(SKILL).with_interval(),
    fraction("skill_percentile", "Share of the season's umpires with less skill, counting half of this one.")
    .made_from(SKILL),
    number("area_sqft", "The zone's area.", "sq ft", low=0).made_from(CALLS),
    number("zone_size_sqft", "Mean area of the umpire's zones for the two hands.", "sq ft", low=0).made_from(CALLS),
    number("nonconformity_sqft", "Area in one but not both of the umpire's and the consensus zone, summed over hands.",
           "sq ft", low=0).made_from(CALLS),
    number("excess_nonconformity_sqft", "Nonconformity less that of as many calls from random league games.", "sq ft")
    .made_from(CALLS),
    fraction("consensus_accuracy", "Share of calls that agree with the consensus zone.").made_from(CALLS),
    fraction("rulebook_accuracy", "Share of calls that agree with Hunter's fixed rule-book box.").made_from(CALLS),
    text("no_zone_reason", "Why the umpire has no zone figures.").made_from("game_pk"),
    fraction("walk_rate", "Walks per plate appearance, intentional ones left out.").made_from("outcome"),
    fraction("strikeout_rate", "Strikeouts per plate appearance.").made_from("outcome"),
    text("figure", "A column of `umpire_seasons`.").made_from(FIGURES),
    text("other_figure", "The column that it is compared with.").made_from(FIGURES),
    number("correlation", "Pearson's r over umpires with 20 games or more.", low=-1, high=1).made_from(FIGURES),
    count("component", "The principal component's number; 1 explains most.", low=1).made_from(FIGURES),
    text("component_name", "Its name, where the loadings bear one out.", "zone quality", "pitcher friendliness")
    .made_from(FIGURES),
    number("loading", "The standardised figure's weight in the component.", low=-1, high=1).made_from(FIGURES),
    fraction("variance_explained", "The component's share of the variance.").made_from(FIGURES),
    number("component_score", "The umpire's score on the component; the mean is 0.").made_from(FIGURES),
    count("bucket", "Twentieth of the probability scale, from 0.", high=19).made_from("correct_call_probability"),
    text("team", "The team's code.").made_from("home_team away_team"),
    text("role", "The part that the player had in these calls.", "batter", "catcher", "pitcher")
    .made_from("batter catcher pitcher"),
    identifier("player_id", "MLB's id of the player.").made_from("batter catcher pitcher"),
    text("player_name", "The player's name, where a file or the Stats API gave it.")
    .made_from("batter_name pitcher_name"),
    count("priced_calls", "Calls with a run value. The run columns cover only these.").made_from("call_value"),
    count("misses_for", "Missed calls that helped.").made_from(GAIN),
    count("misses_against", "Missed calls that hurt.").made_from(GAIN),
    runs("net_runs", "Value of the misses that helped less those that hurt, before challenges.").made_from(GAIN),
    number("strikes_above_expected", "Called strikes less an average umpire's; for a team, while in the field.",
           "calls").made_from("is_called_strike called_strike_probability"),
    number("strikes_above_expected_batting", "The same while the team batted.", "calls")
    .made_from("is_called_strike called_strike_probability"),
    fraction("overturn_rate", "Share of challenges that changed the call.").made_from("is_overturned"),
    *fraction("pooled_overturn_rate", "The overturn rate, pooled across the league to discount luck.")
    .made_from("is_overturned").with_interval(),
    runs("runs_recovered", "Value of the calls that were overturned.", low=0).made_from("call_value is_overturned"),
    count("unchallenged_misses", "Misses not challenged though the side that they hurt had a challenge left.")
    .made_from("is_incorrect challenger challenges_left"),
    runs("unchallenged_runs", "Value of those misses.", low=0).made_from("call_value challenges_left"),
    text("step", "The step of the graph, as named in run configuration."),
    text("parameter", "The parameter's name."),
    text("value", "The value that it had, as JSON."),
)  # fmt: skip
