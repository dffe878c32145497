select game_pk, i_r1, i_r10, i_ch, i_ach, overlap_sqft,
    case
        when i_r1 is not null then null
        when not is_complete then 'the game is not whole: ' || incomplete_reason
        else coalesce(no_grade_reason, 'the game has no tracked called balls')
    end as no_index_reason
from games left join indices using (game_pk)
where has_scorecard
