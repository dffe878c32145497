-- The calls of games that are new, or whose calls have changed.
from zone_calls anti join unchanged_games using (game_pk)
order by game_pk, call_number
