"""Users' files of umpires, challenges and players. Each row matters, so a bad row refuses the file."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from umpire_pipeline.baseball import rules
from umpire_pipeline.ingest.files import cells, formats, text_tables
from umpire_pipeline.ingest.files.formats import UnreadableFile
from umpire_pipeline.ingest.files.text_tables import Layout

Row = dict[str, Any]

_PLACEHOLDERS = ("unknown", "tbd", "tba", "missing", "not found", "?", "0")
_PLATE = ("hp", "home_plate", "home", "plate")
# Each side makes about half of all challenges.
_CHALLENGES_THAT_SHOW_BOTH_SIDES = 15
_SIDES = {
    **dict.fromkeys(("batting", "batter", "hitter", "offense"), "batting"),
    **dict.fromkeys(("fielding", "catcher", "pitcher", "fielder", "defense"), "fielding"),
}
_UMPIRE_CELLS = {"game_pk": cells.ID, "umpire_id": cells.ID, "umpire_name": cells.NAME, "position": cells.WORD}
_UMPIRE_SYNONYMS = {"id": "umpire_id"} | dict.fromkeys(("name", "hp_umpire", "plate_umpire", "umpire"), "umpire_name")
_PITCH_KEY = {"game_pk": cells.ID, "at_bat_number": cells.WHOLE_NUMBER, "pitch_number": cells.WHOLE_NUMBER}
_CHALLENGE_CELLS = _PITCH_KEY | {
    "challenger": cells.Kind(
        "batting, fielding, batter, catcher or pitcher",
        pa.string(),
        lambda text: {word: word for word in _SIDES}[text.lower()],
    ),
    "is_overturned": cells.FLAG,
    "challenger_id": cells.ID,
    "description": cells.WORD,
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
        crew = _rows(path, Layout(("game_pk", "umpire_name"), _UMPIRE_SYNONYMS), _UMPIRE_CELLS)
        at_the_plate = [row for row in crew if row.pop("position") in (None, *_PLATE)]
        if crew and not at_the_plate:
            raise UnreadableFile("no row has the position HP. Give the plate umpires, or remove that column.")
        for row in at_the_plate:
            row["umpire_id"] = row["umpire_id"] or None
            row["umpire_name"] = None if (row["umpire_name"] or "").lower() in _PLACEHOLDERS else row["umpire_name"]
        with_ids = {(row["game_pk"], row["umpire_name"]) for row in at_the_plate if row["umpire_id"]}
        rows = [
            row
            for row in at_the_plate
            if row["umpire_id"] or (row["umpire_name"] and (row["game_pk"], row["umpire_name"]) not in with_ids)
        ]
        if crew and not rows:
            raise UnreadableFile("no row names an umpire. Savant's own column `umpire` is always empty.")
        return _one_each(rows, ("game_pk",))


def read_challenges(path: Path) -> list[Row]:
    """One row a challenge. A row with only `game_pk` says that the game had none."""
    with text_tables.naming(path):
        lone_ids: list[int] = []
        listed = _rows(path, Layout([*_PITCH_KEY, "challenger"]), _CHALLENGE_CELLS, lone_ids)
        listed += [dict.fromkeys(_CHALLENGE_CELLS) | {"game_pk": game_pk} for game_pk in lone_ids]
        rows = list(map(_challenge, listed))
        sides = [row["challenger"] for row in rows if row["challenger"]]
        if len(sides) >= _CHALLENGES_THAT_SHOW_BOTH_SIDES and len(set(sides)) == 1:
            raise UnreadableFile(
                f"all {len(sides):,} challenges are the {sides[0]} side's, so the others' are missing. "
                "Put the batters', catchers' and pitchers' challenges in one file."
            )
        return _one_each(rows, ("game_pk", "at_bat_number", "pitch_number"))


def _challenge(listed: Row) -> Row:
    row = {name: value for name, value in listed.items() if name != "description"}
    if all(value is None for name, value in row.items() if name != "game_pk"):
        return row
    word, call = row["challenger"], listed["description"]
    row |= {"challenger": _SIDES.get(word), "challenger_role": word if word in ("catcher", "pitcher") else None}
    if row["is_overturned"] is None and call in rules.CALLS:
        # Savant's row of the pitch has the call as it stood afterward, and a side challenges only what went against it.
        row["is_overturned"] = (call == "called_strike") == (row["challenger"] == "fielding")
    if empty := [name for name in (*_PITCH_KEY, "challenger", "is_overturned") if row[name] is None]:
        raise UnreadableFile(f"a challenge in game {row['game_pk']} has no {empty[0]}. Fill in that row.")
    return row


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
