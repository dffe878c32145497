select count(*) as misses, count(play_id) as videos from ({listed_misses}) where season = {season}
