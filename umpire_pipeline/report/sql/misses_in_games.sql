from ({listed_misses})
where season = {season} and game_pk in (select unnest({game_pks}))
order by game_pk, call_number
