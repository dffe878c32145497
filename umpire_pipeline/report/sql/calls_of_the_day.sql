-- Of the misses that stood, each day's worst. One that may be bad data leads only if there is no other.
from ({listed_misses})
where season = {season} and is_overturned is not true
qualify 1 = row_number() over (
    partition by game_date
    order by miss_distance_in >= {doubtful_in}, call_value_wins desc, call_value desc, coalesce(was_park_off, false),
        miss_distance_in desc, game_pk, call_number
)
