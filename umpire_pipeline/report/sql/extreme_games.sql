-- Each umpire's best and worst games of his latest season, best first. No game is both.
with comparable as (
    from game_scorecards
    where list_contains({seasons}::integer[], season) and in_umpire_totals and not is_thinly_tracked and not has_provisional_zones
    qualify season = max(season) over (partition by umpire_id)
)

select season, game_pk, game_date, umpire_id, home_team, away_team, home_final_score, away_final_score, called_pitches,
    incorrect_calls, accuracy, accuracy_above_expected,
    row_number() over (partition by umpire_id order by accuracy_above_expected desc, game_pk) as place,
    count(*) over (partition by umpire_id) as games
from comparable
qualify least(place, games + 1 - place) <= least({most}, games // 2)
order by umpire_id, place
