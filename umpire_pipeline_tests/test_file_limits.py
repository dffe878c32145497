"""A small file costs little memory, whatever it holds."""

import subprocess
import sys

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from umpire_pipeline.ingest.files import statcast
from umpire_pipeline_tests.support import pitches_of, play

PITCHES = pitches_of(play(745001, "2024-06-13"))
TABLE = pa.Table.from_pandas(PITCHES).drop_columns("des").replace_schema_metadata()
LONG = "x" * 10**6
STAGE = """import pathlib, re, sys
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest.files import statcast
try:
    print(statcast.stage(file := pathlib.Path(sys.argv[1]), file.parent).rows)
except UmpireError as error:
    print(error)
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads its peak memory from /proc")


def outcome(file):
    done = subprocess.run([sys.executable, "-c", STAGE, file], capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    said, peak_kb = done.stdout.splitlines()
    assert int(peak_kb) < 350_000
    return said


def repeated():
    return pa.DictionaryArray.from_arrays(pa.repeat(0, len(TABLE)), [LONG])


def in_lists(values):
    return pa.ListArray.from_arrays(range(len(values) + 1), values)


def spelled_out():
    return repeated().cast(pa.string())


PARQUET = {
    "a category": (repeated, {}),
    "a dictionary": (repeated, {"store_schema": False}),
    "in lists": (lambda: in_lists(repeated()), {"store_schema": False}),
    "plain": (spelled_out, {"use_dictionary": False}),
    "as prefixes": (spelled_out, {"use_dictionary": False, "column_encoding": {"des": "DELTA_BYTE_ARRAY"}}),
    "of one width": (lambda: spelled_out().cast(pa.binary(len(LONG))), {}),
}
ARROW = {
    "a category": repeated,
    "plain": spelled_out,
    "in lists": lambda: in_lists(repeated()),
    "views": lambda: pa.concat_arrays([pa.array([LONG], pa.string_view())] * len(TABLE)),
    "a run": lambda: pa.RunEndEncodedArray.from_arrays([len(TABLE)], [LONG]),
}


@pytest.mark.parametrize("kind", PARQUET)
def test_parquet_of_one_long_text_is_refused(tmp_path, kind):
    make, options = PARQUET[kind]
    pyarrow.parquet.write_table(
        TABLE.append_column("des", make()), file := tmp_path / "a.parquet", compression="zstd", **options
    )
    assert "expands to over the limit" in outcome(file)


@pytest.mark.parametrize(("kind", "codec"), [*((kind, "zstd") for kind in ARROW), ("plain", "lz4")])
def test_arrow_of_one_long_text_is_refused(tmp_path, kind, codec):
    table, options = TABLE.append_column("des", ARROW[kind]()), pa.ipc.IpcWriteOptions(compression=codec)
    with pa.ipc.new_file(file := tmp_path / "a.arrow", table.schema, options=options) as writer:
        writer.write_table(table)
    assert "expands to over the limit" in outcome(file)


@pytest.mark.parametrize("cells", [["XFD1048576"], ["XFD1", "XFD2"], [f"XFD{row}" for row in range(2, 2000)]])
def test_stray_cells_in_a_workbook_change_nothing(tmp_path, cells):
    PITCHES.to_excel(clean := tmp_path / "clean.xlsx", index=False)
    workbook = openpyxl.load_workbook(clean)
    for sheet in (workbook.active, workbook.create_sheet()):
        for cell in cells:
            sheet[cell] = " "
    workbook.save(stray := tmp_path / "stray.xlsx")
    assert outcome(stray) == str(len(PITCHES))
    expected, found = (pd.read_parquet(statcast.stage(file, tmp_path).files[2024]) for file in (clean, stray))
    pd.testing.assert_frame_equal(found[expected.columns], expected)


def test_many_games_that_are_much_alike_are_read(tmp_path):
    wide = PITCHES.assign(**{f"measure_{place}": 1.5 for place in range(80)})
    pd.concat([wide.assign(game_pk=number) for number in range(250)]).to_parquet(file := tmp_path / "a.parquet")
    assert statcast.stage(file, tmp_path).rows == 250 * len(PITCHES)


def test_a_workbook_of_one_long_text_is_refused(tmp_path):
    pd.concat([PITCHES] * 8).assign(des=LONG[:32_000]).to_excel(file := tmp_path / "a.xlsx", index=False)
    assert "expands to over the limit" in outcome(file)
