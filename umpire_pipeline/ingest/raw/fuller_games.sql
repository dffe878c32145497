-- The games of `arrived` that would lose tracking if it replaced what is stored.
with measured as (
    select game_pk, is_new,
        count(distinct pitch) filter (is_located) as tracked,
        count(distinct pitch) - tracked as untracked,
        count(distinct (inning, inning_topbot, batter)) as turns,
        -- A column can be empty for a whole day.
        sign(how_many(bases <> '---')) + sign(how_many(events <> '')) + sign(count(outs)) + sign(count(post_bat_score))
            as filled_columns
    from (
        select *, is_tracked(plate_x, plate_z, sz_top, sz_bot) as is_located,
            coalesce(pitch_key(at_bat_number, pitch_number), row_number) as pitch
        from (
            select *, false as is_new from raw_pitches
            where game_pk in (select game_pk from arrived)
            qualify copy_order >= coalesce(max(copy_order) filter (replaces_game) over (partition by game_pk), 0)
            union all by name
            select *, true as is_new from arrived
        )
        where description not like 'automatic%'
    )
    group by game_pk, is_new, if(pitch_number is null, copy_order, 0)
)

-- A revision that only drops a stray pitch is not a loss of tracking.
select distinct game_pk
from measured as stored join measured as offered using (game_pk)
where offered.is_new and not stored.is_new and (
    offered.tracked < stored.tracked
        and (offered.untracked > stored.untracked or offered.turns < stored.turns or offered.tracked < stored.tracked - 2)
    or offered.tracked <= stored.tracked and offered.filled_columns < stored.filled_columns
)
