-- What each version of a game lacks, by its keys, counts and outs.
with sound as not materialized (
    select *, half_inning(inning, inning_topbot) as half from screened_pitches where set_aside_reason is null
),

numbered_as_savant as (
    select game_pk, version, true as has_savants_keys
    from sound
    where has_pitch_keys
    group by all
    having how_many(balls + strikes = 0 and pitch_number > 1) <= how_many(balls + strikes = 0 and pitch_number = 1)
),

turns as (
    select game_pk, version, half, has_savants_keys, min(at_bat_number) as number,
        count(*) as pitches,
        how_many(is_call(description)) as calls,
        how_many(description = 'called_strike') as called_strikes,
        how_many(pitch_result in ('strike', 'foul', 'contact') and description not in ('called_strike', 'hit_by_pitch'))
            as swings,
        -- A batter who reached 2-1 passed through three earlier counts, unless he took over another's turn.
        max(balls + strikes) + 1 - bit_count(bit_or(1 << (balls + strikes))) as counts_skipped,
        greatest(sign(counts_skipped), if(has_savants_keys, max(pitch_number) - count(*), 0)) as skipped,
        count(coalesce(outcome, nullif(events, ''))) = 0 as is_unfinished,
        count(coalesce(batter, at_bat_number)) > 0 as is_known,
        arg_min(bases, pitch_number) as first_bases,
        -- Every out that its last pitch could have led to. Without runners, only a turn that is cut short can tell.
        max(outs + 1 + length(replace(bases, '-', ''))) as most_outs,
        coalesce(bool_or(bases <> '---'), max(outs) = 2, true) as could_end_on_bases
    from sound left join numbered_as_savant using (game_pk, version)
    group by game_pk, version, half, has_savants_keys, if(has_savants_keys, at_bat_number, coalesce(batter, at_bat_number))
),

placed_turns as (
    select *, if(has_savants_keys, number - coalesce(lag(number) over game, 0) - 1, 0) as turns_skipped,
        not coalesce(has_savants_keys, false) or half is distinct from lead(half) over game as may_be_last
    from turns
    window game as (partition by game_pk, version order by number)
),

short_lineups as (
    select game_pk, version from sound group by game_pk, version, inning_topbot having count(distinct batter) between 1 and 8
),

halves as (
    select game_pk, version, half, half = max(half) over (partition by game_pk, version) as is_last,
        sum(pitches) as pitches, sum(calls) as calls, sum(called_strikes) as called_strikes, sum(swings) as swings,
        count(*) as turns, bool_or(is_known) as has_known_turns, sum(turns_skipped) as turns_skipped,
        -- A turn has no end only if a runner makes the third out. Older exports have no row for an intentional walk.
        sum(skipped) + how_many(is_unfinished) - coalesce(bool_or(is_unfinished and may_be_last and could_end_on_bases), false)::integer
            as lacking_pitches,
        coalesce(sum(turns_skipped - (first_bases like '1%')::integer) filter (turns_skipped > 0), 0) as lacking_turns,
        max(most_outs) < 3 as lacks_outs,
        bool_or(has_savants_keys) as has_savants_keys, min(number) as first_turn
    from placed_turns
    group by game_pk, version, half
)

select game_pk, version, sum(pitches) as pitches, max(half) as last_half, sum(lacking_pitches + lacking_turns) as lacking_pitches,
    sum(lacking_pitches + turns_skipped) > 0 as has_gaps,
    case
        when sum(calls) = 0 then 'the stored pitches hold no calls'
        when sum(swings) = 0 then 'swings are missing'
        when max(half) < 9 then 'fewer than five innings are stored'
        when count(*) < max(half) then 'half-innings are missing'
        -- Only strikeouts looking, or the game's end, leave a half-inning without a swing.
        when bool_or(swings = 0 and called_strikes < 6 and not is_last) or how_many(swings = 0) > 2
            then 'swings are missing'
        when 3 * how_many(calls = 0) > count(*) or sum(called_strikes) / sum(calls) not between 0.1 and 0.7
            then 'calls are missing'
        -- Older exports lack pitch-clock calls. By their keys, none of 2,833 real games lacks more than three pitches.
        when sum(halves.lacking_pitches) + sign(sum(lacking_turns)) > if(bool_or(has_savants_keys), 3, 5) then 'pitches are missing within plate appearances'
        -- A few real games lack a turn. Three outs take three batters, but for the automatic runner and a walk without a pitch.
        when sum(lacking_turns) > 1 or bool_or(lacks_outs and not is_last) or sum(turns_skipped) > 8
            or bool_or(has_short_lineup) or bool_or(has_savants_keys) and min(first_turn) > 1
            or 5 * how_many(turns < 3 and has_known_turns and not is_last) > count(*)
            then 'plate appearances are missing'
    end as coverage_gap
from halves left join (select distinct *, true as has_short_lineup from short_lineups) using (game_pk, version)
group by game_pk, version
