from umpire_seasons where list_contains({seasons}::integer[], season) order by umpire_id, season
