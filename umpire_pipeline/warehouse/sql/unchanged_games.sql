select game_pk from measured_games join previous_measured_games using (game_pk, calls_digest)
