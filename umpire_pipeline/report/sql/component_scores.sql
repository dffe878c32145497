select umpire_id, umpire_name,
    any_value(component_score) filter (component_name = 'zone quality') as quality,
    any_value(component_score) filter (component_name = 'pitcher friendliness') as friendliness,
    any_value(component_score) filter (component = 1) as first,
    any_value(component_score) filter (component = 2) as second
from umpire_component_scores join umpire_seasons using (season, umpire_id)
where season = {season}
group by umpire_id, umpire_name
order by umpire_id
