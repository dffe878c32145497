-- Is each location Savant's own? Its flight gives a real one to 0.01 ft, at the front of the plate until ABS moved it.
with timed as (
    select copy_order, row_number, game_pk, game_date, situation, description, plate_x, plate_z, sz_top, sz_bot,
        release_speed, release_pos_x, release_pos_z, vx0, vy0, vz0, ax, az,
        year(game_date) >= first_abs_season() as has_abs,
        time_to(coalesce(release_pos_y, 60.5 - release_extension), vy0, ay) as released,
        time_to(if(has_abs, plate_middle_ft(), plate_front_ft()), vy0, ay) as at_own_plane,
        time_to(if(has_abs, plate_front_ft(), plate_middle_ft()), vy0, ay) as at_other_plane
    from pitches
    where plate_x + plate_z is not null and set_aside_reason is null
),

flown as materialized (
    select *,
        release_pos_x + travel(vx0, ax, released, at_own_plane) as flown_x,
        release_pos_z + travel(vz0, az, released, at_own_plane) as flown_z,
        travel(vx0, ax, at_other_plane, at_own_plane) as shift_x,
        travel(vz0, az, at_other_plane, at_own_plane) as shift_z,
        abs(coalesce(plate_z - flown_z, plate_x - flown_x)) as off_own_plane,
        abs(coalesce(plate_z + shift_z - flown_z, plate_x + shift_x - flown_x)) as off_other_plane,
        abs(if(flown_z is null, shift_x, shift_z)) > 0.03 and off_own_plane is not null as can_tell_plane,
        coalesce(least(off_own_plane, off_other_plane) < 0.02, false) as is_confirmed,
        abs(plate_x + flown_x) < least(abs(plate_x - flown_x), 0.1) as fits_in_a_mirror,
        is_unrounded(plate_x) and is_unrounded(plate_z) as is_unrounded,
        abs(lag(plate_x) over file + lead(plate_x) over file - 2 * plate_x) < 1e-6
            and abs(lag(plate_z) over file + lead(plate_z) over file - 2 * plate_z) < 1e-6
            and lag(situation) over file <> situation
            and (is_unrounded or lag(vy0) over file <> vy0 and abs(lag(vy0) over file + lead(vy0) over file - 2 * vy0) < 1e-9)
            as is_interpolated
    from timed
    window file as (partition by copy_order, month(game_date) order by row_number)
),

-- A gap is filled with the same value throughout a file. Among two-decimal locations, a few repeat by chance.
repeated as (
    select copy_order, month(game_date) as month, plate_x, plate_z
    from flown
    group by copy_order, month, plate_x, plate_z
    window file as (partition by copy_order, month)
    qualify count(distinct situation) > if(
        bool_and(is_unrounded and not coalesce(off_own_plane < 0.005, false)),
        1.9 * sum(count(distinct situation)) over file / count(*) over file,
        -- One full day of 2024 has five pitches at one spot.
        sum(count(distinct situation)) over file * (4 / count(*) over file + 1 / 8000) + least(count(*) over file / 4000, 1)
    )
),

marked as materialized (
    select flown.*, repeated.copy_order is not null as is_repeated
    from flown
    left join repeated on (flown.copy_order, month(game_date), flown.plate_x, flown.plate_z)
        = (repeated.copy_order, month, repeated.plate_x, repeated.plate_z)
),

games as (
    select game_pk, copy_order,
        avg((off_other_plane < least(off_own_plane, 0.02))::integer) filter (can_tell_plane) as at_other_plane,
        avg(fits_in_a_mirror::integer) filter (abs(plate_x) > 0.2) as in_a_mirror,
        count(vy0) > count(*) / 2 as has_flights,
        avg((is_multiple(plate_x, 0.01) and is_multiple(plate_z, 0.01))::integer) > 0.5 as has_two_decimals,
        how_many(is_call(description) and sz_top > sz_bot) as calls,
        how_many(
            is_call(description)
            and (description = 'called_strike') = (abs(plate_x) < 0.83 and plate_z between sz_bot - 0.12 and sz_top + 0.12)
        ) as fitting_calls,
        case
            when count(*) >= 10 and (
                bool_and(is_multiple(plate_x, 0.05)) or bool_and(is_multiple(plate_x, 1 / 12))
                or bool_and(is_multiple(plate_z, 0.05)) or bool_and(is_multiple(plate_z, 1 / 12))
            ) then 'its locations are rounded too far to judge a call'
            -- In 5,263 real games, locations spread by at least 0.65 ft each way. Chosen pitches may not, but fit their calls.
            when median(abs(plate_x)) > 3.5 or median(plate_z) > 8
                or count(*) >= 30 and how_many(description = 'ball') > count(*) / 5 and fitting_calls <= 0.88 * calls
                and (avg(plate_x ^ 2) < 0.45 ^ 2 and coalesce(median(abs(plate_x - flown_x)) > 0.1, true)
                    or stddev(plate_z) < 0.45 and median(plate_z) < 1.2 and coalesce(median(abs(plate_z - flown_z)) > 0.1, true))
                then 'its locations are not in feet'
            when median(least(off_own_plane, off_other_plane)) filter (flown_z is not null) > 0.1
                then 'its locations are not where the pitches flew'
            -- The worst of those games has 77%.
            when calls >= 60 and fitting_calls < 0.68 * calls then 'its calls do not go with its locations'
        end as doubt
    from marked
    where not is_repeated
    group by all
),

verdicts as (
    select copy_order, row_number, shift_x, shift_z,
        coalesce(in_a_mirror > 0.9 or in_a_mirror > 0.1 and fits_in_a_mirror, false) as is_mirrored,
        coalesce(games.at_other_plane > 0.9 or games.at_other_plane > 0.2 and off_other_plane < off_own_plane, false)
            and shift_x + shift_z is not null as is_moved,
        case
            when doubt is not null then doubt
            when is_repeated or is_interpolated or has_flights and vy0 is null and release_speed is null
                or has_two_decimals and not (is_confirmed or is_multiple(plate_x, 0.01) or is_multiple(plate_z, 0.01))
                then 'missing locations were filled in'
            when abs(plate_z - flown_z) > 0.5 then 'a location is not where its pitch flew'
        end as why_unknown,
        case
            when is_moved and has_abs then 'its locations were at the front of the plate, not the middle'
            when is_moved then 'its locations were at the middle of the plate, not the front'
            when is_mirrored then 'its locations were mirrored from the catcher''s view'
        end as mend
    from marked left join games using (game_pk, copy_order)
    where why_unknown is not null or mend is not null
)

select pitches.* exclude (release_pos_x, release_pos_y, release_pos_z, release_extension) replace (
        if(why_unknown is null, if(is_mirrored, -plate_x, plate_x) + if(is_moved, shift_x, 0), null) as plate_x,
        if(why_unknown is null, plate_z + if(is_moved, shift_z, 0), null) as plate_z,
        coalesce(untracked_reason, why_unknown) as untracked_reason
    ),
    -- Empty rather than NULL, so that it goes with the location when copies merge.
    if(plate_x is null or why_unknown is not null, null, coalesce(mend, '')) as location_mend
from pitches left join verdicts using (copy_order, row_number)
