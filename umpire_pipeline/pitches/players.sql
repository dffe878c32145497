with named as (
    select batter as player_id, batter_name as player_name, false as is_official from raw_pitches
    union all
    select pitcher, pitcher_name, false from raw_pitches
    union all
    select player_id, player_name, true from raw_players
)

-- The Stats API's spelling, else the commonest: a pinch hitter's account can stand on another batter's pitch.
select player_id, arg_max(player_name, (is_official, times, player_name)) as player_name
from (select *, count(*) as times from named where player_name is not null and player_id is not null group by all)
group by player_id
