with totals as (
    select role, player_id, player_name, min(zone_rule) as zone_rule, count(distinct game_pk) as games,
        string_agg(distinct team, '/' order by team) as team,
        sum(columns('^(called_pitches|priced_calls|calls_with_wins|misses_for|misses_against)$')),
        exact_sum(columns('^net_')),
        exact_sum(strikes_above_expected) as strikes_above_expected
    from gains left join players using (player_id)
    where player_id is not null
    group by role, player_id, player_name
)

from totals left join (select *, 'catcher' as role from framing) using (role, player_id)
