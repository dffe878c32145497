-- The misses that the lists of worst calls hold, each with what they show of its game.
select call.season, game_pk, card.game_date, game_type, home_team, away_team, home_final_score, away_final_score, game_number,
    is_in_doubleheader, umpire_id, umpire_name, card.zone_rule, call_number, inning, inning_topbot, outs, balls, strikes,
    bases, home_score, away_score, batter, pitcher, stand, plate_x, plate_z, sz_top, sz_bot, is_called_strike, is_overturned,
    challenges_left, can_challenge, is_position_player_pitching, edge_distance_in, abs(edge_distance_in) as miss_distance_in,
    was_park_off, call_value, call_value_wins, play_id, rule_challenge_probability, in_season_totals,
    if(is_overturned, 0, 1) * call_value as runs_that_stood, if(is_overturned, 0, 1) * call_value_wins as wins_that_stood,
    if(is_called_strike = (inning_topbot = 'Top'), away_team, home_team) as wronged_team,
    batters.player_name as batter_name, pitchers.player_name as pitcher_name
from called_pitches as call
join game_scorecards as card using (season, game_pk)
left join players as batters on batters.season = call.season and batters.player_id = batter
left join players as pitchers on pitchers.season = call.season and pitchers.player_id = pitcher
where is_incorrect and is_lob is not true and not is_thinly_tracked and not has_provisional_zones
