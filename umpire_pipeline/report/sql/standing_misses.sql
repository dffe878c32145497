select game_pk, inning_topbot = 'Bot' as is_home_batting, is_called_strike, plate_x, plate_z, sz_top, sz_bot
from called_pitches
where is_incorrect and is_overturned is not true and game_pk in (select unnest({game_pks}))
order by game_pk, call_number
