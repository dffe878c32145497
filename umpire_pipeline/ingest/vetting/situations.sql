-- Could each copy of a game have had these zones, runners and counts?
with sound as not materialized (
    select game_pk, copy_order, row_number, game_date, situation, at_bat_number, pitch_number, inning, inning_topbot, outs,
        balls, strikes, bases, on_1b, on_2b, on_3b, batter, description, events, sz_top, sz_bot
    from pitches
    where set_aside_reason is null
),

zoned_calls as not materialized (
    from sound where is_call(description) and sz_top > sz_bot
),

zones as (
    select game_pk, copy_order, sz_top, sz_bot, count(distinct batter) as batters,
        count(*) as calls
    from zoned_calls
    group by game_pk, copy_order, sz_top, sz_bot
),

-- In 5,263 real games, at most 11 batters shared a zone.
invented_zones as (
    select game_pk, copy_order, sz_top, sz_bot,
        case
            when batters >= 14 then 'one zone was given to every batter'
            when sum(batters) over copy < 6 and (sum(batters) over copy > 0 or sum(calls) over copy < 60) then null
            when min(sz_top) over copy = max(sz_top) over copy or min(sz_bot) over copy = max(sz_bot) over copy
                then 'one zone was given to every batter'
            when bool_and(is_multiple(sz_top, 0.05)) over copy or bool_and(is_multiple(sz_bot, 0.05)) over copy
                then 'its zones are rounded too far to judge a call'
        end as zone_doubt
    from zones
    window copy as (partition by game_pk, copy_order)
    qualify zone_doubt is not null
),

-- Before ABS, Savant first gives a batter one zone, and some days later the one measured at each pitch.
zone_repeats as (
    select game_pk, copy_order,
        -- Without batters, all calls are taken together, and each batter's first is no repeat.
        sum(calls - zones) >= if(bool_or(turn is null), 0.75, 0.9) * sum(calls - 1) as is_provisional
    from (
        select game_pk, copy_order, coalesce(batter, at_bat_number) as turn, count(distinct situation) as calls,
            count(distinct (sz_top, sz_bot)) as zones
        from zoned_calls
        where year(game_date) < first_abs_season()
        group by all
    )
    group by game_pk, copy_order
    having sum(calls - 1) >= if(bool_or(turn is null), 80, 2)
),

runners as (
    select game_pk, copy_order, runner.base, nullif(runner.id, 'nan'::double) as id, count(*) as pitches, count(distinct inning_topbot) as teams,
        count(distinct inning) as innings, bool_or(runner.id = batter) as is_also_batter
    from (
        select *, unnest([{'base': 1, 'id': on_1b}, {'base': 2, 'id': on_2b}, {'base': 3, 'id': on_3b}]) as runner
        from sound
    )
    group by all
),

-- In 2,833 real games, every call moves the count as it should, and no half-inning of the first seven starts with a runner.
sequences as materialized (
    select game_pk, copy_order, month(min(game_date)) as month, count(*) as pitches,
        how_many(follows) as followed,
        how_many(follows and (balls, strikes) <> (balls_by_then, strikes_by_then)) as wrong_counts,
        how_many(follows and outs > outs_before and events <> '') as outs_in_advance,
        how_many(opens_half and (bases like '1%' or bases like '%3' or bases = '-2-' and inning <= 7)) as early_runners,
        how_many(on_1b > 1 and on_1b in (on_2b, on_3b) and isfinite(on_1b) or on_2b > 1 and on_2b = on_3b and isfinite(on_2b))
            as on_two_bases,
        how_many(bases = '---') as bases_empty, how_many(bases like '1%') as on_first,
        how_many(bases like '_2_') as on_second, how_many(bases like '%3') as on_third
    from (
        select *, at_bat_number = lag(at_bat_number) over game and pitch_number - 1 = lag(pitch_number) over game as follows,
            lag(balls + adds_a_ball(description)::integer) over game as balls_by_then,
            lag(least(strikes + adds_a_strike(description)::integer, 2)) over game as strikes_by_then,
            lag(outs) over game as outs_before,
            pitch_number = 1 and at_bat_number - 1 = lag(at_bat_number) over game and inning_topbot <> lag(inning_topbot) over game
                as opens_half
        from (select * exclude (situation, batter, sz_top, sz_bot) from sound)
        window game as (partition by copy_order, game_pk order by at_bat_number, pitch_number, row_number)
    )
    group by game_pk, copy_order
),

filled_bases as (
    select game_pk, copy_order, bool_or(is_filler) as has_filler, count(distinct if(is_also_batter, id, null)) as batters_on_base
    from (
        -- A file may have 1 and 0 in place of ids.
        select *, id > 1 and (teams = 2 or innings >= 3 and pitches >= 30 and pitches > 0.4 * sum(pitches) over its_base
            and bool_and(coalesce(id, 0) > 0) over its_base) as is_filler
        from runners
        window its_base as (partition by game_pk, copy_order, base)
    )
    group by all
),

doubts as (
    select game_pk, copy_order, wrong_counts >= greatest(5, followed / 10) as has_impossible_counts,
        outs_in_advance >= 6 as has_later_outs,
        case
            when has_filler or early_runners >= 3 or on_two_bases >= 3 then 'empty bases were filled in'
            when batters_on_base >= 3 then 'its runners are those after each pitch'
            when has_later_outs then 'its outs are those after each pitch'
            when sum(pitches) over file >= 1500 and sum(bases_empty) over file > 0 and sum(on_first + on_second) over file > 0
                and least(sum(on_first) over file, sum(on_second) over file, sum(on_third) over file) = 0
                then 'one of the bases is empty throughout its file'
        end as runner_doubt
    from sequences join filled_bases using (game_pk, copy_order)
    window file as (partition by copy_order, month)
)

select pitches.* exclude (on_1b, on_2b, on_3b) replace (
        if(zone_doubt is null, pitches.sz_top, null) as sz_top,
        if(zone_doubt is null, pitches.sz_bot, null) as sz_bot,
        coalesce(untracked_reason, zone_doubt) as untracked_reason,
        if(has_later_outs, null, outs) as outs,
        if(runner_doubt is null, bases, null) as bases,
        coalesce(set_aside_reason, if(has_impossible_counts, 'its counts do not follow from its pitches', null))
            as set_aside_reason
    ),
    runner_doubt as no_runners_reason,
    if(zone_doubt is null and pitches.sz_top is not null, coalesce(is_provisional, false)
        or pitch_source = 'feed' and year(game_date) < first_abs_season(), null) as has_provisional_zone,
    coalesce(not is_provisional, false) as has_measured_zone
from pitches
left join invented_zones using (game_pk, copy_order, sz_top, sz_bot)
left join zone_repeats using (game_pk, copy_order)
left join doubts using (game_pk, copy_order)
