-- A user's file outranks the schedule, and a later file an earlier one.
select * exclude (arrival)
from (
    select * replace (true as is_imported) from imported
    union all by name
    select * replace (false as is_imported), 0 as arrival from downloaded
)
qualify arrival = max(arrival) over (partition by game_pk)
