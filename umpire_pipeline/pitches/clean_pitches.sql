select pitch.* exclude (game_date, bases, home_team, away_team, set_aside_reason, vx0, vy0, vz0, ax, ay, az),
    -- With the location, these give the whole path. Hundredths hold it to 0.03 in, and take far less space.
    round(vx0, 2) as vx0, round(vy0, 2) as vy0, round(vz0, 2) as vz0, round(ax, 2) as ax, round(ay, 2) as ay, round(az, 2) as az,
    game.game_date, if(has_runners, bases, null) as bases,
    row_number() over (
        partition by game_pk
        order by coalesce(pitch_key(at_bat_number, pitch_number), 3 * half_inning(inning, inning_topbot) + coalesce(outs, 0)),
            -- Without keys the order comes from the rows' content, so that it does not depend on the file's.
            if(game.has_pitch_keys, null, coalesce(batter, 0) * 10 + balls + strikes), plate_x,
            if(plate_x is null, description, null), identity
    ) as pitch_index
from screened_pitches as pitch
join chosen_versions as game using (game_pk, version)
where set_aside_reason is null
