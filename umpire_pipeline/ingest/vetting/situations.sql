-- Could each copy of a game have had these zones, runners and counts?
with sound as not materialized (
    from pitches where set_aside_reason is null
),

zoned_calls as not materialized (
    from sound where is_call(description) and sz_top > sz_bot and plate_x is not null
),

zones as (
    select game_pk, copy_order, sz_top, sz_bot, count(distinct batter) as batters,
        is_multiple(sz_top, 0.05) and is_multiple(sz_bot, 0.05) as is_round, count(*) as calls
    from zoned_calls
    group by game_pk, copy_order, sz_top, sz_bot
),

-- In 5,263 real games, at most 11 batters shared a zone.
invented_zones as (
    select game_pk, copy_order, sz_top, sz_bot,
        case
            when batters >= 14 or count(*) over copy = 1 and (batters >= 6 or calls >= 60)
                then 'one zone was given to every batter'
            when bool_and(is_round) over copy and (sum(batters) over copy >= 5 or sum(calls) over copy >= 60)
                then 'its zones are rounded too far to judge a call'
        end as zone_doubt
    from zones
    window copy as (partition by game_pk, copy_order)
    qualify zone_doubt is not null
),

-- Before ABS, Savant first gives a batter one zone, and some days later the one measured at each pitch.
provisional as (
    select game_pk, copy_order
    from (
        select game_pk, copy_order, count(distinct situation) as calls, count(distinct (sz_top, sz_bot)) as zones
        from zoned_calls
        where year(game_date) < first_abs_season() and coalesce(batter, at_bat_number) is not null
        group by game_pk, copy_order, coalesce(batter, at_bat_number)
    )
    group by all
    having sum(calls - 1) >= 2 and sum(calls - zones) >= 0.9 * sum(calls - 1)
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

impossible_runners as (
    select game_pk, copy_order, min(doubt) as runner_doubt
    from (
        select game_pk, copy_order, case
            -- A file may have 1 and 0 in place of ids.
            when id > 1 and (teams = 2 or innings >= 3 and pitches >= 30 and pitches > 0.4 * sum(pitches) over its_base
                and bool_and(coalesce(id, 0) > 0) over its_base) then 'empty bases were filled in'
            when count(distinct if(is_also_batter, id, null)) over (partition by game_pk, copy_order) >= 3 then 'its runners are those after each pitch'
        end as doubt
        from runners
        window its_base as (partition by game_pk, copy_order, base)
    )
    group by all
),

-- In 2,833 real games, every call moves the count as it should.
impossible_counts as (
    select game_pk, copy_order
    from (
        select game_pk, copy_order, (lead(balls) over turn, lead(strikes) over turn)
            <> (balls + adds_a_ball(description)::integer, least(strikes + adds_a_strike(description)::integer, 2)) as is_wrong
        from sound
        window turn as (partition by copy_order, game_pk, at_bat_number order by pitch_number, row_number)
        qualify lead(pitch_number) over turn = pitch_number + 1 and at_bat_number is not null
    )
    group by all
    having how_many(is_wrong) >= greatest(5, count(*) / 10)
)

select pitches.* exclude (on_1b, on_2b, on_3b) replace (
        if(zone_doubt is null, pitches.sz_top, null) as sz_top,
        if(zone_doubt is null, pitches.sz_bot, null) as sz_bot,
        coalesce(untracked_reason, zone_doubt) as untracked_reason,
        if(runner_doubt is null, bases, null) as bases,
        coalesce(set_aside_reason, if(impossible_counts.game_pk is null, null, 'its counts do not follow from its pitches'))
            as set_aside_reason
    ),
    runner_doubt as no_runners_reason,
    if(zone_doubt is null and pitches.sz_top is not null, provisional.game_pk is not null
        or pitch_source = 'feed' and year(game_date) < first_abs_season(), null) as has_provisional_zone
from pitches
left join invented_zones using (game_pk, copy_order, sz_top, sz_bot)
left join provisional using (game_pk, copy_order)
left join impossible_runners using (game_pk, copy_order)
left join impossible_counts using (game_pk, copy_order)
