select game_pk, pitch.game_date, description, set_aside_reason,
    if(at_bat_number > 0, at_bat_number, null) as at_bat_number,
    if(pitch_number > 0, pitch_number, null) as pitch_number
from screened_pitches as pitch
left join chosen_versions as game using (game_pk)
where set_aside_reason is not null and pitch.version = coalesce(game.version, pitch.version)
    -- A later import may have corrected the row.
    and not exists (
        from screened_pitches as later
        where later.is_sound and later.game_pk = pitch.game_pk and later.identity = pitch.identity and later.precedence > pitch.precedence
    )
