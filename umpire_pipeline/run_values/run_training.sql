-- All of the earlier seasons, and this one up to its latest month, so that a card stays as it is within a month.
select game_group, state_index(bases, outs) as state, 3 * balls + strikes as count, tally_result, is_take, runs_to_end,
    next_state, runs_on_move, sum(pitches)::bigint as pitches, sum(games)::bigint as games,
    min(first_date) as first_date, max(last_date) as last_date
from run_tallies
where season < $season or is_before_cutoff
group by all
order by all
