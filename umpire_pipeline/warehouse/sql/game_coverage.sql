-- Savant applies today's team codes backwards, so exports of different ages would split a team in two.
select * replace (
    team_code(home_team, this_season()) as home_team,
    team_code(away_team, this_season()) as away_team
)
from chosen_versions
