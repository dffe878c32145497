with ordered as (
    select game_pk, version, identity,
        row_number() over (
            partition by game_pk
            order by coalesce(pitch_key(at_bat_number, pitch_number), 3 * half_inning(inning, inning_topbot) + coalesce(outs, 0)),
                -- Without keys the order comes from the rows' content, so that it does not depend on the file's.
                if(game.has_pitch_keys, null, coalesce(batter, 0) * 10 + balls + strikes), plate_x,
                if(plate_x is null, description, null), identity
        ) as pitch_index
    from screened_pitches
    join chosen_versions as game using (game_pk, version)
    where set_aside_reason is null
)

select pitch.* exclude (game_date, bases, vx0, vy0, vz0, ax, ay, az),
    pitch_index, game.game_date, if(has_runners, bases, null) as bases,
    -- With the location, these give the whole path. Hundredths hold it to 0.03 in, and take far less space.
    round(columns('^(v[xyz]0|a[xyz])$'), 2)
from screened_pitches as pitch
join ordered using (game_pk, version, identity)
join chosen_versions as game using (game_pk, version)
where set_aside_reason is null
