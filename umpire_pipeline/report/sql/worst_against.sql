-- The worst misses that stood against each team in these games.
select *, row_number() over (
        partition by wronged_team order by call_value_wins desc, call_value desc, miss_distance_in desc, game_pk desc, call_number desc
    ) as place
from ({listed_misses})
where game_pk in (select unnest({game_pks})) and is_overturned is not true
qualify place <= {most}
order by call_value_wins desc, call_value desc, miss_distance_in desc, game_pk desc, call_number desc
