-- Each player's totals in each game.
with parts as (
    select game_pk, zone_rule, call_value, call_value_wins, extra_strikes, part.*,
        fielding_gain * part.side as gain, fielding_gain_as_called * part.side as gain_as_called
    from (
        select *, unnest([
            {'role': 'pitcher', 'player_id': pitcher, 'team': fielding_team, 'side': 1},
            {'role': 'catcher', 'player_id': catcher, 'team': fielding_team, 'side': 1},
            {'role': 'batter', 'player_id': batter, 'team': batting_team, 'side': -1}
        ]) as part
        from season_calls
        where is_incorrect is not null
    )
)

select game_pk, row_number() over (partition by game_pk order by role, player_id, team) as row_number, role, player_id, team, min(zone_rule) as zone_rule,
    count(*) as called_pitches,
    count(call_value) as priced_calls,
    how_many(gain > 0) as misses_for,
    how_many(gain < 0) as misses_against,
    exact_sum(gain * call_value) as net_runs,
    exact_sum(gain_as_called * call_value) as net_runs_as_called,
    exact_sum((gain * call_value) ^ 2) as squared_runs,
    count(call_value_wins) as calls_with_wins,
    exact_sum(gain * call_value_wins) as net_wins,
    exact_sum(extra_strikes) as strikes_above_expected
from parts
group by game_pk, role, player_id, team
