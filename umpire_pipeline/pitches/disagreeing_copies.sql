-- Pairs of copies of a game whose pitch keys do not name the same pitches.
with keyed as materialized (
    select distinct game_pk, copy_order, seniority, identity, half_inning(inning, inning_topbot) as half, batter, pitcher, balls, strikes
    from live_pitches
    where version = 0 and pitch_number is not null and set_aside_reason is null
        and game_pk in (select game_pk from live_pitches group by all having min(copy_order) < max(copy_order))
),

-- Before two strikes, a batter sees each count once in a plate appearance.
situations as (
    select game_pk, copy_order, seniority, half, batter, pitcher, balls, strikes, list(identity) as keys
    from keyed
    where strikes < 2 and batter is not null
    group by all
),

compared as (
    select game_pk, earlier.copy_order as senior, later.copy_order as junior, later.seniority,
        (earlier.half, earlier.balls, earlier.strikes) <> (later.half, later.balls, later.strikes) as differs
    from keyed as earlier join keyed as later using (game_pk, identity)
    where earlier.seniority < later.seniority
    union all
    select game_pk, earlier.copy_order, later.copy_order, later.seniority, not list_has_any(earlier.keys, later.keys)
    from situations as earlier join situations as later using (game_pk, half, batter, balls, strikes)
    where earlier.seniority < later.seniority and coalesce(earlier.pitcher = later.pitcher, true)
)

select game_pk, senior, junior
from compared
group by game_pk, senior, junior, seniority
-- A revision may correct the count of a pitch or two.
having how_many(differs) > least(3, count(*) / 4)
order by seniority
