-- One row for each pitch of each version of a game, and one for its copies that cannot be used.
with stored as not materialized (
    select pitch.* replace (
            if(has_stale_scores, null, post_bat_score) as post_bat_score,
            coalesce(refused.reason, set_aside_reason) as set_aside_reason
        )
    from live_pitches as pitch
    left join refused_copies as refused using (game_pk, copy_order)
),

repeated as materialized (
    select game_pk, version, identity from live_pitches group by all having count(*) > 1
),

repeats as materialized (
    from stored semi join repeated using (game_pk, version, identity)
),

contradicted as (
    select game_pk, copy_order, identity, 'one file gives this pitch twice, with different values' as reason
    from repeats
    where set_aside_reason is null
    group by all
    having count(distinct (inning, inning_topbot, balls, strikes, description)) > 1
        -- Less is rounding, as to two decimals or to single precision.
        or greatest(
            max(plate_x) - min(plate_x), max(plate_z) - min(plate_z), max(sz_top) - min(sz_top), max(sz_bot) - min(sz_bot)
        ) > 0.006
),

screened_repeats as (
    select repeats.* replace (coalesce(set_aside_reason, reason) as set_aside_reason),
        coalesce(set_aside_reason, reason) is null as is_sound
    from repeats left join contradicted using (game_pk, copy_order, identity)
)

select *, set_aside_reason is null as is_sound from stored anti join repeated using (game_pk, version, identity)
union all by name
-- The copy of higher rank wins wherever it has a value: arg_max passes over NULL, so a trimmed export erases nothing.
-- Impossible rows are merged apart, so that they displace no sound one.
select game_pk, version, identity, is_sound,
    arg_max(columns(* exclude (game_pk, version, identity, is_sound, post_bat_score, sz_top, sz_bot)), precedence),
    -- A copy of a few pitches may be provisional without showing it.
    arg_max(columns('^sz_(top|bot)$'), (has_measured_zone, precedence)),
    -- A few rows of an older export cannot be told from pitches on which nobody scored.
    arg_max(bat_score, precedence) + max(post_bat_score - bat_score) as post_bat_score
from screened_repeats
group by game_pk, version, identity, is_sound
