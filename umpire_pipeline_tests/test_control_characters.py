"""Text that a terminal or a page would obey reaches neither."""

import re

import pyarrow as pa
import pyarrow.parquet
import pytest

from umpire_pipeline.ingest.files import cells, statcast
from umpire_pipeline.ingest.raw import copies, storing
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline_tests.mlb_server import Listing
from umpire_pipeline_tests.support import pitches_of, play, query, site_pages, umpire

MARKS = "\x1b\x07\x9b\u202e\u2066"
# As they are, or as JSON or HTML spells them.
FOUND = re.compile(rf"[{MARKS}]|\\u(001b|0007|009b|202e|2066)|&#(27|7|155|8238|8294);", re.IGNORECASE)


def test_cells_of_text_lose_them_and_numbers_with_them_are_unreadable():
    given = {"name": [f"Peña,\n{MARKS}José"], "code": [f"n{MARKS}yy"], "word": [MARKS], "number": ["1\x1b2"]}
    kinds = {"name": cells.NAME, "code": cells.CODE, "word": cells.WORD, "number": cells.NUMBER}
    assert cells.read(pa.table(given), kinds).to_pylist() == [
        {
            "name": "José Peña",
            "code": "NYY",
            "word": None,
            "number": None,
            "problem": r'number is "1\x1b2", not a number',
        }
    ]


@pytest.mark.slow
def test_what_was_stored_or_downloaded_with_them_is_shown_without(home, mlb, tmp_path):
    played, other = play(1, "2024-06-13"), play(2, "2024-06-13")
    home.create()
    pitches_of(played, other).to_csv(file := tmp_path / "pitches.csv", index=False)
    # An earlier release stored these as they came.
    rows = pyarrow.parquet.read_table(staged := statcast.stage(file, tmp_path).files[2024]).to_pandas()
    rows[["pitcher_name", "pitch_type"]] += MARKS
    rows.loc[rows["game_pk"] == 2, "home_team"] += MARKS
    rows.to_parquet(staged)
    with storing.appending(raw := RawStore(home)) as appender:
        appender.append({raw.pitch_log(2024): staged}, copies.IMPORTED, "0" * 16, "pitches.csv")
    venue = {"venue": {"id": 3, "name": f"Fenway{MARKS} Park"}}
    mlb.listings = [Listing(pk, played.day, played.day, umpire=(7, f"Ada{MARKS}\nLee"), more=venue) for pk in (1, 2)]
    mlb.people = [{"id": (batter := played.pitches[0]["batter"]), "fullName": f"Bo{MARKS}b\nRay"}]

    commands = [("update", "--stored"), ("status",), ("games",), ("card", 1), ("card", 1, "-o", tmp_path / "card.svg")]
    commands += [("export", "games", "-o", tmp_path / "games.csv")]
    done = [umpire(home, *command, **mlb.environment) for command in commands]
    assert [each.returncode for each in done] == [0] * len(done), [each.stderr for each in done]
    assert re.search("Ada +Lee", done[3].stdout)
    assert query(home, f"select player_name from players where player_id = {batter}").iloc[0, 0] == "Bob Ray"
    shown = {f"{command}": each.stdout + each.stderr for command, each in zip(commands, done, strict=True)}
    shown |= {name: (tmp_path / name).read_text(encoding="utf-8") for name in ("card.svg", "games.csv")}
    shown |= {page: text.decode() for page, text in site_pages(home).items() if page.suffix in (".html", ".js", ".svg")}
    assert any("Fenway" in text for text in shown.values())
    assert [name for name, text in shown.items() if FOUND.search(text)] == []
    assert FOUND.search(umpire(home, "card", 2).stderr) is None
