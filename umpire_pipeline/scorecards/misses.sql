select game_pk, call_number, is_called_strike, is_overturned, is_lob, call_value, call_value_wins,
    abs(edge_distance_in) as miss_distance_in,
    12 * state_index(bases, outs) + 3 * balls + strikes as cell,
    is_called_strike = (inning_topbot = 'Top') as helped_home,
    sum((verdict_doubt * call_value ^ 2)::decimal(18, 9)) over (partition by game_pk order by call_number)::double
        as variance_of_verdicts
from called_pitches
qualify is_incorrect
order by game_pk, call_number
