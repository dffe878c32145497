with thrown as (
    select game_pk, pitch_index, at_bat_number, pitch.game_date, is_before_cutoff, bases, outs, balls, strikes,
        bat_score, pitch_result, outcome, is_call(description) as is_take,
        half_inning(inning, inning_topbot) as half,
        -- Runs also score between pitches, so differences of the score are used, never sums of its changes.
        max(post_bat_score) over (partition by game_pk, half) as final_bat_score
    from clean_pitches as pitch
    join games using (game_pk)
    -- An inning that can end on a walk-off would bias runs down.
    where is_complete and has_scorecard and game_type = 'R' and has_run_history and inning <= 8 and inning < innings
),

followed as (
    select *,
        coalesce(outcome, pitch_result) as tally_result,
        final_bat_score - bat_score as runs_to_end,
        greatest(coalesce(lead(bat_score) over half_inning, final_bat_score) - bat_score, 0) as runs_on_move,
        case
            when lead(pitch_index) over half_inning is null then 24
            -- The turn ended without a pitch, as in an intentional walk.
            when outcome is null and lead(at_bat_number) over half_inning <> at_bat_number then -1
            else lead(state_index(bases, outs)) over half_inning
        end as next_state,
        half = 1 and row_number() over half_inning = 1 as opens_game
    from thrown
    -- Older exports lack the rows of automatic calls, so they are left out of all.
    where pitch_result <> 'no_pitch' and outcome is distinct from 'intent_walk'
    window half_inning as (partition by game_pk, half order by pitch_index)
)

select is_before_cutoff, game_pk % 50 as game_group,
    bases, outs, balls, strikes, tally_result, is_take, runs_to_end, next_state, runs_on_move,
    count(*) as pitches, how_many(opens_game) as games, min(game_date) as first_date, max(game_date) as last_date
from followed
group by all
