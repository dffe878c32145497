-- How often each team lost its last challenge, and the misses that it then had to take.
with by_game as (
    select if(is_called_strike = (inning_topbot = 'Top'), away_team, home_team) as team, game_pk,
        min(inning) filter (challenges_left = 0 or challenges_left = 1 and not is_overturned) as inning_out,
        count(*) filter (is_incorrect and not can_challenge and challenges_left = 0) as misses,
        sum(call_value_wins::decimal(18, 9)) filter (is_incorrect and not can_challenge and challenges_left = 0) as wins
    from called_pitches join (select season, game_pk, home_team, away_team from game_scorecards where in_season_totals) using (season, game_pk)
    where season = {season} and challenges_left is not null
    group by team, game_pk
)

select team, count(inning_out) as games, count(*) filter (inning_out < 9) as before_the_ninth, sum(misses) as misses,
    coalesce(sum(wins), 0)::double as wins
from by_game
group by team
