-- Copies that hold a game's pitches twice, in rows that cannot be matched. Batting around repeats far fewer counts.
select game_pk, copy_order
from (
    select game_pk, copy_order, count(distinct identity) as pitches
    from live_pitches
    where strikes < 2 and batter is not null and set_aside_reason is null
    group by game_pk, copy_order, inning, inning_topbot, batter, balls, strikes
)
group by all
having count(*) >= 60 and sum(pitches) > 1.25 * count(*)
