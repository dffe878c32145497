select wronged_sides.*,
    if(is_called_strike, batting_cost_with_one, fielding_cost_with_one) as cost_with_one,
    if(is_called_strike, batting_cost_with_two, fielding_cost_with_two) as cost_with_two
from wronged_sides
join (select * rename (inning as inning_of_nine) from situation_costs)
    using (inning_of_nine, inning_topbot, has_automatic_runner, outs, bases, balls, strikes, home_lead)
order by game_pk, call_number
