with calls as (
    select game_pk,
        how_many(coalesce(ungraded_reason, '') not in ('untracked', 'suspect')) as tracked,
        how_many(ungraded_reason = 'untracked') as untracked,
        how_many(ungraded_reason = 'suspect') as suspect,
        nullif(count(is_incorrect), 0) as graded,
        sum(is_incorrect::integer) as incorrect_calls,
        sum(is_incorrect_no_tolerance::integer) as incorrect_no_tolerance,
        sum(is_called_strike::integer) filter (ungraded_reason is null) as called_strikes,
        graded - called_strikes as called_balls,
        how_many(is_incorrect and is_called_strike) as wrong_strikes,
        exact_sum(1 - correct_call_probability) as expected_incorrect_calls,
        exact_sum(is_called_strike::integer - called_strike_probability) as extra_strikes,
        count(challenger) as challenged,
        how_many(is_overturned) as overturned,
        count(outs) = count(*) as has_outs,
        count(home_score + away_score) = count(*) as has_scores,
        count(call_value_wins) = count(*) as has_wins
    from called_pitches
    group by game_pk
),

-- The running favor's interval stops at the last miss, but any later call may also have been one.
late_doubt as (
    select game_pk, z_of_interval() ^ 2 * exact_sum(verdict_doubt * call_value ^ 2) as late_margin_squared
    from called_pitches
    left join (select game_pk, max(call_number) as last_miss from missed_calls group by game_pk) using (game_pk)
    where call_number > coalesce(last_miss, 0)
    group by game_pk
),

favor as (
    select game_pk,
        exact_sum(home_favor) as net,
        arg_max(running_favor_high - running_favor, call_number) as margin,
        exact_sum(call_value) as impact,
        exact_sum(home_favor_after_challenges) as standing,
        arg_max(running_favor_after_challenges_high - running_favor_after_challenges, call_number) as standing_margin,
        exact_sum(home_favor_wins) as standing_wins
    from missed_calls
    group by game_pk
),

cards as (
    select games.* exclude (no_grade_reason), calls.* exclude (game_pk), favor.* exclude (game_pk), consistency,
        forecast_extra_strikes, game_parks.* exclude (season, game_pk),
        sqrt(coalesce(margin, 0) ^ 2 + coalesce(late_margin_squared, 0)) as whole_margin,
        sqrt(coalesce(standing_margin, 0) ^ 2 + coalesce(late_margin_squared, 0)) as whole_standing_margin,
        case
            when games.no_grade_reason is not null then games.no_grade_reason
            when calls.game_pk is null then 'the stored pitches hold no calls'
            when graded is null then coalesce(untracked_reason, 'none of its calls was tracked')
        end as no_grade,
        coalesce(
            no_grade, no_runners_reason,
            if(has_runners, null, if(has_outs, 'the file has no runners', 'the file lacks runners or outs'))
        ) as no_run_values_reason,
        no_run_values_reason is null as is_priced,
        case
            when not is_priced then no_run_values_reason
            when not has_scores then 'the file has no scores'
            when not has_wins then 'it goes on after the home team has won, by its scores and scheduled innings'
        end as no_win_values_reason,
        zone_rule = 'abs' and no_grade is null as had_challenges
    from games
    left join calls using (game_pk)
    left join favor using (game_pk)
    left join late_doubt using (game_pk)
    left join game_zones using (game_pk)
    left join game_parks using (game_pk)
    left join game_forecasts using (game_pk)
    where has_scorecard
)

select * replace (in_season_totals and no_grade is null as in_season_totals,
        in_umpire_totals and no_grade is null as in_umpire_totals),
    no_grade as no_grade_reason,
    coalesce(tracked, 0) as called_pitches,
    coalesce(untracked, 0) as untracked_calls,
    coalesce(suspect, 0) as suspect_calls,
    coalesce(4 * (untracked + suspect) > tracked, false) as is_thinly_tracked,
    greatest(known_offset_x_in_low, -known_offset_x_in_high, known_offset_z_in_low, -known_offset_z_in_high)
        > park_clearly_off_in() as was_park_off,
    1 - incorrect_calls / graded as accuracy,
    1 - incorrect_no_tolerance / graded as accuracy_no_tolerance,
    1 - share(incorrect_calls - wrong_strikes, called_balls) as called_ball_accuracy,
    1 - share(wrong_strikes, called_strikes) as called_strike_accuracy,
    1 - expected_incorrect_calls / graded as expected_accuracy,
    (expected_incorrect_calls - incorrect_calls) / graded as accuracy_above_expected,
    -- A priced game without a miss has a favor of exactly zero.
    if(is_priced, coalesce(net, 0), null) as home_favor,
    home_favor - whole_margin as home_favor_low,
    home_favor + whole_margin as home_favor_high,
    if(is_priced, coalesce(impact, 0), null) as total_run_impact,
    if(is_priced, coalesce(standing, 0), null) as home_favor_after_challenges,
    home_favor_after_challenges - whole_standing_margin as home_favor_after_challenges_low,
    home_favor_after_challenges + whole_standing_margin as home_favor_after_challenges_high,
    if(no_win_values_reason is null, coalesce(standing_wins, 0), null) as home_favor_wins,
    if(had_challenges, challenged, null) as challenges,
    if(had_challenges, overturned, null) as overturned_calls,
    if(is_priced, (select min(run_values_fit) from run_expectancy), null) as run_values_fit,
    if(no_grade is null, (select min(expected_accuracy_fit) from call_expectations), null) as expected_accuracy_fit,
    if(had_challenges and is_complete and no_win_values_reason is null, (select min(challenge_fit) from challenge_model), null)
        as challenge_fit
from cards
