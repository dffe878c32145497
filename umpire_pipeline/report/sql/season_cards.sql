select *, concat_ws(
        ', ',
        if(is_complete, null, 'partial'),
        if(no_grade_reason is null, null, 'not graded'),
        if(plate_changed_hands, 'plate changed hands', null),
        if(game_type = 'R', null, 'postseason'),
        if(zone_rule = min(zone_rule) over (), null, 'no ABS')
    ) as note
from game_scorecards
where season = {season}
order by game_date, game_pk
