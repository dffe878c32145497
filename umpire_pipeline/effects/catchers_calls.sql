select catcher, count(*) as priced_calls
from season_calls
where catcher is not null and call_value is not null
group by catcher
