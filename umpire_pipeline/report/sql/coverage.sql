select count(*) as games, [min(game_date), max(game_date)] as dates,
    count(*) filter (in_season_totals) as complete_games,
    [min(game_date) filter (in_season_totals), max(game_date) filter (in_season_totals)] as complete_dates,
    list_distinct(list(home_team) || list(away_team)) as teams,
    list(distinct game_type) as game_types
from game_scorecards
where season = {season}
