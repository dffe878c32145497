select season, game_pk, 'row' as what, 'set aside' as how, set_aside_reason as why, count(*) as how_many
from set_aside_pitches group by all
union all
select season, game_pk, 'row', 'kept without a value', dropped_reason, pitches from dropped_values
union all
select season, game_pk, 'game', 'stored only', no_grade_reason, 1 from games where not has_scorecard
order by all
