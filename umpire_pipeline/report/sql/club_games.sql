-- What the misses that stood came to in each game of these dates, for the home team.
with stood as (
    select season, game_pk, call_value, is_called_strike = (inning_topbot = 'Top') as helped_home
    from called_pitches
    where is_incorrect and is_overturned is not true and season between year(date '{first}') and year(date '{last}')
)

select season, game_pk, game_date, home_team, away_team, is_simulated, has_provisional_zones,
    is_complete and no_grade_reason is null as is_counted,
    count(*) filter (helped_home) as misses_for,
    count(*) filter (not helped_home) as misses_against,
    home_favor_after_challenges as runs,
    home_favor_wins as wins,
    coalesce(sum((call_value ^ 2)::decimal(18, 9)), 0)::double as squared_runs
from game_scorecards left join stood using (season, game_pk)
where game_date between '{first}' and '{last}'
group by all
order by game_date, game_pk
