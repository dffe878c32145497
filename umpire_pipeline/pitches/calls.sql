-- Every call of a graded kind of game, as the umpire made it.
with challenges as (
    select game_pk, at_bat_number, pitch_number, challenger, is_overturned from raw_challenges
    union all
    select game_pk, at_bat_number, pitch_number,
        if((description = 'called_strike') <> overturned_in_account, 'batting', 'fielding'), overturned_in_account
    from clean_pitches
    semi join (from games where challenges_from_accounts > 0) using (game_pk)
    anti join raw_challenges using (game_pk, at_bat_number, pitch_number)
    where overturned_in_account is not null
),

own_calls as (
    select pitch.*, zone_rule, challenger, is_overturned, is_complete,
        row_number() over (partition by game_pk order by pitch_index) as call_number,
        -- Savant records the call as it stood after the challenge.
        if(no_grade_reason is null, (description = 'called_strike') <> coalesce(is_overturned, false), null)
            as is_called_strike,
        is_called_strike = (inning_topbot = 'Bot') as went_against_home
    from clean_pitches as pitch
    join games using (game_pk)
    left join (from challenges semi join (from games where zone_rule = 'abs') using (game_pk))
        using (game_pk, at_bat_number, pitch_number)
    where is_call(description) and has_scorecard
),

remaining as (
    select game_pk, call_number,
        how_many(not is_overturned) as this_failed,
        coalesce(sum(this_failed) over (side rows between unbounded preceding and 1 preceding), 0) as failed_in_game,
        coalesce(sum(this_failed) over (in_inning rows between unbounded preceding and 1 preceding), 0)
            as failed_in_inning,
        -- A team that starts an extra inning with none gets one.
        greatest(challenges_per_team() - (failed_in_game - failed_in_inning), (inning > 9)::integer) as at_inning_start,
        greatest(at_inning_start - failed_in_inning, 0) as challenges_left
    from own_calls
    where zone_rule = 'abs' and is_complete and is_called_strike is not null
    group by game_pk, call_number, went_against_home, inning
    window side as (partition by game_pk, went_against_home order by call_number),
        in_inning as (partition by game_pk, went_against_home, inning order by call_number)
)

select own_calls.* exclude (season, description, events, pitch_result, outcome, overturned_in_account), challenges_left,
    if(inning_topbot = 'Bot', bat_score, fld_score) as home_score,
    if(inning_topbot = 'Top', bat_score, fld_score) as away_score
from own_calls left join remaining using (game_pk, call_number)
order by game_pk, call_number
