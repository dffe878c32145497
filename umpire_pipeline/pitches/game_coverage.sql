-- Savant applies today's team codes backwards, so exports of different ages would split a team in two.
select * replace (
    team_code(home_team, year(game_date)) as home_team,
    team_code(away_team, year(game_date)) as away_team
)
from chosen_versions join digests using (game_pk)
