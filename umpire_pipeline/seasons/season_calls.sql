-- The calls that count toward teams' and players' seasons, seen from the fielding side.
select game_pk, batter, pitcher, catcher, game.zone_rule, umpire_name, is_incorrect, is_called_strike, call_value,
    challenger, is_overturned, challenges_left,
    if(in_umpire_totals, umpire_id, null) as umpire_id,
    if(inning_topbot = 'Top', home_team, away_team) as fielding_team,
    if(inning_topbot = 'Top', away_team, home_team) as batting_team,
    is_incorrect::integer * if(is_called_strike, 1, -1) as fielding_gain,
    is_called_strike::integer - called_strike_probability as extra_strikes
from called_pitches join games as game using (game_pk)
where in_season_totals
