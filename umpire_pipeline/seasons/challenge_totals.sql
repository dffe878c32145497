-- One set of rows by umpire, and one by the team that each call went against.
select umpire_id, if(is_called_strike, batting_team, fielding_team) as team,
    max(umpire_name) as umpire_name,
    count(distinct game_pk) as games,
    count(challenger) as challenges,
    how_many(is_overturned) as overturned_calls,
    share(overturned_calls, challenges) as overturn_rate,
    exact_sum(coalesce(is_overturned, false)::integer * call_value) as runs_recovered,
    how_many(is_incorrect and challenger is null and challenges_left > 0) as unchallenged_misses,
    exact_sum((is_incorrect and challenger is null and challenges_left > 0)::integer * call_value) as unchallenged_runs
from season_calls
where zone_rule = 'abs'
group by grouping sets (umpire_id, team)
order by umpire_id, team
