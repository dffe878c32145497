-- The graded calls that each team, batter and catcher could have challenged.
select party, if(party = 'team', team, id::varchar) as who, share * challenge_probability as chance, is_incorrect,
    (challenger is not null and is_own is true) as made
from challenge_parts
-- Half of all calls are so plainly right that nobody, however ready, would challenge them.
where party in ('team', 'batter', 'catcher') and (chance > 1e-5 or (made and chance is not null))
order by party, who, chance, is_incorrect, made
