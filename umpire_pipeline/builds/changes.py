"""What an import added, changed and left out, read from the published tables before and after it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from umpire_pipeline.builds import database
from umpire_pipeline.store.engine import Row
from umpire_pipeline.store.home import Home
from umpire_pipeline.wording import counted, some

HERE = Path(__file__).parent
LEFT_OUT = HERE / "left_out.sql"
LINES_SHOWN = 20


@dataclass(frozen=True)
class Snapshot:
    seasons: list[int]
    games: dict[int, Row]
    names: set[tuple[int, str]]


def snapshot(home: Home, seasons: Collection[int]) -> Snapshot:
    select = (
        (HERE / "game_digests.sql").read_text(encoding="utf-8").replace("$seasons", f"{sorted(seasons)}::integer[]")
    )
    names = database.query(home, "select distinct player_id, player_name from players")
    games = {row["game_pk"]: row for row in database.query(home, select)}
    return Snapshot(sorted(seasons), games, {(row["player_id"], row["player_name"]) for row in names})


def since(before: Snapshot, home: Home) -> list[str]:
    after = snapshot(home, before.seasons)
    kept = before.games.keys() & after.games.keys()
    games = {
        "Added": after.games.keys() - kept,
        "Removed": before.games.keys() - kept,
        **{
            f"Changed the {part} of": {pk for pk in kept if _differ(before.games[pk][part], after.games[pk][part])}
            for part in ("pitches", "teams", "type", "umpire", "challenges")
        },
    }
    lines = [f"{verb} {counted(len(pks), 'game')} ({some(pks)})." for verb, pks in games.items() if pks]
    if named := after.names - before.names:
        lines.append(f"Named {counted(len({player for player, _ in named}), 'player')}.")
    return lines or ["No game or name was added or changed."]


def _differ(before: object, after: object) -> bool:
    return None not in (before, after) and before != after


def left_out(home: Home, sources: Mapping[tuple[int, int], list[str]]) -> list[str]:
    """`sources` names the files that each season and game came in."""
    found = database.query(home, LEFT_OUT.read_text(encoding="utf-8"))
    return left_out_lines(found, lambda row: " or ".join(sources.get((row["season"], row["game_pk"]), [])))


def left_out_lines(found: list[Row], source_of: Callable[[Row], str]) -> list[str]:
    """From the rows of `LEFT_OUT`. Those without a source are passed over."""
    grouped: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in found:
        if source := source_of(row):
            kind_of_fault = re.sub('".*", ', "", row["why"])
            grouped[source, row["what"], row["how"], kind_of_fault].append(row)
    lines = [
        f"{source}: {counted(sum(row['how_many'] for row in rows), what)} {how}, because {rows[0]['why']} "
        f"({'game' if len(pks := {row['game_pk'] for row in rows}) == 1 else 'games'} {some(pks)})."
        for (source, what, how, _), rows in grouped.items()
    ]
    if len(lines) > LINES_SHOWN:
        lines[LINES_SHOWN:] = ["The tables set_aside_pitches, dropped_values and games have the rest."]
    return lines
