-- All that the site's search finds. Each has the seasons that have a page for it, the latest first.
with found as (
    select 'umpire' as kind, umpire_id::varchar as id, umpire_name as name, season from game_scorecards
    union all
    select 'team', unnest([home_team, away_team]), null, season from game_scorecards
    union all
    -- A player goes by the role in which he saw most calls that season.
    select arg_max(role, (called_pitches, role)), player_id::varchar, min(player_name), season
    from player_seasons group by player_id, season
)

select kind, id, arg_max(name, (season, name)) as name, list(distinct season order by season desc) as seasons
from found
where id is not null and list_contains({seasons}::integer[], season)
group by kind, id
order by kind not in ('umpire', 'team'), kind, id
