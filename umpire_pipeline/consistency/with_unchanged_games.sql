from new
union all by name
from previous semi join unchanged_games using (game_pk)
