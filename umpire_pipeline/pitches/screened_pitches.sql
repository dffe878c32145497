-- Merged pitches, with what each did and the reason why it cannot be real, if there is one.
select * exclude (set_aside_reason),
    coalesce(
        set_aside_reason,
        case
            when game_pk is null then 'game_pk is missing'
            when game_date is null then 'game_date is missing'
            when description is null then 'description is missing'
            when inning is null or inning_topbot is null then 'the inning is missing'
            when balls is null or strikes is null then 'the count is missing'
            when has_pitch_keys and (at_bat_number is null or pitch_number is null) then 'the pitch key is missing'
        end
    ) as set_aside_reason,
    case
        when description in ('ball', 'blocked_ball', 'pitchout') then 'ball'
        when description in ('foul', 'foul_pitchout') and strikes = 2 then 'foul'
        when description in ('automatic_ball', 'automatic_strike', 'intent_ball') then 'no_pitch'
        when description = 'hit_by_pitch' or description like '%hit_into_play%' then 'contact'
        when description = 'called_strike' or regexp_matches(description, '^swinging_|foul|missed_bunt') then 'strike'
    end as pitch_result,
    case
        when events in ('walk', 'intent_walk', 'single', 'double', 'triple', 'home_run') then events
        when events like 'strikeout%' then 'strikeout'
        when description = 'hit_by_pitch' then description
        when pitch_result = 'contact' or events = 'catcher_interf' then if(events is null, 'in_play', 'other')
        when balls = 3 and (description = 'intent_ball' or description = 'automatic_ball' and strikes = 0)
            then 'intent_walk'
        when balls = 3 and (pitch_result = 'ball' or description = 'automatic_ball') then 'walk'
        when strikes = 2 and (pitch_result = 'strike' or description = 'automatic_strike') then 'strikeout'
    end as outcome
from merged_pitches
