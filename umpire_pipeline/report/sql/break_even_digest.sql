-- Changes whenever break_even.sql would give something else.
select (select sum(hash(each_row)) from win_probabilities as each_row where season = {season}) as wins,
    (select sum(hash(each_row)) from situation_costs as each_row where season = {season}) as costs
