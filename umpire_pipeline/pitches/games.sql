with challenged as (
    select game_pk,
        bool_and(has_abs) as has_abs,
        bool_or(plate_changed_hands) as plate_changed_hands,
        bool_or(challenge.pitch_number is not null and pitch.game_pk is null) as has_unmatched,
        bool_or(not (is_check_swing or could_be_challenged(description, challenger, is_overturned)))
            or count(distinct pitch_index) filter (not is_check_swing) < count(pitch_index) filter (not is_check_swing)
            as has_contradiction,
        bool_or(is_ambiguous) as has_ambiguous
    from placed_challenges as challenge
    left join clean_pitches as pitch using (game_pk, at_bat_number, pitch_number)
    group by all
),

-- One real challenge in four ends a plate appearance, half are overturned, and both clubs make them all game.
-- Feeds are held to their totals.
selective as (
    select source, true as is_selective
    from (
        select *, (challenger = 'batting') = (inning_topbot = 'Bot') as is_home
        from placed_challenges join clean_pitches using (game_pk, at_bat_number, pitch_number)
    )
    where source > 0
    group by source
    having count(*) >= 5 and count(outcome) = count(*)
        or count(*) >= 12 and 1 in (count(distinct is_overturned), count(distinct strikes))
        or count(*) >= 20 and (min(inning) > 3 or max(inning) < 7)
        or count(*) >= 30 and count(outcome) / count(*) not between 0.02 and 0.6
        or count(*) - count(distinct game_pk) >= 10 and count(distinct (game_pk, is_home)) = count(distinct game_pk)
),

accounts as (
    select game_pk, count(*) as told, how_many(is_overturned is null) as unlisted,
        bool_or(is_overturned <> overturned_in_account) as has_other_ruling
    from clean_pitches left join (from placed_challenges where not is_check_swing) using (game_pk, at_bat_number, pitch_number)
    where overturned_in_account is not null
    group by game_pk
),

-- The accounts of plays tell of about one challenge in four, and so are a sample of how complete a source is.
sampled as (
    select game_pk, unlisted, has_other_ruling, is_selective,
        sum(unlisted) over source as unlisted_in_source,
        unlisted_in_source / sum(told) over source as share_unlisted,
        -- A source that lacks only the odd one is completed from the accounts.
        unlisted > 0 and share_unlisted > 0.1 or unlisted_in_source >= 3 and share_unlisted >= 1 / 3 as is_incomplete
    from (select distinct game_pk, source from placed_challenges) left join accounts using (game_pk)
    left join selective using (source)
    window source as (partition by source)
),

-- A game without a challenge goes with its source, or players' totals would cover only such games.
named as (
    select game_pk,
        count(challenger_id) = count(challenger) and (
            sum(count(challenger_id) filter (challenger = 'fielding')) over source > 0
            or sum(count(challenger_id)) over source = greatest(sum(count(challenger)) over source, 1)
        ) as names_players
    from placed_challenges
    group by game_pk, source
    window source as (partition by source)
),

-- A feed's pitches go by that feed's own state, however the game has gone on since.
-- Only the schedule names parks by id, or a park's games would be split between its id and its club.
listed as (
    select * replace (max(venue_id) over (partition by game_pk) as venue_id)
    from (
        select *, 1 as trust from raw_schedule
        union all by name
        select raw_feeds.*, if(pitch_source = 'feed', 2, 0) as trust
        from raw_feeds join game_coverage using (game_pk)
        where pitch_source = 'feed' or game_state in ('F', 'O')
    )
    qualify 1 = row_number() over (partition by game_pk order by trust = 2 desc, game_state in ('F', 'O') desc, trust desc)
),

described as (
    select game_pk, stored.game_date, home_team, away_team, innings, stored.pitches, pitch_source, has_pitch_keys, has_runners,
        set_aside_calls, has_run_history, umpire_id, umpire_name, plate_changed_hands, venue_id, printable(venue_name) as venue_name,
        game_number,
        has_provisional_zones, mended_reason, untracked_reason, no_runners_reason, $is_simulated as is_simulated,
        year(stored.game_date) as year,
        coalesce(stored.game_type, schedule.game_type, 'R') as kind,
        stored.game_type is null and schedule.game_type is null as is_game_type_assumed,
        -- Minor leagues and the World Baseball Classic use the same types of game, and some of the same codes.
        -- A file without teams gives no cause for doubt.
        (
            $is_simulated or coalesce(home_team, away_team) is null
            or is_club(home_team) and is_club(away_team) and home_team <> away_team
        ) and not (kind in ('F', 'D', 'L', 'W') and month(stored.game_date) < 9) as is_mlb,
        is_mlb and map_contains(graded_game_types(), kind) as has_scorecard,
        game_state in ('F', 'O') as was_played,
        stored.home_final_score = schedule.home_final_score and stored.away_final_score = schedule.away_final_score
            as scores_agree,
        game_number is not null or home_team is not null and count(*) over same_meeting > 1 as is_in_doubleheader,
        coalesce(scheduled_innings, if(is_in_doubleheader and year in (2020, 2021), 7, 9)) as regulation,
        case
            when pitch_source = 'feed' and not was_played then not_ended()
            when coverage_gap is not null then coverage_gap
            when game_state in ('T', 'U', 'I', 'M', 'N') and not coalesce(looks_finished and innings >= regulation, false)
                then not_ended()
            -- The score alone is no proof: a file can stop at an inning after which nobody scored.
            when was_played and scores_agree and (is_downloaded or pitch_source = 'feed') then null
            when innings < regulation then 'it is short of regulation, and is not known to have ended there'
            when not looks_finished or was_played and not scores_agree and looks_finished is null
                then 'the end of the game is missing'
        end as incomplete_reason,
        incomplete_reason is null as is_complete,
        -- Where the pitches end in a tie, the winning run came without one.
        is_complete and stored.home_final_score <> stored.away_final_score as has_own_score,
        if(has_own_score, stored.home_final_score, if(was_played, schedule.home_final_score, null)) as home_runs,
        if(has_own_score, stored.away_final_score, if(was_played, schedule.away_final_score, null)) as away_runs,
        if(
            year >= first_abs_season() and coalesce(has_abs, not list_contains(games_without_abs(), game_pk)),
            'abs', 'tolerance'
        ) as zone_rule,
        case
            when not map_contains(graded_game_types(), kind) then 'spring, exhibition and All-Star games are not graded'
            when not is_mlb then 'it is not a game between two MLB clubs'
            when zone_rule <> 'abs' then null
            when challenged.game_pk is null then challenges_unknown()
            when has_unmatched and not has_pitch_keys then 'its challenges cannot be placed without pitch keys'
            when has_contradiction or has_other_ruling or has_unmatched and is_complete then challenge_mismatch()
            when has_ambiguous then challenge_ambiguous()
            when is_incomplete then challenges_incomplete()
            when is_selective then challenges_selected()
        end as no_grade_reason,
        if(zone_rule = 'abs' and no_grade_reason is null, coalesce(unlisted, 0), null) as challenges_from_accounts,
        if(challenges_from_accounts is not null, names_players, null) as names_challengers,
        is_complete and is_mlb and kind = 'R' as is_whole_regular,
        is_whole_regular and no_grade_reason is null as in_season_totals
    from game_coverage as stored
    left join listed as schedule using (game_pk)
    left join raw_umpires using (game_pk)
    left join challenged using (game_pk)
    left join sampled using (game_pk)
    left join named using (game_pk)
    window same_meeting as (partition by stored.game_date, least(home_team, away_team), greatest(home_team, away_team))
)

select *, kind as game_type, regulation as scheduled_innings, home_runs as home_final_score, away_runs as away_final_score,
    in_season_totals and umpire_id is not null and plate_changed_hands is not true as in_umpire_totals,
    coalesce(game_date < date_trunc('month', max(game_date) filter (is_whole_regular) over ()), false) as is_before_cutoff
from described
