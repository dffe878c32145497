select call.*, call_expectations.*, call_stakes.*, call_challenges.*, play_id
from judged_calls as call
left join call_expectations using (season, game_pk, call_number)
left join call_stakes using (season, game_pk, call_number)
left join call_challenges using (season, game_pk, call_number)
-- A revision may have renumbered the pitches, and no video is better than another pitch's.
left join raw_play_ids as video
    on (call.game_pk, call.at_bat_number, call.pitch_number) = (video.game_pk, video.at_bat_number, video.pitch_number)
    and coalesce(abs(call.release_speed - video.release_speed), 0) < 0.5
