select game_pk, dropped_reason, count(*) as pitches
from (
    select game_pk, unnest([pitch.dropped_reason, pitch.untracked_reason, pitch.no_runners_reason]) as dropped_reason
    from screened_pitches as pitch join chosen_versions using (game_pk, version)
    where set_aside_reason is null
)
where dropped_reason is not null
group by all
