-- The calls in whole numbers. Untracked ones are among them, since their chance of winning is known.
select game_pk, pitch_type, pitcher, batter, play_id,
    -- static/plots.js reads the rest in this order and in these units.
    call_number,
    2 * inning - (inning_topbot = 'Top')::integer as half_inning,
    3 * balls + strikes as count,
    -- Unknown runners are 8, and the others are in the order of `words.RUNNERS`.
    9 * outs + coalesce(list_position(['---', '1--', '-2-', '--3', '12-', '1-3', '-23', '123'], bases) - 1, 8) as state,
    100 * home_score + away_score as score,
    if(stand = 'L', 1, 0) + if(is_called_strike, 2, 0) + if(edge_distance_in > 0, 4, 0) + if(is_incorrect, 8, 0)
        + if(correct_call = 'either', 16, 0) + if(is_lob, 32, 0) + if(is_overturned is not null, 64, 0)
        + if(is_overturned, 128, 0) + if(is_incorrect is null, 256, 0)
        + if(is_incorrect and is_overturned is not true and abs(edge_distance_in) >= {doubtful_in}, 512, 0) as flags,
    round(1200 * plate_x)::bigint as right_in,
    -- As `zone_plot.true_offset_in`: above the drawn zone's center, at the true distance from the nearer end.
    round(
        if(2 * plate_z > sz_top + sz_bot, 1200, -1200) * greatest(1 + greatest(plate_z - sz_top, sz_bot - plate_z), 0)
    )::bigint as up_in,
    round(1000 * (scaled_z - 2.5))::bigint as scaled_up,
    round(release_speed)::bigint as speed,
    -- Ties are common in inches, and printf breaks them as the tables do.
    replace(printf('%.1f', abs(edge_distance_in)), '.', '')::bigint as inches,
    round(100 * call_value)::integer as runs,
    -- Minus one is under half a point.
    if(call_value_wins > 0 and call_value_wins < 0.005, -1, round(100 * call_value_wins))::integer as win_points,
    100 - round(100 * correct_call_probability)::integer as percent_wrong,
    round(1000 * home_win_probability)::integer as chance
from called_pitches
where season = {season} and game_pk in (select unnest({game_pks}))
order by game_pk, call_number
