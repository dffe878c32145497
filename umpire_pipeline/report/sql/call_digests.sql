-- For each game, a number that changes with anything of its calls that its page shows.
with names as (
    select player_id, player_name from players where season = {season}
),

parts as (
    select game_pk, hash(call, batters.player_name, pitchers.player_name, challengers.player_name) as part
    from (from called_pitches where season = {season}) as call
    left join names as batters on batters.player_id = batter
    left join names as pitchers on pitchers.player_id = pitcher
    left join names as challengers on challengers.player_id = challenger_id
    union all
    select game_pk, hash(miss) from missed_calls as miss where season = {season}
    union all
    select game_pk, hash(shapes) from game_shapes as shapes where season = {season}
)

select game_pk, sum(part) as digest from parts group by game_pk
