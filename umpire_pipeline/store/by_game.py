"""Lets a step work only on the games whose rows have changed since it last ran."""

from dataclasses import dataclass
from typing import Self

from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import query


@dataclass(frozen=True)
class ByGame:
    """Only for results that follow from each game's own rows. Rows without a game always count as changed."""

    rows: Stored
    digests: Rows
    """`game_pk` and `rows_digest`, which the step stores for its next run."""
    unchanged: list[int]

    @classmethod
    def of(cls, rows: Stored, previous_digests: Stored) -> Self:
        digests = query("select game_pk, sum(hash(given))::varchar as rows_digest from given group by 1", given=rows)
        unchanged = query(
            "select game_pk from digests semi join previous using (game_pk, rows_digest)",
            digests=digests,
            previous=previous_digests,
        )
        return cls(rows, digests, unchanged["game_pk"].to_pylist())

    def changed_rows(self) -> Stored:
        return Stored(f"(from {self.rows.source} anti join {self._unchanged()} using (game_pk))")

    def with_unchanged(self, new: Rows, previous: Stored) -> Rows:
        """The changed games' new results, with the others' previous ones."""
        if not self.unchanged:
            return new
        kept = f"from previous semi join {self._unchanged()} using (game_pk)"
        return query(f"{kept} union all by name from new", new=new, previous=previous)

    def _unchanged(self) -> str:
        return f"(select unnest('{self.unchanged}'::bigint[]) as game_pk)"
