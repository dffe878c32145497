with cards as (
    from game_scorecards left join game_consistency using (game_pk)
    where in_umpire_totals and game_scorecards.season = $season
),

totals as (
    select umpire_id,
        arg_max(umpire_name, (game_date, game_pk)) as umpire_name,
        -- A few neutral-site games do not change the rule of an ABS season.
        min(zone_rule) as zone_rule,
        bool_or(is_simulated) as is_simulated,
        count(*) as games,
        sum(called_pitches) as calls,
        sum(incorrect_calls) as misses,
        exact_sum(expected_incorrect_calls) as expected_misses,
        sum(round(accuracy_no_tolerance * called_pitches)) / calls as accuracy_no_tolerance,
        share(sum(round(called_ball_accuracy * called_balls)), sum(called_balls)) as called_ball_accuracy,
        share(sum(round(called_strike_accuracy * called_strikes)), sum(called_strikes)) as called_strike_accuracy,
        exact_mean(consistency) as consistency,
        -- The indices grow with the number of calls, so unusual games are left out of their means.
        exact_mean(if(called_pitches between 50 and 300, columns('^i_(r1|r10|ch|ach)$'), null))
    from cards
    group by umpire_id
),

turns as (
    select umpire_id, count(*) as plate_appearances,
        how_many(outcome = 'walk') / count(*) as walk_rate,
        how_many(outcome = 'strikeout') / count(*) as strikeout_rate
    from clean_pitches join cards using (game_pk)
    where outcome <> 'intent_walk'
    group by umpire_id
)

select *, calls as called_pitches, misses as incorrect_calls, expected_misses as expected_incorrect_calls,
    1 - misses / calls as accuracy,
    1 - expected_misses / calls as expected_accuracy,
    (expected_misses - misses) / calls as accuracy_above_expected
from totals
left join turns using (umpire_id)
left join umpire_skill using (umpire_id)
left join career_skill using (umpire_id)
left join umpire_extras using (umpire_id)
left join umpire_zone_figures using (umpire_id)
