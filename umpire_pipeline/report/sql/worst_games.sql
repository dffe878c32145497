-- The games that hold the season's costliest and largest misses.
select distinct game_pk
from (
    from missed_calls
    where season = {season} and not coalesce(is_lob, false)
    qualify row_number() over (order by call_value desc, miss_distance_in desc, game_pk, call_number) <= {most}
        or row_number() over (order by miss_distance_in desc, game_pk, call_number) <= {most}
)
