select game_pk, call_number, game.game_date, umpire_id, is_called_strike, plate_x, plate_z, sz_top, sz_bot,
    pitch_type, release_speed, balls, strikes, stand, p_throws, vx0, vy0, vz0, ax, ay, az
from judged_calls
join (select game_pk, pitch_index, vx0, vy0, vz0, ax, ay, az from clean_pitches) using (game_pk, pitch_index)
join games as game using (game_pk)
where in_season_totals and is_before_cutoff and ungraded_reason is null
