-- A row for each umpire, team and player or, `$by_team`, for each team that he had to do with.
with parts as (
    select *, share * challenge_probability as chance, is_incorrect::integer as missed,
        (challenger is not null and is_own is true)::integer as made,
        made * coalesce(is_overturned, false)::integer as won,
        (is_incorrect is true and challenger is null and can_challenge)::integer as let_go,
        chance * (1 - chance) as variance,
        -- What a challenge of the call wins or loses.
        case when is_incorrect or not can_challenge then can_challenge::integer * call_value_wins
            else -challenge_cost_wins end as payoff,
        -- In net wins the catcher answers for the fielders' every call, but for those that the pitcher challenged.
        challenge_probability * case party
            when 'pitcher' then made
            when 'catcher' then (challenger is null or made = 1)::integer
            else 1
        end as own_chance
    from challenge_parts
    where id is not null or party = 'team'
)

select party, id, string_agg(distinct team, '/' order by team) as team,
    if(party = 'umpire', max(umpire_name), null) as umpire_name,
    count(distinct game_pk) as games,
    sum(made)::integer as challenges,
    sum(won)::integer as overturned_calls,
    share(overturned_calls, challenges) as overturn_rate,
    exact_sum(won * call_value) as runs_recovered,
    exact_sum(won * call_value_wins) as wins_recovered,
    exact_sum(if(made > won, challenge_cost_wins, 0 * call_value_wins)) as cost_of_failures_wins,
    sum(let_go)::integer as unchallenged_misses,
    exact_sum(let_go * call_value) as unchallenged_runs,
    exact_sum(rule_challenge_probability * missed * call_value_wins) as rule_wins_recovered,
    exact_sum(card_challenge_probability * missed * call_value_wins) as card_wins_recovered,
    exact_sum(share * rule_challenge_probability) as rule_challenges,
    -- What follows covers only the calls that have a chance of a challenge.
    exact_sum(chance) as expected_challenges,
    exact_sum(made - chance) as challenges_above_expected,
    exact_sum(variance) as challenges_variance,
    exact_sum(chance * missed) as expected_overturns,
    exact_sum((made - chance) * missed) as overturns_above_expected,
    exact_sum(variance * missed) as overturns_variance,
    exact_sum(chance * missed * call_value_wins) as expected_wins,
    exact_sum((made - chance) * missed * call_value_wins) as wins_above_expected,
    exact_sum(1e6 * variance * missed * call_value_wins ^ 2) / 1e6 as wins_variance,
    exact_sum((made - own_chance) * payoff) as net_wins_above_expected,
    exact_sum(own_chance * abs(payoff)) as expected_stakes,
    exact_sum(1e6 * own_chance * (1 - own_chance) * payoff ^ 2) / 1e6 as net_wins_variance
from parts
group by party, id, if(party = 'team' or $by_team, team, null)
order by all
