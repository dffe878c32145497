with parts as (
    select 'pitcher' as role, pitcher as player_id, fielding_team as team, stand, edge, strikes_per_inch, game_date from close_calls
    union all
    select 'batter', batter, batting_team, stand, edge, strikes_per_inch, game_date from close_calls
)

select role, player_id, team, stand, edge, round(exact_sum(strikes_per_inch), 3) as edge_strikes_per_inch,
    max(game_date) as last_call_date
from parts
where player_id is not null and team is not null and stand is not null
group by role, player_id, team, stand, edge
