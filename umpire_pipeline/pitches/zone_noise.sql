-- Each batter's sums of squares about his own mean. Whole thousandths of a foot add up the same in any order.
with zones as (
    select game_pk, batter, round(1000 * sz_top)::bigint as top, round(1000 * sz_bot)::bigint as bottom
    from clean_pitches semi join (from games where in_season_totals and is_before_cutoff) using (game_pk)
    where is_call(description) and is_tracked(plate_x, plate_z, sz_top, sz_bot) and batter is not null
),

batters as (
    select count(*) as calls, sum(top * top) - sum(top) ^ 2 / calls as top, sum(bottom * bottom) - sum(bottom) ^ 2 / calls as bottom
    from zones
    group by batter
)

select (select count(distinct game_pk) from zones) as games,
    round(0.012 * sqrt(exact_sum(greatest(top, 0) / 1e3) * 1e3 / (sum(calls) - 1)), 3) as top_noise_in,
    round(0.012 * sqrt(exact_sum(greatest(bottom, 0) / 1e3) * 1e3 / (sum(calls) - 1)), 3) as bottom_noise_in
from batters
