-- Of the misses that stood, each day's worst.
from ({listed_misses})
where season = {season} and is_overturned is not true
qualify 1 = row_number() over (
    partition by game_date order by call_value_wins desc, call_value desc, miss_distance_in desc, game_pk, call_number
)
