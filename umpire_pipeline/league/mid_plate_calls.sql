-- Where each call crossed the middle of the plate, in inches. Through 2025 Savant gives the front, so it takes the flight.
with calls as (
    select month(game.game_date) as month, is_called_strike, plate_x, plate_z, vx0, vz0, ax, az,
        game.season >= first_abs_season() as is_at_middle,
        time_to(plate_front_ft(), vy0, ay) as at_front,
        time_to(plate_middle_ft(), vy0, ay) as at_middle
    from judged_calls
    join (select game_pk, pitch_index, vx0, vy0, vz0, ax, ay, az from clean_pitches) using (game_pk, pitch_index)
    join games as game using (game_pk)
    where in_season_totals and ungraded_reason is null and is_lob is not true
)

select month, is_called_strike,
    12 * (plate_x + if(is_at_middle, 0, travel(vx0, ax, at_front, at_middle))) as x_in,
    12 * (plate_z + if(is_at_middle, 0, travel(vz0, az, at_front, at_middle))) as z_in
from calls
