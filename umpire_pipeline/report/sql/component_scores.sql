select umpire_id, umpire_name,
    any_value(component_score) filter (component_name = 'zone quality') as x,
    any_value(component_score) filter (component_name = 'pitcher friendliness') as y
from umpire_component_scores join umpire_seasons using (season, umpire_id)
where season = {season}
group by umpire_id, umpire_name
having x is not null and y is not null
order by umpire_id
