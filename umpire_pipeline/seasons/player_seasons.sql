-- A row for each player's season or, `$by_team`, for each team that he played for.
with stints as (
    select role, player_id, team, min(zone_rule) as zone_rule, count(*) as games,
        sum(columns('^(called_pitches|priced_calls|calls_with_wins|misses_for|misses_against)$')),
        exact_sum(columns('^(net_|strikes_above_expected)'))
    from gains
    where player_id is not null and (team is not null or not $by_team)
    group by role, player_id, team
),

totals as (
    select role, stints.player_id, min(zone_rule) as zone_rule, string_agg(team, '/' order by team) as team,
        sum(columns('^(games|called_pitches|priced_calls|calls_with_wins|misses_for|misses_against)$')),
        -- A catcher's stints share his one effect, so their errors add up.
        exact_sum(columns('^(net_|strikes_above_expected|framing_)'))
    from stints
    left join framing on role = 'catcher' and framing.player_id = stints.player_id and stint = coalesce(team, '')
    group by role, stints.player_id, if($by_team, stints.team, null)
)

select *, 1000 * columns('^framing_runs(|_low|_high)$') / priced_calls as 'framing_runs_per_1000\1'
from totals left join players using (player_id)
