select judged_calls.*, called_strike_probability, correct_call_probability, call_value
from judged_calls
left join call_expectations using (game_pk, call_number)
left join run_expectancy using (bases, outs, balls, strikes)
