"""Users' files of umpires, challenges and players. Each row matters, so a bad row refuses the file."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from umpire_pipeline.ingest.files import cells, formats, text_tables
from umpire_pipeline.ingest.files.formats import UnreadableFile
from umpire_pipeline.ingest.files.text_tables import Layout

Row = dict[str, Any]

_PLATE = ("hp", "home_plate", "home", "plate")
# Each side makes about half of all challenges.
_CHALLENGES_THAT_SHOW_BOTH_SIDES = 15
_SIDES = {side: side for side in ("batting", "fielding")}
_UMPIRE_CELLS = {"game_pk": cells.ID, "umpire_id": cells.ID, "umpire_name": cells.TEXT}
_CHALLENGE_CELLS = {
    "game_pk": cells.ID,
    "at_bat_number": cells.WHOLE_NUMBER,
    "pitch_number": cells.WHOLE_NUMBER,
    "challenger": cells.Kind("batting or fielding", pa.string(), lambda text: _SIDES[text.lower()]),
    "is_overturned": cells.FLAG,
}


def _rows(path: Path, layout: Layout, kinds: dict[str, cells.Kind], lone_ids: list[int] | None = None) -> list[Row]:
    with text_tables.reading():
        formats.expanded_bytes(path)
    rows = [
        row
        for batch in text_tables.batches(path, layout, only=kinds, lone_ids=lone_ids)
        for row in cells.read(cells.without_filler(batch, tuple(layout.required)), kinds).to_pylist()
    ]
    for number, row in enumerate(rows, start=1):
        problem = row.pop("problem")
        if problem or row.get("game_pk", 0) is None:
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
        # baseballr lists the whole crew.
        layout = Layout(_UMPIRE_CELLS, {"id": "umpire_id", "name": "umpire_name"})
        crew = _rows(path, layout, _UMPIRE_CELLS | {"position": cells.WORD})
        at_the_plate = [row for row in crew if row.pop("position") in (None, *_PLATE)]
        if crew and not at_the_plate:
            raise UnreadableFile("no row has the position HP. Give the plate umpires, or remove that column.")
        rows = [row for row in at_the_plate if (row["umpire_id"], row["umpire_name"]) != (None, None)]
        for row in rows:
            if row["umpire_id"] is None:
                raise UnreadableFile(f"game {row['game_pk']} has no umpire_id. Add it, or remove the row.")
        return _one_each(rows, ("game_pk",))


def read_challenges(path: Path) -> list[Row]:
    """One row a challenge. A row with only `game_pk` says that the game had none."""
    with text_tables.naming(path):
        lone_ids: list[int] = []
        rows = _rows(path, Layout(_CHALLENGE_CELLS), _CHALLENGE_CELLS | {"challenger_id": cells.ID}, lone_ids)
        rows += [dict.fromkeys([*_CHALLENGE_CELLS, "challenger_id"]) | {"game_pk": game_pk} for game_pk in lone_ids]
        for row in rows:
            empty = [name for name in _CHALLENGE_CELLS if row[name] is None]
            if empty and any(value is not None for name, value in row.items() if name != "game_pk"):
                raise UnreadableFile(f"a challenge in game {row['game_pk']} has no {empty[0]}. Fill in that row.")
        sides = [row["challenger"] for row in rows if row["challenger"]]
        if len(sides) >= _CHALLENGES_THAT_SHOW_BOTH_SIDES and len(set(sides)) == 1:
            raise UnreadableFile(
                f"all {len(sides):,} challenges are the {sides[0]} side's, so the others' are missing. "
                "Put the batters', catchers' and pitchers' challenges in one file."
            )
        return _one_each(rows, ("game_pk", "at_bat_number", "pitch_number"))


def read_players(path: Path) -> list[Row]:
    """One row a player, from `player_id` and `player_name`, or from the columns of the Chadwick register."""
    with text_tables.naming(path):
        layout = Layout(["player_id"], {"key_mlbam": "player_id", "name_last": "last_name", "name_first": "first_name"})
        parts = dict.fromkeys(("player_name", "first_name", "last_name"), cells.NAME)
        # pybaseball gives -1 for people without an id of MLB's.
        listed = _rows(path, layout, {"player_id": cells.WHOLE_NUMBER} | parts)
        rows = [
            {"player_id": row["player_id"], "player_name": name}
            for row in listed
            if (row["player_id"] or 0) > 0
            and (name := row["player_name"] or " ".join(filter(None, (row["first_name"], row["last_name"]))))
        ]
        if listed and not rows:
            raise UnreadableFile("no row has a name. It needs player_name, or name_first and name_last.")
        return _one_each(rows, ("player_id",))
