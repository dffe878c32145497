-- For each game, a value for each part of it that an import can change. Only a game with graded calls shows its challenges.
with pitches as (
    select game_pk,
        sum(hash(game_date, at_bat_number, pitch_number, outs, balls, strikes, bases, bat_score, post_bat_score, batter, pitcher,
            catcher, stand, pitch_type, release_speed, plate_x, plate_z, sz_top, sz_bot, description, events)) as pitches
    from clean_pitches
    where list_contains($seasons, season)
    group by game_pk
),

challenged as (
    select game_pk,
        sum(if(challenger is null, 0, hash(at_bat_number, pitch_number, is_overturned, challenger_id))) as challenges
    from called_pitches
    where list_contains($seasons, season)
    group by game_pk
)

select game_pk, pitches.pitches, hash(home_team, away_team) as teams, game_type as type,
    hash(umpire_id, umpire_name) as umpire, challenges
from games join pitches using (game_pk) left join challenged using (game_pk)
