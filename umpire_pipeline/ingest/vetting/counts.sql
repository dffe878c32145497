-- Descriptions in today's words, and the count before the pitch. Game feeds, and files made of them, give the one after.
with worded as not materialized (
    select * replace (coalesce(description_synonyms()[description], description) as description) from raw_pitches
),

after_the_pitch as (
    select game_pk, copy_order
    from worded
    group by all
    having least(
            how_many(adds_a_ball(description) and (balls, strikes) = (1, 0) and coalesce(pitch_number, 1) = 1),
            how_many(adds_a_strike(description) and (balls, strikes) = (0, 1) and coalesce(pitch_number, 1) = 1)
        ) >= 2
        and how_many(adds_a_ball(description) and balls = 0 or adds_a_strike(description) and strikes = 0) = 0
),

before_the_pitch as (
    select copy_order, row_number, pitch_number - lag(pitch_number) over turn = 1 as follows,
        if(follows, lag(balls) over turn, balls - (adds_a_ball(description) or balls = 4)::integer) as balls_before,
        -- A foul that leaves two strikes may have found two.
        if(follows, lag(strikes) over turn, strikes - (adds_a_strike(description) and not (description = 'foul' and strikes = 2))::integer)
            as strikes_before
    from worded semi join after_the_pitch using (game_pk, copy_order)
    window turn as (partition by copy_order, game_pk, at_bat_number order by pitch_number, row_number)
)

select worded.* replace (
        if(mended.copy_order is null, balls, if(pitch_number = 1, 0, balls_before)) as balls,
        if(mended.copy_order is null, strikes, if(pitch_number = 1, 0, strikes_before)) as strikes
    ),
    if(mended.copy_order is null, '', 'its counts were those after each pitch') as count_mend
from worded left join before_the_pitch as mended using (copy_order, row_number)
