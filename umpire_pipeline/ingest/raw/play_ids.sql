from downloaded
union all by name
from in_feeds anti join downloaded using (game_pk)
