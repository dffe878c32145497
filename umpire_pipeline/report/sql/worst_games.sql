-- The games that hold the season's misses that mattered most, and its costliest and largest.
select distinct game_pk
from (
    from missed_calls
    where season = {season} and not coalesce(is_lob, false)
    qualify row_number() over (order by call_value desc, miss_distance_in desc, game_pk, call_number) <= {most}
        or row_number() over (order by abs(home_favor_wins) desc, miss_distance_in desc, game_pk, call_number) <= {most}
        or row_number() over (order by miss_distance_in desc, game_pk, call_number) <= {most}
)
