with challenged as (
    select challenge.game_pk,
        bool_and(has_abs) as has_abs,
        bool_or(plate_changed_hands) as plate_changed_hands,
        bool_or(challenge.pitch_number is not null and pitch.game_pk is null) as has_unmatched,
        -- Only a batter challenges a strike, and only the defence a ball.
        bool_or(not is_call(description) or ((description = 'called_strike') <> is_overturned) <> (challenger = 'batting'))
            as has_contradiction
    from raw_challenges as challenge
    left join clean_pitches as pitch using (game_pk, at_bat_number, pitch_number)
    group by all
),

described as (
    select game_pk, stored.game_date, home_team, away_team, innings, pitches, has_pitch_keys, has_runners,
        has_run_history, umpire_id, umpire_name, coalesce(challenged.plate_changed_hands, false) as plate_changed_hands,
        $is_simulated as is_simulated,
        coalesce(stored.game_type, schedule.game_type, 'R') as kind,
        stored.game_type is null and schedule.game_type is null as is_game_type_assumed,
        game_state in ('F', 'O') as was_played,
        stored.home_final_score = schedule.home_final_score and stored.away_final_score = schedule.away_final_score
            as scores_agree,
        case
            when coverage_gap is not null then coverage_gap
            when game_state in ('T', 'U', 'I', 'M', 'N') and not coalesce(looks_finished and innings >= 9, false)
                then 'the game has not ended'
            when was_played and scores_agree then null
            when not looks_finished or was_played and not scores_agree and (innings < scheduled_innings or looks_finished is null)
                then 'the end of the game is missing'
        end as incomplete_reason,
        incomplete_reason is null as is_complete,
        -- Where the pitches end in a tie, the winning run came without one.
        is_complete and stored.home_final_score <> stored.away_final_score as has_own_score,
        if(has_own_score, stored.home_final_score, if(was_played, schedule.home_final_score, null)) as home_runs,
        if(has_own_score, stored.away_final_score, if(was_played, schedule.away_final_score, null)) as away_runs,
        if(
            year(stored.game_date) >= first_abs_season() and coalesce(has_abs, not list_contains(games_without_abs(), game_pk)),
            'abs', 'tolerance'
        ) as zone_rule,
        case
            when not list_contains(graded_game_types(), kind) then 'spring, exhibition and All-Star games are not graded'
            when zone_rule <> 'abs' then null
            when challenged.game_pk is null then 'its challenges are not known'
            when has_unmatched and not has_pitch_keys then 'its challenges cannot be placed without pitch keys'
            when has_contradiction or has_unmatched and is_complete then challenge_mismatch()
        end as no_grade_reason,
        is_complete and kind = 'R' as is_whole_regular,
        is_whole_regular and no_grade_reason is null as in_season_totals
    from game_coverage as stored
    left join raw_schedule as schedule using (game_pk)
    left join raw_umpires using (game_pk)
    left join challenged using (game_pk)
)

select *, kind as game_type, home_runs as home_final_score, away_runs as away_final_score,
    in_season_totals and umpire_id is not null and not plate_changed_hands as in_umpire_totals,
    coalesce(game_date < date_trunc('month', max(game_date) filter (is_whole_regular) over ()), false) as is_before_cutoff
from described
