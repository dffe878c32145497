-- The calls that shapes are drawn from.
select game_pk, call_number, stand, is_called_strike, plate_x, plate_z, scaled_z, in_season_totals,
    if(in_umpire_totals, umpire_id, null) as umpire_id
from judged_calls join games using (game_pk)
where is_complete and ungraded_reason is null and not is_lob
