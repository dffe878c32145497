"""Files that R itself wrote, with r_files/make.R."""

import gzip
from datetime import date, datetime
from pathlib import Path

import pytest

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.files import game_files, text_tables

FILES = Path(__file__).with_name("r_files")
DAYS = [date(2024, 6, 13), None, date(2024, 6, 4)]
COLUMNS = {
    "game_pk": [745001, 745002, 745003],
    "umpire_id": [427001, None, 427003],
    "umpire_name": ["Alfonso Márquez", None, "José Peña"],
    "position": ["HP", None, "HP"],
    "day": DAYS,
    "whole_day": DAYS,
    "midnight": [day and datetime.fromisoformat(str(day)) for day in DAYS],
    "is_chief": [True, None, False],
    "outs": [54, None, 51],
    "big": [745001, None, 3],
    "as_text": ["1", "2", "3"],
}


@pytest.mark.parametrize(
    "name",
    ["data_frame.rds", "version_2.rds", "ascii.rds", "tibble.rds", "baseballr.rds", "list.rds", "workspace.RData"],
)
def test_each_class_of_table_and_column_reads_as_r_shows_it(name):
    [table] = text_tables.batches(FILES / name, text_tables.Layout(["game_pk", "umpire_id"]))
    assert table.to_pydict() == COLUMNS
    assert [row["umpire_name"] for row in game_files.read_umpires(FILES / name)] == ["Alfonso Márquez", "José Peña"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two_tables.rda", "its objects umpires and again both hold such a table"),
        ("no_table.RData", "its objects are twice and parks; the columns of parks are park and feet; it has no column"),
        ("long_level.rds", "expands to over the limit"),
        ("long_sequence.rds", "expands to over the limit"),
    ],
)
def test_a_refusal_says_why(name, message):
    with pytest.raises(UmpireError, match=message):
        game_files.read_umpires(FILES / name)


def test_a_file_that_is_cut_anywhere_is_refused(tmp_path):
    whole, file = gzip.decompress((FILES / "baseballr.rds").read_bytes()), tmp_path / "cut.rds"
    for length in range(0, len(whole), 7):
        file.write_bytes(whole[:length])
        with pytest.raises(UmpireError, match=r"cut\.rds"):
            game_files.read_umpires(file)


def test_a_second_compression_cannot_hide_a_files_size(tmp_path):
    (file := tmp_path / "twice.rds").write_bytes(gzip.compress((FILES / "data_frame.rds").read_bytes()))
    with pytest.raises(UmpireError, match="compressed twice"):
        game_files.read_umpires(file)
