select season, min(zone_rule) as zone_rule, count(*) as games, max(game_date) as last_date,
    sum(called_pitches) as calls,
    1 - sum(incorrect_calls) / sum(called_pitches) filter (accuracy is not null) as accuracy
from game_scorecards
group by season
order by season
