"""Users' files of umpires and of challenges. They are small and each row matters, so a bad row refuses the file."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from umpire_pipeline.ingest import cells, text_tables
from umpire_pipeline.ingest.text_tables import UnreadableFile

Row = dict[str, Any]

_SIDES = {side: side for side in ("batting", "fielding")}
_UMPIRE_CELLS = {"game_pk": cells.ID, "umpire_id": cells.ID, "umpire_name": cells.TEXT}
_CHALLENGE_CELLS = {
    "game_pk": cells.ID,
    "at_bat_number": cells.WHOLE_NUMBER,
    "pitch_number": cells.WHOLE_NUMBER,
    "challenger": cells.Kind("batting or fielding", pa.string(), lambda text: _SIDES[text.lower()]),
    "is_overturned": cells.FLAG,
}


def _rows(path: Path, kinds: dict[str, cells.Kind], lone_ids: list[int] | None = None) -> list[Row]:
    rows = [
        row
        for batch in text_tables.batches(path, kinds, only=kinds, lone_ids=lone_ids)
        for row in cells.read(cells.without_filler(batch, tuple(kinds)), kinds).to_pylist()
    ]
    for number, row in enumerate(rows, start=1):
        problem = row.pop("problem")
        if problem or row["game_pk"] is None:
            raise UnreadableFile(f"in row {number}, {problem or 'game_pk is missing'}. Correct that row.")
    return rows


def _one_each(rows: list[Row], key: tuple[str, ...]) -> list[Row]:
    """Drop repeated rows, and refuse those that disagree."""
    unique: dict[tuple[Any, ...], Row] = {}
    for row in rows:
        if unique.setdefault(tuple(row[name] for name in key), row) != row:
            where = ", ".join(f"{name} {row[name]}" for name in key)
            raise UnreadableFile(f"two rows for {where} disagree. Keep one of them.")
    return list(unique.values())


def read_umpires(path: Path) -> list[Row]:
    with text_tables.naming(path):
        rows = [row for row in _rows(path, _UMPIRE_CELLS) if (row["umpire_id"], row["umpire_name"]) != (None, None)]
        for row in rows:
            if row["umpire_id"] is None:
                raise UnreadableFile(f"game {row['game_pk']} has no umpire_id. Add it, or remove the row.")
        return _one_each(rows, ("game_pk",))


def read_challenges(path: Path) -> list[Row]:
    """One row a challenge. A row with only `game_pk` says that the game had none."""
    with text_tables.naming(path):
        lone_ids: list[int] = []
        rows = _rows(path, _CHALLENGE_CELLS, lone_ids)
        rows += [dict.fromkeys(_CHALLENGE_CELLS) | {"game_pk": game_pk} for game_pk in lone_ids]
        for row in rows:
            empty = [name for name, value in row.items() if value is None]
            if 0 < len(empty) < len(row) - 1:
                raise UnreadableFile(f"a challenge in game {row['game_pk']} has no {empty[0]}. Fill in that row.")
        return _one_each(rows, ("game_pk", "at_bat_number", "pitch_number"))
