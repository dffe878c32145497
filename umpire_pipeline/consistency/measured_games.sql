select game_pk, sum(hash(stand, is_called_strike, plate_x, scaled_z))::varchar as calls_digest
from zone_calls
group by game_pk
