-- Adding decimals gives the same total in any order; adding doubles on several threads does not.
create macro exact_sum(value) as sum(value::decimal(18, 9))::double;
create macro exact_mean(value) as exact_sum(value) / nullif(count(value), 0);
create macro how_many(condition) as count(*) filter (condition);
create macro share(part, whole) as part / nullif(whole, 0);

create macro is_call(description) as list_contains(calls(), description);
create macro is_tracked(plate_x, plate_z, sz_top, sz_bot) as
    coalesce(plate_x is not null and plate_z is not null and sz_top > sz_bot, false);
-- In feet. Of 808,000 real calls, the bottoms ran from 0.8 to 2.4, the tops from 2.5 to 4.5, and the heights from 1 to 3.
create macro is_possible_zone(sz_top, sz_bot) as
    coalesce(sz_bot between 0.5 and 2.8, true) and coalesce(sz_top between 2.2 and 5, true)
    and coalesce(sz_top - sz_bot between 0.8 and 3.3, true);
create macro pitch_key(at_bat_number, pitch_number) as abs(at_bat_number::bigint * 1_000_000 + pitch_number);
create macro half_inning(inning, inning_topbot) as 2 * inning - (inning_topbot = 'Top')::integer;
create macro state_index(bases, outs) as 8 * outs + list_position(base_states(), bases) - 1;
create macro team_code(code, season) as case
    when club_codes()[code] = 'ATH' and season < 2025 then 'OAK'
    else coalesce(club_codes()[code], code)
end;
create macro is_club(code) as club_codes()[code] is not null;
create macro park_of(venue_id, home_team) as coalesce('venue ' || venue_id, home_team);
create macro adds_a_ball(description) as description in ('ball', 'blocked_ball', 'pitchout', 'intent_ball', 'automatic_ball');
create macro adds_a_strike(description) as regexp_matches(description, '_strike|^swinging_|foul|missed_bunt');
create macro is_multiple(value, step) as abs(value / step - round(value / step)) < 0.01;

-- Statcast gives a pitch's velocity and constant acceleration as it passes 50 ft from the plate's back point.
create macro time_to(y, vy0, ay) as
    if(vy0 ^ 2 > 2 * ay * (50 - y), 2 * (50 - y) / (sqrt(abs(vy0 ^ 2 - 2 * ay * (50 - y))) - vy0), null);
create macro travel(velocity, acceleration, since, until) as
    velocity * (until - since) + acceleration * (until * until - since * since) / 2;

-- Savant has the call as it stood after the challenge. Only a batter challenges a strike, and only the defense a ball.
create macro could_be_challenged(description, challenger, is_overturned) as
    is_call(description) and ((description = 'called_strike') <> is_overturned) = (challenger = 'batting');

-- The Stats API's names are stored as they came, and so were those of files that an earlier release imported.
create macro printable(name) as
    nullif(trim(regexp_replace(regexp_replace(name, '[\s\p{Z}]+', ' ', 'g'), '[\p{Cc}\p{Cf}]', '', 'g')), '');
-- Neither to a few decimals nor to half precision.
create macro is_unrounded(value) as not (is_multiple(value, 0.0001) or is_multiple(value, 1 / 16384));
