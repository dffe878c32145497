select pitch.* exclude (game_date, bases, home_team, away_team, set_aside_reason),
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
