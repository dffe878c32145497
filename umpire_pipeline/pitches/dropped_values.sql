select game_pk, dropped_reason, count(*) as pitches
from screened_pitches join chosen_versions using (game_pk, version)
where set_aside_reason is null and dropped_reason is not null
group by all
