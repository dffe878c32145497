select game_pk, call_number, is_called_strike, is_overturned, is_lob, call_value, call_value_wins,
    abs(edge_distance_in) as miss_distance_in,
    12 * state_index(bases, outs) + 3 * balls + strikes as cell,
    is_called_strike = (inning_topbot = 'Top') as helped_home
from called_pitches
where is_incorrect
order by game_pk, call_number
