-- What static/calculator.js looks up, as JSON. For each count: the call's value in points of win probability, then the
-- break-even percentages of the batter with one and two challenges left, and those of the fielders.
with situations as (
    select concat_ws(' ', inning, inning_topbot, home_lead, outs, bases) as situation, balls, strikes,
        [round(100 * call_value_wins)::integer] || [
            round(100 * if(call_value_wins > 0, cost / (cost + call_value_wins), 1))::integer
            for cost in [batting_cost_with_one, batting_cost_with_two, fielding_cost_with_one, fielding_cost_with_two]
        ] as figures
    from win_probabilities
    join situation_costs using (season, inning, inning_topbot, has_automatic_runner, outs, bases, balls, strikes, home_lead)
    where season = {season} and abs(home_lead) <= {most} and has_automatic_runner = (inning > 9)
)

select to_json(map(list(situation order by situation), list(counts order by situation)))::varchar as json
from (select situation, list(figures order by balls, strikes) as counts from situations group by situation)
