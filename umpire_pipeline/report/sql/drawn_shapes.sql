-- Each shape as one run of numbers, in thousandths of a foot.
select game_pk, stand,
    list_transform(flatten(columns(['rectangles', 'strike_hull', 'ball_hull', 'empty_discs'])), lambda feet: round(1000 * feet)::bigint)
from game_shapes
where season = {season} and game_pk in (select unnest({game_pks}))
order by game_pk, stand
