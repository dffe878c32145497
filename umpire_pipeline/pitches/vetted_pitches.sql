-- Stored rows in today's words. A row that cannot be a pitch gets a reason; a bad optional value costs only itself.
with read as (
    select * replace (coalesce(description_synonyms()[description], description) as description),
        -- The reader's complaint begins with the name of the file's column.
        split_part(set_aside_reason, ' ', 1) as unreadable,
        list_contains(essential_columns(), unreadable) as is_unreadable,
        not is_possible_zone(sz_top, sz_bot) as has_impossible_zone
    from ranged_pitches
)

select * exclude (unreadable, is_unreadable, has_impossible_zone, impossible_essential, impossible_optional, des)
    replace (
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
    case
        when has_impossible_zone then 'sz_top and sz_bot are no possible zone'
        when not is_unreadable then read.set_aside_reason
        when read.post_bat_score < bat_score then 'post_bat_score is below bat_score'
        else impossible_optional
    end as dropped_reason,
    -- Only a challenge of a plate appearance's last pitch gets into its account.
    if(coalesce(events <> '', description in ('ball', 'blocked_ball') and balls = 3 or description = 'called_strike' and strikes = 2)
        and contains(des, '(pitch result)'), contains(split_part(des, '(pitch result)', 2)[:45], 'overturned'), null)
        as overturned_in_account
from read
