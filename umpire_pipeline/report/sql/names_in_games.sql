select player_id, player_name
from players
where season = {season} and player_id in (
    select unnest([batter, pitcher, catcher, challenger_id]) from called_pitches
    where season = {season} and game_pk in (select unnest({game_pks}))
)
order by player_id
