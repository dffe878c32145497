select game_pk, consistency, zone_wkt from new_games where zone_wkt is not null
union all by name
from previous_game_zones semi join unchanged_games using (game_pk)
