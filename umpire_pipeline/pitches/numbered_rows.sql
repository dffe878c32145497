select game_pk, game_date, description, set_aside_reason, at_bat_number, pitch_number,
    row_number() over (order by game_pk, at_bat_number, pitch_number, set_aside_reason, description, game_date)
        as row_number
from set_aside_pitches
