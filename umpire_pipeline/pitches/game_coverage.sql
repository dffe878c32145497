-- Calls that the game lacks because their only rows are set aside. A copy that is refused whole is no part of it.
with sound as not materialized (
    from screened_pitches where set_aside_reason is null
),

lost as (
    select game_pk, count(distinct identity) as set_aside_calls
    from screened_pitches
    semi join chosen_versions using (game_pk, version)
    semi join sound using (game_pk, copy_order)
    anti join sound using (game_pk, version, identity)
    where set_aside_reason is not null and is_call(description)
    group by game_pk
)

select * replace (
    -- Savant applies today's team codes backwards, so exports of different ages would split a team in two.
    team_code(home_team, year(game_date)) as home_team,
    team_code(away_team, year(game_date)) as away_team,
    coalesce(set_aside_calls, 0) as set_aside_calls
)
from chosen_versions left join lost using (game_pk)
