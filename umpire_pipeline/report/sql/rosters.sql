-- Each team's pitchers and batters of its latest season, who have played for it lately and for no other since.
with players as (
    select season, role, player_id, team,
        list({{'stand': stand, 'edge': edge, 'strikes': edge_strikes_per_inch}} order by stand, edge) as edges
    from player_edges
    where list_contains({seasons}::integer[], season)
    group by season, role, player_id, team
    qualify max(last_call_date) >= max(max(last_call_date)) over (partition by team) - {within_days}
        and max(last_call_date) = max(max(last_call_date)) over (partition by season, player_id, role)
)

select season, role, player_id, player_name, team, games, edges
from players join player_team_seasons using (season, role, player_id, team)
where games >= {least_games}
order by season, team, role, player_id
