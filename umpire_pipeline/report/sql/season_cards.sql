select season, game_pk, is_simulated, game_date, game_type, game_number, is_in_doubleheader, home_team, away_team, home_final_score,
    away_final_score, umpire_id, umpire_name, zone_rule, in_umpire_totals, called_pitches, incorrect_calls, accuracy,
    accuracy_above_expected, expected_accuracy_fit, consistency, home_favor, home_favor_after_challenges,
    home_favor_after_challenges_low, home_favor_after_challenges_high, home_favor_probability, home_favor_wins, total_run_impact,
    called_pitches + untracked_calls + suspect_calls as all_calls, expected_accuracy,
    coalesce(is_thinly_tracked or has_provisional_zones, false) as is_off_the_lists,
    is_off_the_lists or not is_complete as is_incomparable,
    concat_ws(
        ', ',
        case
            -- The reason is `rules.NOT_ENDED`. The published database has no macro for it.
            when pitch_source = 'feed' and incomplete_reason = 'the game has not ended' then 'in progress'
            when not is_complete then 'partial'
        end,
        if(pitch_source = 'feed', 'from the live feed', null),
        if(no_grade_reason is null, null, 'not graded'),
        if(is_thinly_tracked, 'thinly tracked', null),
        if(has_provisional_zones, 'provisional zones', null),
        if(was_park_off, 'park''s tracking off', null),
        if(plate_changed_hands, 'plate changed hands', null),
        if(game_type = 'R', null, 'postseason'),
        if(zone_rule = min(zone_rule) over (), null, 'no ABS')
    ) as note
from game_scorecards
where season = {season}
order by game_date desc, game_number desc, game_pk desc
