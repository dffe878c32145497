-- Every call has one pitcher and one batter, so together they are the teams' two sides of it.
select team, min(zone_rule) as zone_rule, count(distinct game_pk) as games,
    sum(columns('^(called_pitches|priced_calls|calls_with_wins|misses_for|misses_against)$')),
    exact_sum(columns('^net_')),
    z_of_interval() * sqrt(exact_sum(squared_runs)) as chance_net_runs,
    exact_sum(if(role = 'pitcher', gains.strikes_above_expected, null)) as strikes_above_expected,
    exact_sum(if(role = 'batter', gains.strikes_above_expected, null)) as strikes_above_expected_batting
from gains
where role <> 'catcher' and team is not null
group by team
