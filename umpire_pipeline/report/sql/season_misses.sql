select umpire_id, game_pk, stand, is_called_strike, plate_x, plate_z, sz_top, sz_bot
from called_pitches join (select game_pk, umpire_id from game_scorecards where season = {season} and in_umpire_totals) using (game_pk)
where season = {season} and is_incorrect and not coalesce(is_lob, false)
order by game_pk, call_number
