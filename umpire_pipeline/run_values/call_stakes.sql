with placed as (
    select game_pk, call_number, inning_topbot, outs, bases, balls, strikes,
        greatest(least(inning + 9 - scheduled_innings, 10), 1) as inning_of_nine,
        inning > scheduled_innings and game_type = 'R' and games.season >= first_automatic_runner_season()
            as has_automatic_runner,
        -- `least` and `greatest` pass over a NULL.
        home_score - away_score as lead,
        if(abs(lead) > largest_lead(), sign(lead) * largest_lead(), lead) as home_lead
    from judged_calls join games using (game_pk)
)

-- Wins are for the whole of a game or none of it, so that no total is quietly short.
select placed.*, call_value,
    if(count(home_win_probability) over game = count(*) over game, columns('^(home_win_probability|call_value_wins)$'), null)
from placed
left join (select * rename (inning as inning_of_nine) from win_probabilities)
    using (inning_of_nine, inning_topbot, has_automatic_runner, outs, bases, balls, strikes, home_lead)
left join run_expectancy using (outs, bases, balls, strikes)
window game as (partition by game_pk)
