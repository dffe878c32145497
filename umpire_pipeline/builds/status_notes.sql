with notes as (
    select season, 1 as how_many, 'games' as what, unnest([
        'partial (' || incomplete_reason || ')',
        'without a grade (' || no_grade_reason || ')',
        if(no_grade_reason is null, 'without run values (' || no_run_values_reason || ')', null),
        if(umpire_id is null, 'without an umpire', null),
        if(plate_changed_hands, 'left out of umpires'' seasons (the plate changed hands)', null)
    ]) as why
    from game_scorecards
    union all
    select season, 1, 'games', 'counted as regular season (no game_type in the file or the schedule)'
    from games where is_game_type_assumed
    union all
    select season, 1, 'games', 'stored only (' || no_grade_reason || ')' from games anti join game_scorecards using (game_pk)
    union all
    select season, untracked_calls, 'calls', 'untracked' from game_scorecards
    union all
    select season, suspect_calls, 'calls', 'set aside as suspect (strikes over 12 in from the zone)' from game_scorecards
    union all
    select season, 1, 'rows', 'set aside (' || regexp_replace(set_aside_reason, '".*", ', '') || ')' from set_aside_pitches
)

select season, sum(how_many) as how_many, what, why
from notes
where why is not null and notes.how_many > 0
group by season, what, why
order by season, what = 'games' desc, what, how_many desc, why
