-- Scorecards, each with its place among the season's whole, well-tracked games under the same zone rule.
with placed as (
    select game_pk, measure, count(*) over peers as peers,
        (rank() over ranked - 1 + count(*) over (partition by zone_rule, measure, value) / 2) / peers as percentile
    from (from game_scorecards where season = {season} and is_complete and not is_thinly_tracked)
    unpivot (
        value for measure in (accuracy, accuracy_above_expected, called_ball_accuracy, called_strike_accuracy, consistency)
    )
    window peers as (partition by zone_rule, measure), ranked as (partition by zone_rule, measure order by value)
),

places as (
    select game_pk, map(list(measure), list(round(percentile, 2))) as place
    from placed
    -- A place among fewer games says little.
    where peers >= 20
    group by game_pk
)

select card.*, zone_wkt, i_r1, i_r10, i_ch, i_ach, overlap_sqft, no_index_reason,
    place['accuracy'] as accuracy_percentile,
    place['accuracy_above_expected'] as accuracy_above_expected_percentile,
    place['called_ball_accuracy'] as called_ball_accuracy_percentile,
    place['called_strike_accuracy'] as called_strike_accuracy_percentile,
    place['consistency'] as consistency_percentile
from game_scorecards as card
left join places using (game_pk)
left join game_zones using (season, game_pk)
left join game_consistency using (season, game_pk)
where season = {season} and game_pk in (select unnest({game_pks}))
order by game_date, game_pk
