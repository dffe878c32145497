-- Savant's pitch numbers count pitch-clock calls, and a feed's own do not. A file may have either.
with pitches as materialized (
    select game_pk, at_bat_number, pitch_number, description, batter, pitcher, catcher,
        -- Older exports leave a gap for such a call. In a partial game a gap may be anything.
        if(coverage_gap is null, 0, pitch_number - count(*) over turn) + count(*) filter (description not like 'automatic%') over turn
            as number_in_feed
    from clean_pitches
    semi join raw_challenges using (game_pk, at_bat_number)
    join game_coverage using (game_pk)
    window turn as (partition by game_pk, at_bat_number order by pitch_number)
),

readings as (
    select challenge.*, as_feed.pitch_number as if_as_feed,
        coalesce(could_be_challenged(as_savant.description, challenger, is_overturned), false) as fits_as_savant,
        coalesce(could_be_challenged(as_feed.description, challenger, is_overturned), false) and source > 0 as fits_as_feed,
        -- Only where the two differ do they say anything of the file.
        source > 0 and (if_as_feed is distinct from as_savant.pitch_number) as can_tell
    from raw_challenges as challenge
    left join pitches as as_savant using (game_pk, at_bat_number, pitch_number)
    left join (from pitches where description not like 'automatic%') as as_feed
        on (challenge.game_pk, challenge.at_bat_number, challenge.pitch_number)
            = (as_feed.game_pk, as_feed.at_bat_number, as_feed.number_in_feed)
    -- Those of an unfinished feed go only with its own pitches.
    where is_unfinished is not true or challenge.game_pk in (select game_pk from game_coverage where pitch_source = 'feed')
),

placed as (
    select * replace (if(
            fits_as_feed and (not fits_as_savant or has_feeds_numbers and not has_savants_numbers), if_as_feed, pitch_number
        ) as pitch_number),
        can_tell and fits_as_feed and fits_as_savant and has_feeds_numbers = has_savants_numbers as is_ambiguous
    from (
        select *, bool_or(can_tell and fits_as_feed and not fits_as_savant) over source as has_feeds_numbers,
            bool_or(can_tell and fits_as_savant and not fits_as_feed) over source as has_savants_numbers
        from readings
        window source as (partition by source)
    )
)

select placed.* replace (
        coalesce(
            challenger_id,
            case when challenger = 'batting' then batter when challenger_role = 'catcher' then catcher
                when challenger_role = 'pitcher' then pitcher end
        ) as challenger_id,
        coalesce(is_check_swing, false) as is_check_swing
    ),
    row_number() over (partition by game_pk order by at_bat_number, pitch_number, is_check_swing, challenger) as row_number
from placed left join pitches using (game_pk, at_bat_number, pitch_number)
