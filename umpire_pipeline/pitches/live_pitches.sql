-- The copies that still count. Those that can will merge into version 0; each other is a version of its own.
select pitch.* exclude (first_arrival, situation, copy_digest, batter_name, pitcher_name)
        replace (if(has_pitch_keys, pitch_number, null) as pitch_number),
    if(merges, 0, pitch.copy_order) as version, has_pitch_keys, is_downloaded, seniority,
    stale.game_pk is not null as has_stale_scores,
    rank * 100_000_000 + row_number as precedence,
    -- Rows with one identity are copies of one pitch.
    case
        when pitch.game_pk is null then hash(pitch.copy_order, row_number)
        when at_bat_number is not null and pitch.pitch_number is not null
            then pitch_key(at_bat_number, pitch.pitch_number)::ubigint
        -- Without keys, only a located pitch can be recognized as a repeat.
        when plate_x is not null then hash(inning, inning_topbot, batter, balls, strikes, description, plate_x, plate_z)
        else hash(row_number)
    end as identity
from vetted_pitches as pitch
join ranked_copies as copy on pitch.game_pk is not distinct from copy.game_pk and pitch.copy_order = copy.copy_order
left join stale_scores as stale on pitch.game_pk = stale.game_pk and pitch.copy_digest = stale.copy_digest
