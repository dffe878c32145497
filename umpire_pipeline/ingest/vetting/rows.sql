-- Each row by itself. A row that cannot be a pitch gets a reason; a bad optional value costs only itself.
with read as (
    select *,
        -- The reader's complaint begins with the name of the file's column.
        split_part(set_aside_reason, ' ', 1) as unreadable,
        list_contains(essential_columns(), unreadable) as is_unreadable,
        not is_possible_zone(sz_top, sz_bot) as has_impossible_zone
    from ranged_pitches
)

select * exclude (unreadable, is_unreadable, has_impossible_zone, impossible_essential, impossible_optional, des)
    replace (
        if(abs(release_pos_x) < 20, release_pos_x, null) as release_pos_x,
        if(release_pos_y between 20 and 65, release_pos_y, null) as release_pos_y,
        if(abs(release_pos_z) < 20, release_pos_z, null) as release_pos_z,
        if(release_extension between 3 and 12, release_extension, null) as release_extension,
        if(abs(vx0) < 200, vx0, null) as vx0,
        if(vy0 between -200 and -30, vy0, null) as vy0,
        if(abs(vz0) < 200, vz0, null) as vz0,
        if(abs(ax) < 200, ax, null) as ax,
        if(abs(ay) < 200, ay, null) as ay,
        if(abs(az) < 200, az, null) as az,
        if(has_impossible_zone, null, sz_top) as sz_top,
        if(has_impossible_zone, null, sz_bot) as sz_bot,
        if(starts_with(unreadable, 'on_'), null, bases) as bases,
        if(post_bat_score < bat_score, null, post_bat_score) as post_bat_score,
        case
            when is_unreadable then set_aside_reason
            when impossible_essential is not null then impossible_essential
            when not list_contains(calls() || other_descriptions(), description)
                then 'the description ' || left(description, 40) || ' is not known'
        end as set_aside_reason
    ),
    if(has_impossible_zone, 'sz_top and sz_bot are no possible zone', null) as untracked_reason,
    -- The same for two rows of one pitch, however they are numbered.
    hash(game_pk, inning, inning_topbot, batter, balls, strikes, description) as situation,
    case
        when not is_unreadable then read.set_aside_reason
        when read.post_bat_score < bat_score then 'post_bat_score is below bat_score'
        else impossible_optional
    end as dropped_reason,
    -- Only a challenge of a plate appearance's last pitch gets into its account.
    if(coalesce(events <> '', description in ('ball', 'blocked_ball') and balls = 3 or description = 'called_strike' and strikes = 2)
        and contains(des, '(pitch result)'), contains(split_part(des, '(pitch result)', 2)[:45], 'overturned'), null)
        as overturned_in_account
from read
