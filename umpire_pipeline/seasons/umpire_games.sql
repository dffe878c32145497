select season, month(game_date) as month, umpire_id, called_pitches, accuracy_above_expected
from game_scorecards
where in_umpire_totals
order by game_pk
