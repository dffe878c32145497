-- For each game, what its best version covers.
with sound as not materialized (
    select *, half_inning(inning, inning_topbot) as half from screened_pitches where set_aside_reason is null
),

turns as (
    select game_pk, version, half,
        count(*) as pitches,
        how_many(is_call(description)) as calls,
        how_many(description = 'called_strike') as called_strikes,
        how_many(pitch_result in ('strike', 'foul', 'contact') and description not in ('called_strike', 'hit_by_pitch'))
            as swings,
        -- A batter who reached 2-1 passed through three earlier counts. An export filtered by pitch lacks them.
        bit_count(bit_or(1 << (balls + strikes))) as counts_seen,
        max(balls + strikes) + 1 as counts_reached,
        1 as turns,
        (count(outcome) = 0)::integer as unfinished_turns,
        count(coalesce(batter, at_bat_number)) as pitches_of_known_turns
    from sound
    group by game_pk, version, half, coalesce(batter, at_bat_number)
),

halves as (
    select game_pk, version, half, sum(columns(* exclude (game_pk, version, half))),
        half = max(half) over (partition by game_pk, version) as is_last
    from turns
    group by game_pk, version, half
),

coverage as (
    select game_pk, version, sum(pitches) as pitches, max(half) as last_half,
        case
            when sum(calls) = 0 then 'the stored pitches hold no calls'
            when sum(swings) = 0 then 'swings are missing'
            when max(half) < 9 then 'fewer than five innings are stored'
            when count(*) < max(half) then 'half-innings are missing'
            -- Only strikeouts looking, or the game's end, leave a half-inning without a swing.
            when bool_or(swings = 0 and called_strikes < 6 and not is_last) or how_many(swings = 0) > 2
                then 'swings are missing'
            when 3 * how_many(calls = 0) > count(*) then 'calls are missing'
            -- A turn has no end only if a runner makes the third out, or an older export lacks an automatic call.
            when sum(counts_seen) < 0.85 * sum(counts_reached) or sum(unfinished_turns) > 0.15 * sum(turns)
                then 'pitches are missing within plate appearances'
            -- Three outs take three batters, but for the automatic runner and a walk without a pitch.
            when 5 * how_many(turns < 3 and pitches_of_known_turns > 0 and not is_last) > count(*)
                then 'plate appearances are missing'
        end as coverage_gap
    from halves
    group by all
),

facts as (
    select game_pk, version, max(recency) as recency, bool_or(has_pitch_keys) as has_pitch_keys,
        bool_or(is_downloaded) as is_downloaded,
        arg_max(columns('^(game_date|game_type|home_team|away_team)$'), sound.recency),
        max(if(inning_topbot = 'Bot', greatest(bat_score, post_bat_score), fld_score)) as home_score,
        max(if(inning_topbot = 'Top', greatest(bat_score, post_bat_score), fld_score)) as away_score,
        bool_and(post_bat_score + bat_score is not null) as has_every_score,
        bool_or(events <> '') as has_events,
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
    coverage_gap,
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
from coverage join facts using (game_pk, version)
qualify 1 = row_number() over (
    partition by game_pk
    order by
        coverage_gap is null and looks_finished is not false desc,
        if(coverage_gap is null, least(innings, 9), 0) desc,
        coverage_gap is null and has_pitch_keys desc,
        if(coverage_gap is null, 0, pitches) desc,
        recency desc
)
