select card.*, zone_wkt, i_r1, i_r10, i_ch, i_ach, overlap_sqft, no_index_reason
from game_scorecards as card
left join game_zones using (season, game_pk)
left join game_consistency using (season, game_pk)
where season = {season} and game_pk in (select unnest({game_pks}))
order by game_date, game_pk
