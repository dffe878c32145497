-- A user's file outranks the schedule, which outranks a feed, and a later file an earlier one.
with listed as (
    select *, regexp_replace(lower(strip_accents(umpire_name)), '[^\pL]', '', 'g') as letters
    from (
        select * replace (true as is_imported) from imported
        union all by name
        select * replace (false as is_imported), 0 as arrival from downloaded
        union all by name
        select * replace (false as is_imported, -1 as arrival) from in_feeds
    )
),

known as (
    select letters, min(umpire_id) as known_id from listed group by letters having count(distinct umpire_id) = 1
)

-- Totals go by id, so an umpire whose id no source gives has one made from his name. MLB's have six digits.
select game_pk, printable(umpire_name) as umpire_name, is_imported, coalesce(
        umpire_id, max(umpire_id) over (partition by game_pk, letters), known_id,
        900_000_000 + ('0x' || md5(letters)[:8])::bigint % 100_000_000
    ) as umpire_id
from listed left join known using (letters)
qualify 1 = row_number() over (partition by game_pk order by arrival desc, listed.umpire_id)
