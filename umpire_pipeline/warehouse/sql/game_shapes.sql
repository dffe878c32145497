from new_shapes
union all by name
from previous_game_shapes semi join unchanged_games using (game_pk)
