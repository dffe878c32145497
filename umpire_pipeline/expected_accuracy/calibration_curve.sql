select least(floor(20 * correct_call_probability), 19) as bucket,
    count(*) as called_pitches,
    exact_mean(correct_call_probability) as expected_accuracy,
    how_many(not is_incorrect) / count(*) as accuracy
from judged_calls join call_expectations using (game_pk, call_number) join games using (game_pk)
where in_season_totals and is_incorrect is not null
group by all
