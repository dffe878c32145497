-- For each game, what its best version covers.
with sound as not materialized (
    select *, half_inning(inning, inning_topbot) as half from screened_pitches where set_aside_reason is null
),

facts as (
    select game_pk, version, max(precedence) as precedence, bool_or(has_pitch_keys) as has_pitch_keys,
        bool_or(is_downloaded) as is_downloaded, arg_max(copy_order, sound.precedence) as source,
        max(pitch_source) as pitch_source,
        bool_or(description like 'automatic%') as has_automatic_calls,
        arg_max(columns('^(game_date|game_type|home_team|away_team)$'), sound.precedence),
        max(if(inning_topbot = 'Bot', greatest(bat_score, post_bat_score), fld_score)) as home_score,
        max(if(inning_topbot = 'Top', greatest(bat_score, post_bat_score), fld_score)) as away_score,
        bool_and(post_bat_score + bat_score is not null) as has_every_score,
        bool_or(events <> '') as has_events,
        how_many(is_call(description) and is_tracked(plate_x, plate_z, sz_top, sz_bot)) as tracked_calls,
        -- A provisional copy may only have filled a gap or two.
        how_many(is_call(description) and has_provisional_zone) > tracked_calls / 10 as has_provisional_zones,
        min(untracked_reason) filter (is_call(description) and not is_tracked(plate_x, plate_z, sz_top, sz_bot))
            as untracked_reason,
        min(no_runners_reason) filter (bases is null) as no_runners_reason,
        nullif(concat_ws(', and ', nullif(max(count_mend), ''), nullif(max(location_mend), '')), '') as mended_reason,
        bool_or(bases <> '---') as saw_runner,
        bool_and(bases is not null and outs is not null) as has_states,
        arg_max(
            {'outs': outs, 'bases': bases, 'outcome': outcome, 'events': events,
                'lead': bat_score - fld_score, 'runs': post_bat_score - bat_score},
            (half, at_bat_number, pitch_number, outs, outcome is not null)
        ) as last_pitch
    from sound
    group by game_pk, version
)

select game_pk, version, game_date, game_type, home_team, away_team, pitches, has_pitch_keys, is_downloaded,
    pitch_source,    coverage_gap, lacking_pitches, has_gaps, source, has_automatic_calls,
    has_provisional_zones, untracked_reason, no_runners_reason, mended_reason,
    (last_half + 1) // 2 as innings,
    -- Without the score after the last pitch, the final one is known only if that pitch made a plain third out.
    last_pitch.lead is not null and (
        last_pitch.runs is not null
        or last_pitch.outs = 2 and last_pitch.events in ('strikeout', 'field_out', 'force_out')
        or last_pitch.outs = 1 and last_pitch.events in ('grounded_into_double_play', 'strikeout_double_play')
    ) as has_final_score,
    if(has_final_score, home_score, null) as home_final_score,
    if(has_final_score, away_score, null) as away_final_score,
    -- A whole game without one runner means that the columns were there but empty.
    has_states and (coalesce(saw_runner, false) or coverage_gap is not null) as has_runners,
    has_pitch_keys and has_runners and has_every_score and coalesce(has_events, false) as has_run_history,
    -- With two out, a game can also end on the bases, where the last pitch does not show it.
    case
        when last_pitch.outs < 2 then last_pitch.events like '%_play'
        when last_pitch.outcome in ('strikeout', 'other') then true
    end as could_be_third_out,
    case
        when last_pitch.lead is null then null
        when last_half % 2 = 1 then home_score > away_score and could_be_third_out
        -- Enough runners may have scored on the last pitch.
        when last_pitch.runs is null and last_pitch.outcome <> 'strikeout' and not coalesce(has_final_score, false)
            and last_pitch.lead + length(replace(last_pitch.bases, '-', '')) + (last_pitch.outcome = 'home_run')::integer > 0
            then null
        when home_score <> away_score then home_score > away_score or could_be_third_out
        -- A balk or a pitch-clock ball can bring in the winning run with no pitch to record it.
        else last_pitch.bases like '%3' and last_pitch.outcome is null
    end as looks_finished
from coverage_gaps
join (select *, max(tracked_calls) over (partition by game_pk) as most_tracked from facts) using (game_pk, version)
qualify 1 = row_number() over (
    partition by game_pk
    order by
        coverage_gap is null and looks_finished is not false desc,
        if(coverage_gap is null, least(innings, 9), 0) desc,
        tracked_calls >= 0.9 * most_tracked desc,
        has_provisional_zones,
        -- Challenges cannot be placed without keys.
        coverage_gap is null and has_pitch_keys and year(game_date) >= first_abs_season() desc,
        coverage_gap is null and has_runners desc,
        coverage_gap is null and has_pitch_keys desc,
        if(coverage_gap is null, 0, pitches) desc,
        pitch_source = 'feed',
        precedence desc
)
