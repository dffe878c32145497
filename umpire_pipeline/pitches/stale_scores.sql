-- Older exports repeat the score before the pitch as the score after it. One play that scored gives a file away.
with without_runs as materialized (
    select copy_order, copy_digest, game_pk from raw_pitches group by all having not bool_or(post_bat_score > bat_score)
)

select distinct game_pk, copy_digest
from without_runs
where game_pk is not null and copy_order in (
    select copy_order
    from raw_pitches semi join without_runs using (copy_order, game_pk)
    window half as (partition by copy_order, game_pk, inning, inning_topbot order by at_bat_number, pitch_number)
    qualify events = 'home_run' or events <> '' and lead(bat_score) over half > bat_score
        and lead((at_bat_number, pitch_number)) over half = (at_bat_number + 1, 1)
)
