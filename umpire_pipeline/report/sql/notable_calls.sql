select call.season, game_pk, home_team, away_team, call_number, inning, inning_topbot, outs, balls, strikes, bases, batter, pitcher, stand, plate_x, plate_z,
    sz_top, sz_bot, edge_distance_in, is_incorrect, challenger, call.is_called_strike, call.is_overturned, call.is_lob,
    call.call_value, call.call_value_wins, home_score, away_score, challenges_left, can_challenge,
    is_position_player_pitching, challenger_id, break_even_confidence, running_favor_after_challenges,
    running_favor_after_challenges_high, call.play_id,
    batters.player_name as batter_name, pitchers.player_name as pitcher_name, challengers.player_name as challenger_name
from called_pitches as call
join game_scorecards using (season, game_pk)
left join missed_calls using (season, game_pk, call_number)
left join players as batters on batters.season = call.season and batters.player_id = batter
left join players as pitchers on pitchers.season = call.season and pitchers.player_id = pitcher
left join players as challengers on challengers.season = call.season and challengers.player_id = challenger_id
where call.season = {season} and game_pk in (select unnest({game_pks})) and (is_incorrect or challenger is not null)
order by game_pk, call_number
