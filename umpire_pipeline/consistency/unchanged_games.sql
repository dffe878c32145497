select game_pk from measured_games join previous using (game_pk, calls_digest)
