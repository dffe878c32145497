-- One row for each pitch of each version of a game, and one for its copies that cannot be used.
with without_runs as materialized (
    select copy_order, game_pk from live_pitches group by all having not bool_or(post_bat_score > bat_score)
),

-- Older exports repeat the score before the pitch as the score after it. One play that scored gives a file away.
stale_scores as (
    from without_runs
    where copy_order in (
        select copy_order
        from live_pitches semi join without_runs using (copy_order, game_pk)
        window half as (partition by copy_order, game_pk, inning, inning_topbot order by at_bat_number, pitch_number)
        qualify events = 'home_run' or events <> '' and lead(bat_score) over half > bat_score
            and lead((at_bat_number, pitch_number)) over half = (at_bat_number + 1, 1)
    )
),

stored as not materialized (
    select pitch.* replace (
            if(stale.game_pk is null, post_bat_score, null) as post_bat_score,
            coalesce(refused.reason, set_aside_reason) as set_aside_reason
        )
    from live_pitches as pitch
    left join stale_scores as stale using (game_pk, copy_order)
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
        or max(plate_x) > min(plate_x) or max(plate_z) > min(plate_z) or max(sz_top) > min(sz_top) or max(sz_bot) > min(sz_bot)
),

screened_repeats as (
    select repeats.* replace (coalesce(set_aside_reason, reason) as set_aside_reason),
        coalesce(set_aside_reason, reason) is null as is_sound
    from repeats left join contradicted using (game_pk, copy_order, identity)
)

select *, set_aside_reason is null as is_sound from stored anti join repeated using (game_pk, version, identity)
union all by name
-- The later copy wins wherever it has a value: arg_max passes over NULL, so a trimmed export erases nothing.
-- Impossible rows are merged apart, so that they displace no sound one.
select game_pk, version, identity, is_sound,
    arg_max(columns(* exclude (game_pk, version, identity, is_sound, post_bat_score)), recency),
    -- A few rows of an older export cannot be told from pitches on which nobody scored.
    arg_max(bat_score, recency) + max(post_bat_score - bat_score) as post_bat_score
from screened_repeats
group by game_pk, version, identity, is_sound
