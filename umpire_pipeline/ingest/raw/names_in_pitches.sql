-- Everyone who appears, with each name that the files give, and how often.
select player.id as player_id, player.name as player_name, count(*) as times
from (
    select unnest([
        {'id': batter, 'name': batter_name}, {'id': pitcher, 'name': pitcher_name}, {'id': catcher, 'name': null}
    ]) as player
    from raw_pitches
)
where player.id is not null
group by all
