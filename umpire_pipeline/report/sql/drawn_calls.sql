-- What static/calls.js draws for each game, as JSON.
with calls as materialized (
    -- As `zone_plot.true_offset_in`: inches above the drawn zone's centre, at the true distance from the nearer end.
    select *, if(2 * plate_z > sz_top + sz_bot, 1, -1) * greatest(12 + 12 * greatest(plate_z - sz_top, sz_bot - plate_z), 0) as up_in
    from called_pitches
    where season = {season} and game_pk in (select unnest({game_pks}))
),

drawn as (
    select game_pk,
        '[' || string_agg(
            json_array(
                call_number, stand, round(12 * plate_x, 2), round(up_in, 2), round(scaled_z, 3), is_called_strike::integer,
                is_incorrect::integer, (correct_call = 'either')::integer, is_lob::integer,
                2 * inning - (inning_topbot = 'Top')::integer, balls, strikes, pitcher, batter, pitch_type,
                round(release_speed)::integer, (edge_distance_in > 0)::integer, is_overturned::integer,
                -- Rounded here, as the tables round them.
                printf('%.1f', abs(edge_distance_in)), printf('%.2f', call_value), printf('%.3f', call_value_wins),
                round(100 * correct_call_probability)::integer
            )::varchar, ',' order by call_number
        ) || ']' as calls
    from calls
    where is_incorrect is not null
    group by game_pk
),

-- The chance of winning is known whether or not the pitch was tracked.
chances as (
    select game_pk, max(call_number) as last_call,
        list((call_number, home_win_probability) order by call_number) as win_probabilities
    from calls
    group by game_pk
),

innings as (
    select game_pk, list((inning, first_call) order by inning) as innings_start_at
    from (select game_pk, inning, min(call_number) as first_call from calls group by all)
    group by game_pk
),

names as (
    select game_pk, to_json(map(list(player_id order by player_id), list(player_name order by player_id))) as names
    from (select distinct game_pk, unnest([batter, pitcher]) as player_id from calls)
    join (from players where season = {season}) using (player_id)
    group by game_pk
),

shapes as (
    select game_pk, '[' || string_agg(json_array(stand, rectangles, strike_hull, ball_hull, empty_discs)::varchar, ',' order by stand) || ']' as shapes
    from game_shapes
    where season = {season} and game_pk in (select unnest({game_pks}))
    group by game_pk
)

select game_pk, last_call, innings_start_at, win_probabilities,
    '[' || calls || ',' || coalesce(names::varchar, 'null') || ',' || coalesce(shapes, '[]') || ']' as data
from drawn join chances using (game_pk) join innings using (game_pk) left join names using (game_pk) left join shapes using (game_pk)
