with notes as (
    select season, 1 as how_many, 'games' as what, unnest([
        'partial (' || incomplete_reason || ')',
        'without a grade (' || no_grade_reason || ')',
        if(no_grade_reason is null, 'without run values (' || no_run_values_reason || ')', null),
        if(no_run_values_reason is null, 'without win probability (' || no_win_values_reason || ')', null),
        'corrected (' || mended_reason || ')',
        if(has_provisional_zones, 'with provisional zones (`umpire update --stored` asks for the measured ones)', null),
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
    select season, challenges_from_accounts, 'challenges', 'not listed, and taken from the accounts of plays' from games
    union all
    select season, 1, 'challenges', 'without their player (`umpire update --stored` names them)'
    from called_pitches where challenger is not null and challenger_id is null
    union all
    select season, untracked_calls, 'calls', 'untracked' from game_scorecards
    union all
    select season, suspect_calls, 'calls', 'set aside as suspect (strikes over 12 in. from the zone)' from game_scorecards
    union all
    select season, 1, 'rows', 'set aside (' || regexp_replace(set_aside_reason, '".*", ', '') || ')' from set_aside_pitches
    union all
    select season, pitches, 'rows', 'kept without a value (' || regexp_replace(dropped_reason, '".*", ', '') || ')' from dropped_values
    union all
    select season, 1, 'games', 'counted as MLB games (the file names no teams)'
    from games where has_scorecard and coalesce(home_team, away_team) is null
    union all
    select season, 1, 'umpires', 'with more than one name (id ' || umpire_id || ' is '
        || string_agg(distinct umpire_name, ' and ' order by umpire_name) || ')'
    from games
    group by season, umpire_id
    having count(distinct regexp_replace(lower(strip_accents(umpire_name)), '[^a-z]', '', 'g')) > 1
    union all
    select season, count(distinct player_id), 'players',
        'without a name (`umpire update --stored` or `umpire import --players` gives names)'
    from (select season, unnest([batter, pitcher, catcher]) as player_id from called_pitches)
    anti join players using (season, player_id)
    group by season
)

select season, sum(how_many) as how_many, what, why
from notes
where why is not null and notes.how_many > 0
group by season, what, why
order by season, what = 'games' desc, what, how_many desc, why
