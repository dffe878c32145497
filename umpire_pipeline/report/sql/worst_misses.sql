-- By wins; where those are not known by runs, and else by size.
from ({listed_misses})
where season = {season}
order by wins_that_stood desc, runs_that_stood desc, miss_distance_in desc, game_pk desc, call_number desc
limit {most}
