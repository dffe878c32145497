-- As static/search.js reads them, the latest first.
select coalesce(to_json(list(json_array(game_pk, game_date, away_team, home_team, umpire_id::varchar) order by game_date desc, game_pk)), '[]')::varchar as json
from game_scorecards
where list_contains({seasons}::integer[], season)
