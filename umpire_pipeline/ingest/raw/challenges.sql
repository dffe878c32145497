-- A game's challenges come from one source: the file or the feed that arrived last.
with arrived as (
    from imported
    union all by name
    select *, coalesce(fetched_after, 0) + 0.5 as arrival from downloaded
),

latest as (
    select game_pk, at_bat_number, pitch_number, challenger, is_overturned, challenger_role, is_check_swing,
        if(arrival % 1 = 0, min(game_pk) over (partition by arrival), 0) as source,
        -- A source that does not name the player erases no name.
        arg_max(challenger_id, arrival) over (partition by game_pk, at_bat_number, pitch_number, challenger)
            as challenger_id
    from arrived
    qualify arrival = max(arrival) over (partition by game_pk)
)

-- A user's file cannot say whether a game had ABS or a second umpire, so what its feed said stays.
from latest left join (select distinct game_pk, has_abs, plate_changed_hands from downloaded) using (game_pk)
