-- Every call of a graded kind of game, as the umpire made it.
with challenges as (
    select game_pk, at_bat_number, pitch_number, challenger, is_overturned, challenger_id, false as is_from_account
    from placed_challenges
    where not is_check_swing
    -- Two on one pitch leave the game without a grade, and must not double the call.
    qualify row_number = min(row_number) over (partition by game_pk, at_bat_number, pitch_number)
    union all
    select game_pk, at_bat_number, pitch_number,
        if((description = 'called_strike') <> overturned_in_account, 'batting', 'fielding') as side, overturned_in_account,
        if(side = 'batting', batter, null), true
    from clean_pitches
    semi join (from games where challenges_from_accounts > 0) using (game_pk)
    anti join (from placed_challenges where not is_check_swing) using (game_pk, at_bat_number, pitch_number)
    where overturned_in_account is not null
),

abs_pitches as (
    from clean_pitches semi join (from games where zone_rule = 'abs') using (game_pk)
),

-- Statcast does not say who is a position player. One may come in only in a rout or in extra innings, and he either
-- has batted or throws nothing fast. Only the game itself is asked, so that a later one cannot change the answer.
position_players as (
    select game_pk, pitcher
    from abs_pitches
    left join challenges using (game_pk, at_bat_number, pitch_number)
    left join (select distinct game_pk, batter as pitcher, true as batted from abs_pitches) using (game_pk, pitcher)
    group by game_pk, pitcher
    having coalesce(arg_min(abs(bat_score - fld_score) >= 8 or inning > 9, pitch_index), min(inning) > 6)
        and (bool_or(batted) or max(release_speed) < 80)
        and count(challenger) = 0
),

own_calls as (
    select pitch.*, zone_rule, challenger, challenger_id, is_overturned, is_from_account,
        is_complete or games.pitch_source = 'feed' and incomplete_reason = not_ended() as has_every_call,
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

chances as (
    select game_pk, pitch_index, inning, went_against_home, call_number, coalesce(not is_overturned, false) as failed
    from own_calls
    where zone_rule = 'abs' and has_every_call and is_called_strike is not null
    union all
    select game_pk, pitch_index, inning, (challenger = 'batting') = (inning_topbot = 'Bot'), null, not is_overturned
    from placed_challenges join clean_pitches using (game_pk, at_bat_number, pitch_number)
    where is_check_swing
),

remaining as (
    select game_pk, call_number,
        count(*) filter (failed) over (side rows between unbounded preceding and 1 preceding) as failed_in_game,
        count(*) filter (failed) over (in_inning rows between unbounded preceding and 1 preceding) as failed_in_inning,
        -- A team that starts an extra inning with none gets one.
        greatest(challenges_per_team() - (failed_in_game - failed_in_inning), (inning > 9)::integer) as at_inning_start,
        greatest(at_inning_start - failed_in_inning, 0) as challenges_left
    from chances
    window side as (partition by game_pk, went_against_home order by pitch_index, call_number),
        in_inning as (partition by game_pk, went_against_home, inning order by pitch_index, call_number)
)

select own_calls.* exclude (season, description, events, pitch_result, outcome, overturned_in_account, vx0, vy0, vz0, ax, ay, az),
    challenges_left,
    if(zone_rule = 'abs', position_players.pitcher is not null, null) as is_position_player_pitching,
    challenger is not null or challenges_left > 0 and not is_position_player_pitching as can_challenge,
    if(inning_topbot = 'Bot', bat_score, fld_score) as home_score,
    if(inning_topbot = 'Top', bat_score, fld_score) as away_score
from own_calls
left join remaining using (game_pk, call_number)
left join position_players using (game_pk, pitcher)
order by game_pk, call_number
