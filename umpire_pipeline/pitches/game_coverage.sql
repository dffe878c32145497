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
),

-- A few pitches that each game may lack by chance, all together show a file that was filtered or cut.
thinned as (
    select game_pk
    from (
        select *, least(lacking_pitches, 6) as lacking,
            -- The most that real games lack on average: pitch-clock calls, where the export has none.
            if(year(game_date) >= first_pitch_clock_season() and not bool_or(has_automatic_calls) over (partition by source, month(game_date)), 1, 0.2)
                as usual
        from chosen_versions
        where coverage_gap is null or contains(coverage_gap, 'plate appearances')
    )
    window day as (partition by source, game_date), month as (partition by source, month(game_date))
    qualify has_gaps and (
        sum(lacking) over day > greatest(3, sum(usual) over day + 4 * sqrt(sum(usual) over day))
        or sum(lacking) over month > greatest(3, sum(usual) over month + 4 * sqrt(sum(usual) over month))
    )
)

select chosen_versions.* replace (
    coalesce(coverage_gap, if(thinned.game_pk is null, null, 'pitches are missing throughout its file')) as coverage_gap,
    -- Savant applies today's team codes backward, so exports of different ages would split a team in two.
    team_code(home_team, year(game_date)) as home_team,
    team_code(away_team, year(game_date)) as away_team
), coalesce(set_aside_calls, 0) as set_aside_calls
from chosen_versions left join lost using (game_pk) left join thinned using (game_pk)
