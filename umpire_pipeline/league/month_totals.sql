select month(game.game_date) as month,
    count(distinct game_pk) as games,
    count(is_incorrect) as called_pitches,
    share(how_many(not is_incorrect_no_tolerance), count(is_incorrect)) as accuracy_no_tolerance,
    if(bool_or(game.zone_rule = 'abs'), count(challenger), null) as challenges,
    if(bool_or(game.zone_rule = 'abs'), how_many(is_overturned), null) as overturned_calls,
    share(challenges, how_many(game.zone_rule = 'abs' and is_incorrect is not null)) as challenge_rate,
    share(overturned_calls, challenges) as overturn_rate
from judged_calls join games as game using (game_pk)
where in_season_totals
group by 1
