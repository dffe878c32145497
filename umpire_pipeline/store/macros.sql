-- Adding decimals gives the same total in any order; adding doubles on several threads does not.
create macro exact_sum(value) as sum(value::decimal(18, 9))::double;
create macro exact_mean(value) as exact_sum(value) / nullif(count(value), 0);
create macro how_many(condition) as count(*) filter (condition);
create macro share(part, whole) as part / nullif(whole, 0);

create macro is_call(description) as list_contains(call_descriptions(), description);
create macro is_tracked(plate_x, plate_z, sz_top, sz_bot) as
    coalesce(plate_x is not null and plate_z is not null and sz_top > sz_bot, false);
create macro pitch_key(at_bat_number, pitch_number) as abs(at_bat_number::bigint * 1_000_000 + pitch_number);
create macro half_inning(inning, inning_topbot) as 2 * inning - (inning_topbot = 'Top')::integer;
create macro state_index(bases, outs) as 8 * outs + list_position(base_states(), bases) - 1;
create macro team_code(code, season) as case
    when code = 'ARI' then 'AZ'
    when code in ('OAK', 'ATH') then if(season < 2025, 'OAK', 'ATH')
    else code
end;
