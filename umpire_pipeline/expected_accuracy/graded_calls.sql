select game_pk, call_number, is_called_strike, plate_x, plate_z, sz_top, sz_bot, pitch_type, release_speed, balls, strikes,
    stand, p_throws, vx0, vy0, vz0, ax, ay, az,
    -- A call within the tolerance is right either way, so it has no direction and says nothing of accuracy.
    (correct_call = 'strike')::integer - (correct_call = 'ball')::integer as direction
from judged_calls
join (select game_pk, pitch_index, vx0, vy0, vz0, ax, ay, az from clean_pitches) using (game_pk, pitch_index)
where ungraded_reason is null
order by game_pk, call_number
