-- The games that the season's cards are ranked among: for each zone rule and measure, their values in order.
select zone_rule, count(*) as games,
    list_sort(list_filter(
        list(columns('^(accuracy|accuracy_above_expected|called_ball_accuracy|called_strike_accuracy|consistency)$')),
        lambda value: value is not null
    )) as '\1'
from game_scorecards semi join (from games where is_before_cutoff or {with_latest_month}) using (season, game_pk)
where season = {season} and in_season_totals and not is_thinly_tracked
group by zone_rule
