-- A name for each player of the season, from wherever one is known.
with candidates as (
    select player_id, player_name, 3 as trust, arrival as recency, 0 as times from imported
    union all
    select player_id, player_name, 2, if(season = $season, 9999, season), 0 from downloaded
    union all
    select player_id, player_name, 2, 0, arrival from in_feeds
    union all
    select player_id, player_name, 1, if(season = $season, 9999, season), times from in_pitches
)

-- Among files of pitches, the commonest: a pinch hitter's account can stand on another batter's pitch.
select player_id, arg_max(printable(player_name), (trust, recency, times, player_name)) as player_name
from candidates
where player_name is not null and player_id in (
    select player_id from in_pitches where season = $season union select player_id from downloaded where season = $season
)
group by player_id
