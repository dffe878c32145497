select game_pk, call_number, game.game_date, in_season_totals, is_called_strike, correct_call, is_incorrect, plate_x,
    plate_z, sz_top, sz_bot, pitch_type, release_speed, balls, strikes, stand, p_throws,
    -- Under ABS the tracking is the truth by rule.
    if(game.zone_rule = 'abs', null, park_of(venue_id, home_team)) as park
from judged_calls join games as game using (game_pk)
where ungraded_reason is null
order by game_pk, call_number
