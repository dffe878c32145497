-- Each team's unchallenged misses that were both plain to see and worth the most.
select *, row_number() over (
        partition by wronged_team order by rule_challenge_probability * call_value_wins desc, game_pk, call_number
    ) as place
from ({listed_misses})
where season = {season} and in_season_totals and can_challenge and is_overturned is null and rule_challenge_probability > 0
qualify place <= {most}
order by call_value_wins desc, game_pk, call_number
