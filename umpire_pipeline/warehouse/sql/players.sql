with named as (
    select batter as player_id, batter_name as player_name, copy_order from raw_pitches
    union all
    select pitcher, pitcher_name, copy_order from raw_pitches
    union all
    -- The Stats API's spelling comes before any file's.
    select player_id, player_name, 2_000_000_000 from raw_players
)

select player_id, arg_max(player_name, (copy_order, player_name)) as player_name
from named
where player_name is not null and player_id >= 0
group by all
