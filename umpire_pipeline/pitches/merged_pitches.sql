-- Each game's versions: its copies with pitch keys merged into version 0, and each copy without keys on its own.
with copies as (
    select game_pk, copy_order, bool_or(replaces_game) as replaces_game,
        bool_or(at_bat_number is not null and pitch_number is not null) as has_pitch_keys
    from stored_pitches
    group by all
),

live_copies as (
    select game_pk, copy_order, has_pitch_keys, if(has_pitch_keys, 0, copy_order) as version
    from copies
    -- A download is the whole game as Savant now has it, so pitches that Savant has dropped go too.
    qualify copy_order >= coalesce(max(copy_order) filter (replaces_game) over (partition by game_pk), 0)
),

stored as materialized (
    select pitch.* exclude (replaces_game) replace (if(has_pitch_keys, pitch_number, null) as pitch_number), version, has_pitch_keys,
        set_aside_reason is null as is_sound,
        pitch.copy_order::bigint * 100_000_000 + row_number as recency,
        -- Rows with one identity are copies of one pitch.
        case
            when pitch.game_pk is null then hash(pitch.copy_order, row_number)
            when at_bat_number is not null and pitch.pitch_number is not null
                then pitch_key(at_bat_number, pitch.pitch_number)::ubigint
            -- Without keys, only a located pitch can be recognised as a repeat.
            when plate_x is not null then hash(inning, inning_topbot, batter, balls, strikes, description, plate_x, plate_z)
            else hash(row_number)
        end as identity
    from stored_pitches as pitch
    join live_copies as copy
        on pitch.game_pk is not distinct from copy.game_pk and pitch.copy_order = copy.copy_order
),

repeated as (
    select game_pk, version, identity, is_sound from stored group by all having count(*) > 1
)

from stored anti join repeated using (game_pk, version, identity, is_sound)
union all by name
-- The later copy wins wherever it has a value: arg_max passes over NULL, so a trimmed export erases nothing.
-- Impossible rows are merged apart, so that they displace no sound one.
select game_pk, version, identity, is_sound, arg_max(columns(* exclude (game_pk, version, identity, is_sound)), recency)
from stored semi join repeated using (game_pk, version, identity, is_sound)
group by all
