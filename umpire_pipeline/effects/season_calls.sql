-- The graded calls of complete regular-season games.
select game_pk, call_number, is_called_strike, network_log_odds, slope_x, slope_z, edge_distance_in, balls, strikes,
    stand, catcher, pitcher, batter, call_value, home_team, venue_id, venue_name, is_lob, is_before_cutoff,
    called_strike_probability, game.game_date, game.zone_rule = 'abs' as is_abs_rule,
    coalesce(is_overturned, false) as is_undone,
    if(inning_topbot = 'Top', home_team, away_team) as fielding_team,
    if(inning_topbot = 'Top', away_team, home_team) as batting_team,
    plate_x > 0 as is_right,
    2 * plate_z > sz_top + sz_bot as is_high,
    if(in_umpire_totals, umpire_id, null) as umpire_id,
    month(game.game_date) as month,
    -- Under ABS the tracking is the truth by rule.
    if(game.zone_rule = 'abs', null, park_of(venue_id, home_team)) as park
from judged_calls
join call_expectations using (game_pk, call_number)
join call_stakes using (game_pk, call_number)
join games as game using (game_pk)
where in_season_totals
