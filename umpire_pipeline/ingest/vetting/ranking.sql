-- Which copy of a game is believed. A later one wins, unless its zones are provisional or it is a download that has
-- lost something. Such a copy only fills the others' gaps.
with copies as materialized (
    select game_pk, copy_order, min(first_arrival) as first_arrival, bool_or(pitch_source = 'savant') as is_download,
        bool_or(at_bat_number is not null and pitch_number is not null) as has_pitch_keys,
        -- Any other stands alone, and is used only if it is the best.
        has_pitch_keys and not bool_or(pitch_source = 'feed') as merges,
        coalesce(bool_or(has_provisional_zone), false) as is_provisional,
        count(distinct (inning, inning_topbot)) as half_innings
    from vetted_pitches
    group by all
),

contents as materialized (
    select game_pk, copy_order, is_download, has_pitch_keys, merges, is_provisional,
        how_many(is_sound and is_tracked(plate_x, plate_z, sz_top, sz_bot)) as tracked,
        count(*) - tracked as untracked,
        count(distinct (inning, inning_topbot, batter)) as turns,
        how_many(bases <> '---') as with_runners,
        [
            tracked, how_many(is_sound and description = 'called_strike'), how_many(is_sound and adds_a_ball(description)),
            how_many(events <> ''), how_many(post_bat_score > bat_score), count(bases), count(outs),
            count(bat_score + fld_score + post_bat_score), count(batter), count(pitcher), count(catcher), count(stand),
            count(release_speed), count(home_team || away_team)
        ] as filled,
        count(overturned_in_account) as challenges_told
    from (
        select distinct on (copy_order, situation, at_bat_number, pitch_number) *, set_aside_reason is null as is_sound
        from vetted_pitches
        where coalesce(description, '') not like 'automatic%'
            and game_pk in (select game_pk from copies group by all having count(*) > 1 and bool_or(is_download))
        order by row_number
    )
    join copies using (game_pk, copy_order)
    group by all
),

-- A revision that only drops a stray pitch or two has lost nothing.
worse as (
    select distinct game_pk, later.copy_order
    from contents as later join contents as earlier using (game_pk)
    where later.is_download and earlier.merges and earlier.copy_order < later.copy_order and (
        later.is_provisional and not earlier.is_provisional
        or not later.has_pitch_keys
        or later.tracked < earlier.tracked and (later.untracked > earlier.untracked or later.turns < earlier.turns)
        or later.with_runners < 0.9 * earlier.with_runners - 2
        or later.challenges_told = 0 and earlier.challenges_told > 0
        or list_bool_or([pair[1] < pair[2] - 2 for pair in list_zip(later.filled, earlier.filled)])
    )
)

select game_pk, copy_order, has_pitch_keys, merges, worse.game_pk is not null as is_worse,
    bool_or(is_download) over (partition by game_pk, merges) as is_downloaded,
    is_download and not is_worse as replaces_game,
    row_number() over (partition by game_pk order by not is_provisional, not is_worse, copy_order) as rank,
    -- Of two copies that name different pitches, the lower stands. Importing one again changes nothing here.
    row_number() over (partition by game_pk order by is_fragment, is_provisional, not replaces_game, first_arrival) as seniority
from (select *, half_innings < 0.6 * max(half_innings) over (partition by game_pk) as is_fragment from copies)
left join worse using (game_pk, copy_order)
-- A download is the whole game as Savant now has it, so pitches that Savant has dropped go too.
qualify not merges or copy_order >= coalesce(max(copy_order) filter (replaces_game) over (partition by game_pk), 0)
