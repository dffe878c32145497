from judged_calls
left join call_expectations using (season, game_pk, call_number)
left join call_stakes using (season, game_pk, call_number)
left join call_challenges using (season, game_pk, call_number)
