select pitch.* exclude (game_date, bases), game.game_date, if(has_runners, bases, null) as bases,
    row_number() over (
        partition by game_pk
        -- Without keys the order comes from the rows' content, so that it does not depend on the file's.
        order by at_bat_number, pitch_number, if(game.has_pitch_keys, 0, half_inning(inning, inning_topbot) * 3 + coalesce(outs, 0)),
            batter, balls + strikes, plate_x, plate_z, if(game.has_pitch_keys, '', description)
    ) as pitch_index
from screened_pitches as pitch
join chosen_versions as game using (game_pk, version)
where set_aside_reason is null
