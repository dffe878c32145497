-- The calls that count toward teams' and players' seasons, seen from the fielding side.
select game_pk, batter, pitcher, catcher, game.zone_rule, umpire_name, is_incorrect, is_called_strike, call_value,
    call_value_wins, challenger, challenger_id, is_overturned, can_challenge, challenge_probability, challenge_cost_wins,
    rule_challenge_probability, card_challenge_probability, names_challengers, is_from_account,
    if(in_umpire_totals, umpire_id, null) as umpire_id,
    if(inning_topbot = 'Top', home_team, away_team) as fielding_team,
    if(inning_topbot = 'Top', away_team, home_team) as batting_team,
    is_incorrect::integer * if(is_called_strike, 1, -1) as fielding_gain_as_called,
    if(is_overturned, 0, fielding_gain_as_called) as fielding_gain,
    is_called_strike::integer - called_strike_probability as extra_strikes
from called_pitches join games as game using (game_pk)
where in_season_totals
