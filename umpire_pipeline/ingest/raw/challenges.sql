-- A game's challenges come from one source: the file or the finished feed that arrived last.
with feeds as (
    select *, coalesce(fetched_after, 0) + 0.5 as arrival from downloaded
    union all by name
    select * replace (if(is_unfinished, -1, arrival) as arrival, is_live as is_from_live_feed) from in_feeds
),

arrived as (
    select *, true as is_file from imported union all by name from feeds
),

lists as (
    select game_pk, arrival, bool_or(is_file) as is_file,
        coalesce(list(concat_ws(' ', at_bat_number, pitch_number, challenger, is_overturned)) filter (challenger is not null), [])
            as challenges
    from arrived
    where is_check_swing is not true and arrival > 0
    group by game_pk, arrival
),

-- A file with only some of a game's challenges does not displace the rest.
excerpts as (
    select game_pk, later.arrival
    from lists as later join lists as earlier using (game_pk)
    where later.is_file and earlier.arrival < later.arrival
        and len(later.challenges) < len(earlier.challenges) and list_has_all(earlier.challenges, later.challenges)
),

latest as (
    select game_pk, at_bat_number, pitch_number, challenger, is_overturned, challenger_role, is_check_swing,
        is_unfinished, is_from_live_feed,
        if(is_file, min(game_pk) over (partition by arrival), 0) as source,
        -- A source that does not name the player erases no name.
        arg_max(challenger_id, arrival) over (partition by game_pk, at_bat_number, pitch_number, challenger)
            as challenger_id
    from arrived anti join excerpts using (game_pk, arrival)
    qualify arrival = max(arrival) over (partition by game_pk)
)

-- A user's file cannot say whether a game had ABS or a second umpire, so what its feed said stays.
from latest
left join (
    select game_pk, arg_max(has_abs, arrival) as has_abs, arg_max(plate_changed_hands, arrival) as plate_changed_hands
    from feeds
    group by game_pk
) using (game_pk)
