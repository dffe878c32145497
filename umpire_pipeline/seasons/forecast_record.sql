-- A fit's label ends with the date of the last game behind it.
with cards as materialized (
    select *,
        game_date > try_cast(right(expected_accuracy_fit, 10) as date) as is_after_network,
        game_date > try_cast(right(challenge_fit, 10) as date) as is_after_challenge_fit,
        game_date > try_cast(right(run_values_fit, 10) as date) as is_after_run_values
    from game_scorecards
    where in_season_totals
),

-- The cases of one umpire, or of one game, err together, and so form one cluster.
cases as (
    select 'extra strikes' as forecast, umpire_id as cluster, forecast_extra_strikes as said, 0 as plain, extra_strikes as followed
    from cards
    where in_umpire_totals and forecast_extra_strikes is not null
    union all
    select 'skill', umpire_id, skill, 0,
        accuracy_above_expected - sum(accuracy_above_expected::decimal(18, 9)) over (partition by month) / count(*) over (partition by month)
    from cards join earlier_skills using (umpire_id)
    where in_umpire_totals and month(game_date) = month
    union all
    select 'expected misses', coalesce(umpire_id, -game_pk), expected_incorrect_calls,
        called_pitches * sum(incorrect_calls) over () / sum(called_pitches) over (), incorrect_calls
    from cards
    where is_after_network
    union all
    select 'challenges', game_pk, challenge_probability, avg((challenger is not null)::integer) over (partition by is_incorrect),
        (challenger is not null)::integer
    from called_pitches semi join (from cards where is_after_challenge_fit) using (game_pk)
    where can_challenge and challenge_probability is not null
    union all
    select 'win probability', game_pk, home_win_probability, 0.5, (home_final_score > away_final_score)::integer
    from called_pitches join cards using (game_pk)
    where is_after_run_values and home_win_probability is not null and home_final_score <> away_final_score
),

clusters as (
    select forecast, count(*) as cases,
        exact_sum(1e3 * (said - plain) * (followed - plain)) / 1e3 as together, exact_sum(1e3 * (said - plain) ^ 2) / 1e3 as claimed,
        exact_sum(1e3 * (followed - plain) ^ 2) / 1e3 as missed_by_plain
    from cases
    group by forecast, cluster
),

-- Summed in a fixed order, since doubles that threads add up differ in their last bits.
totals as (
    select forecast, sum(cases) as cases, count(*) as clusters,
        sum(columns('^(together|claimed|missed_by_plain)$') order by together, claimed, missed_by_plain),
        sum(together ^ 2 order by together) as tt, sum(together * claimed order by together, claimed) as tc,
        sum(claimed ^ 2 order by claimed) as cc
    from clusters
    group by forecast
)

select forecast, baseline, coalesce(cases, 0) as cases,
    if(clusters >= 20, share(together, claimed), null) as slope,
    z_of_interval() * sqrt(greatest(tt - 2 * slope * tc + slope ^ 2 * cc, 0)) / claimed as margin,
    slope - margin as slope_low, slope + margin as slope_high,
    greatest(missed_by_plain - 2 * together + claimed, 0 * claimed) / cases as error,
    missed_by_plain / cases as baseline_error,
    share(error, baseline_error) as error_ratio
from (
    values
        ('extra strikes', 'No extra strikes'),
        ('skill', 'Every umpire is average'),
        ('expected misses', 'Those games'' own rate of misses'),
        ('challenges', 'One rate for missed calls and one for right ones'),
        ('win probability', 'A coin toss')
) as forecasts(forecast, baseline)
left join totals using (forecast)
