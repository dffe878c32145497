-- Each call of a complete ABS game, as the side that it went against saw it.
select call_stakes.* exclude (season), game.game_date, inning, inning_topbot, outs, bases, balls, strikes,
    is_called_strike, is_incorrect, can_challenge, is_position_player_pitching,
    in_season_totals and is_before_cutoff as may_be_fitted,
    is_called_strike = (inning_topbot = 'Bot') as is_home_team,
    -- A challenge that was made shows that one was left, whatever the count of earlier ones says.
    if(can_challenge, greatest(challenges_left, 1), challenges_left) as challenges_left,
    if(is_incorrect is null, null, if(is_called_strike, edge_distance_in, -edge_distance_in)) as wrong_by_in,
    3 * (19 - half_inning(least(inning_of_nine, 9), inning_topbot)) - outs as outs_left,
    if(is_called_strike, strikes = 2, balls = 3) as ends_turn,
    if(is_called_strike, balls = 3, strikes = 2) as would_end_turn,
    case
        when abs(plate_x) - 8.5 / 12 > greatest(plate_z - sz_top, sz_bot - plate_z)
            then if((plate_x > 0) = (stand = 'L'), 'inside', 'outside')
        when 2 * plate_z > sz_top + sz_bot then 'top'
        else 'bottom'
    end as nearest_edge,
    if(is_called_strike, 1 - called_strike_probability, called_strike_probability) as other_call_probability,
    challenger is not null as was_challenged,
    if(challenger = 'fielding', challenger_id = pitcher, null) as was_by_pitcher
from judged_calls
join call_stakes using (game_pk, call_number)
join games as game using (game_pk)
left join call_expectations using (game_pk, call_number)
where challenges_left is not null and call_value_wins is not null
