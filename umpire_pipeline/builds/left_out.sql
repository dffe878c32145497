select season, game_pk, 'row' as what, 'set aside' as how, set_aside_reason as why, count(*) as how_many
from set_aside_pitches group by all
union all
select season, game_pk, 'row', 'kept without a value', dropped_reason, pitches from dropped_values
union all
select season, game_pk, 'game', 'stored only', no_grade_reason, 1 from games where not has_scorecard
union all
select season, game_pk, 'game', 'corrected', mended_reason, 1 from games where mended_reason is not null
union all
select season, game_pk, 'game', 'graded as partial', incomplete_reason, 1 from game_scorecards
where not is_complete and no_grade_reason is null
union all
select season, game_pk, 'game', 'left without a grade', no_grade_reason, 1 from game_scorecards
where no_grade_reason <> 'its challenges are not known'
union all
select season, game_pk, 'game', 'graded as provisional', 'each batter has one zone, not the one measured at each pitch', 1
from game_scorecards where has_provisional_zones
order by all
