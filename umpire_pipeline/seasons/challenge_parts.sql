-- Each call of an ABS game, once for each party whose challenges it counts toward.
-- `share` is the party's part of the side's expected challenges, and `is_own` whether a challenge was its own.
with calls as (
    select *, if(is_called_strike, batting_team, fielding_team) as wronged_team,
        (select max(pitchers_share) from challenge_model) as pitchers_share
    from season_calls
    where zone_rule = 'abs'
),

-- A challenge without a name cannot be credited, and leaving out only those would count against everyone.
-- An account does not say which fielder challenged, so the boards take neither side's from accounts.
players_calls as (
    from calls
    where (is_called_strike or names_challengers) and (challenger is null or challenger_id is not null and not is_from_account)
)

select *, 'umpire' as party, umpire_id as id, null as team, 1.0::double as share, true as is_own
from calls where umpire_id is not null
union all
select *, 'team', null, wronged_team, 1, true
from calls where wronged_team is not null
union all
-- A pinch hitter can finish another's turn, and the source knows best who challenged.
select *, 'batter', coalesce(challenger_id, batter), wronged_team, 1, true
from players_calls where is_called_strike
union all
select *, 'pitcher', pitcher, wronged_team, pitchers_share, challenger_id = pitcher
from players_calls where not is_called_strike
union all
select *, 'catcher', if(challenger_id <> pitcher, challenger_id, catcher), wronged_team, 1 - pitchers_share,
    challenger_id <> pitcher
from players_calls where not is_called_strike and catcher is not null
