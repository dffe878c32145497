select game_pk, is_called_strike, direction, strike_log_odds, network_log_odds, slope_x, slope_z, in_season_totals,
    dayofyear(game_date) as day,
    -- Under ABS the tracking is the truth by rule.
    if(zone_rule = 'abs' or network_log_odds is null, null, park_of(venue_id, home_team)) as park
from network_calls join games using (game_pk)
order by game_pk, call_number
