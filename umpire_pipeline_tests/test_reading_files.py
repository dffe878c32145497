"""Files as people save them give the same pitches, or a message that names the cause."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.ingest.files import formats, game_files, statcast, text_tables
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_PITCHES
from umpire_pipeline.store import engine
from umpire_pipeline_tests.support import built, environment, materialize, pitches_of, play, store

PITCHES = pitches_of(play(745001, "2024-06-13"), play(745002, "2024-06-04"))
PITCHES["player_name"] = PITCHES["player_name"].str.replace("o", "ñ")
CLEAN = PITCHES.to_csv(index=False)
LOCATIONS = ["plate_x", "plate_z", "sz_top", "sz_bot"]


def csv(frame=PITCHES, encoding="utf-8", **options):
    return frame.to_csv(**{"index": False} | options).encode(encoding)


def dated(layout, frame=PITCHES):
    return frame.assign(
        game_date=[layout.format(day, day.day, day.month) for day in pd.to_datetime(frame["game_date"])]
    )


def read(tmp_path, content, name="pitches.csv", date_order=None):
    (file := tmp_path / name).write_bytes(content)
    [staged] = statcast.stage(file, tmp_path, date_order).files.values()
    return engine.Stored(engine.as_declared(RAW_PITCHES, engine.parquet([staged]))).to_pandas()


SAME = {
    "semicolons and decimal commas": csv(sep=";", decimal=","),
    "quoted decimal commas": csv(decimal=","),
    "tabs in UTF-16": csv(sep="\t", encoding="utf-16"),
    "byte-order mark": csv(encoding="utf-8-sig"),
    "Windows-1252": csv(encoding="cp1252"),
    "CRLF": csv(lineterminator="\r\n"),
    "CR": csv(lineterminator="\r"),
    "everything quoted": csv(quoting=1),
    "pandas index": csv(index=True),
    "NA": csv(na_rep="NA"),
    "null": csv(na_rep="null"),
    "ids as floats": csv(PITCHES.astype(dict.fromkeys(["game_pk", "batter", "on_1b", "balls"], "Float64"))),
    "ids grouped in threes": csv(PITCHES.assign(game_pk=PITCHES["game_pk"].map("{:,}".format))),
    "empty bases as zero": csv(PITCHES.fillna({"on_1b": 0, "on_2b": 0, "on_3b": 0})),
    "upper-case header": csv(PITCHES.rename(columns=str.upper)),
    "spaced header": csv(PITCHES.rename(columns=lambda name: f" {name.replace('_', ' ').title()}")),
    "other letter case": csv(
        PITCHES.assign(
            description=PITCHES["description"].str.upper(),
            stand=PITCHES["stand"].str.lower(),
            inning_topbot=PITCHES["inning_topbot"].str.upper(),
        )
    ),
    "columns reversed": csv(PITCHES[PITCHES.columns[::-1]]),
    "a repeated name": csv(pd.concat([PITCHES, PITCHES["pitcher"]], axis=1)),
    "title above the header": f"Statcast search,,,\n\nby game_pk\n{CLEAN}".encode(),
    "Excel's sep line": f"sep=,\n{CLEAN}".encode(),
    "empty rows": (CLEAN.replace("\n", "\n\n" + "," * (PITCHES.shape[1] - 1) + "\n", 3) + ",,\n \n").encode(),
    "two files joined": csv(PITCHES[:100]) + csv(PITCHES[100:]),
    "US dates": csv(dated("{2}/{1}/{0:%y}")),
    "European dates": csv(dated("{0:%d/%m/%Y}")),
    "dotted dates": csv(dated("{0:%d.%m.%Y}")),
    "dotted US dates": csv(dated("{2}.{1}.{0:%y}")),
    "months by name, day first": csv(dated("{0:%a %d %B %Y}")),
    "named months": csv(dated("{1}-{0:%b-%y}")),
    "timestamps": csv(dated("{0:%Y-%m-%dT00:00:00Z}")),
    "compact dates": csv(dated("{0:%Y%m%d}")),
    "R's row numbers": csv(PITCHES.set_axis(PITCHES.index + 1), index=True, index_label=False, na_rep="NA"),
    "R's write.table": csv(
        PITCHES.set_axis(PITCHES.index + 1), index=True, index_label=False, sep=" ", na_rep="NA", quoting=2
    ),
    "dashes for empty": csv(na_rep="-"),
    "sabRmetrics": csv(
        PITCHES.assign(
            at_bat_number=PITCHES["at_bat_number"] - 1,
            inning_topbot=PITCHES["inning_topbot"].replace({"Top": "top", "Bot": "bottom"}),
        ).rename(
            columns={
                "game_pk": "game_id",
                "at_bat_number": "event_index",
                "inning_topbot": "half_inning",
                "outs_when_up": "outs",
                "batter": "batter_id",
                "pitcher": "pitcher_id",
                "stand": "bat_side",
                "p_throws": "pitch_hand",
                "sz_top": "strike_zone_top",
                "sz_bot": "strike_zone_bottom",
            }
            | {f"on_{base}b": f"pre_runner_{base}b_id" for base in (1, 2, 3)}
        )
    ),
    "Excel serial dates": csv(
        PITCHES.assign(game_date=(pd.to_datetime(PITCHES["game_date"]) - pd.Timestamp("1899-12-30")).dt.days)
    ),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_reads_as_the_clean_file_does(tmp_path, variant):
    pd.testing.assert_frame_equal(read(tmp_path, SAME[variant]), read(tmp_path, CLEAN.encode()))


def test_the_clean_file_reads_as_written(tmp_path):
    pitches = read(tmp_path, CLEAN.encode())
    assert pitches["plate_x"].tolist() == PITCHES["plate_x"].tolist()
    assert pitches["game_date"].astype(str).tolist() == PITCHES["game_date"].astype(str).tolist()
    assert (pitches["bases"].str[1] == "2").tolist() == PITCHES["on_2b"].notna().tolist()
    assert pitches["pitcher_name"].tolist() == [" ".join(name.split(", ")[::-1]) for name in PITCHES["player_name"]]


def test_gzip_parquet_and_files_read_in_batches_are_the_same(tmp_path, monkeypatch):
    clean = read(tmp_path, CLEAN.encode())
    pd.testing.assert_frame_equal(read(tmp_path, gzip.compress(CLEAN.encode()), "días 1.CSV.GZ"), clean)
    pd.testing.assert_frame_equal(read(tmp_path, PITCHES.to_parquet(), "pitches.parquet"), clean)
    monkeypatch.setattr(statcast, "_READ_ONCE_BYTES", 0)
    monkeypatch.setattr(text_tables, "_BLOCK_BYTES", 4096)
    monkeypatch.setattr(text_tables, "_SAMPLE_BYTES", 4096)
    pd.testing.assert_frame_equal(read(tmp_path, CLEAN.encode()), clean)


def saved(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def workbook(buffer, sheets=("Pitches",)):
    with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
        pd.DataFrame({"notes": ["From Savant"]}).to_excel(writer, sheet_name="About")
        for name in sheets:
            PITCHES.to_excel(writer, sheet_name=name, startrow=2, index=False)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pitches.csv.bz2", lambda: bz2.compress(CLEAN.encode())),
        ("pitches.csv.gzip", lambda: gzip.compress(CLEAN.encode())),
        ("pitches.csv.xz", lambda: lzma.compress(CLEAN.encode())),
        ("pitches.csv.zst", lambda: pa.compress(CLEAN.encode(), "zstd", asbytes=True)),
        ("pitches.parquet.gzip", lambda: PITCHES.to_parquet(compression="gzip")),
        ("pitches.PARQUET.GZ", lambda: PITCHES.to_parquet(compression="gzip")),
        ("pitches.parquet.snappy", lambda: PITCHES.to_parquet()),
        ("pitches.parquet.zstd", lambda: PITCHES.to_parquet(compression="zstd")),
        ("polars.parquet", lambda: saved(pl.from_pandas(PITCHES).write_parquet)),
        ("polars.arrow", lambda: saved(pl.from_pandas(PITCHES).cast({"stand": pl.Categorical}).write_ipc)),
        ("pitches.txt", lambda: csv(sep="\t")),
        ("pitches.feather", lambda: saved(PITCHES.astype({"description": "category"}).to_feather)),
        ("pitches.arrow", lambda: saved(lambda buffer: PITCHES.to_feather(buffer, compression="zstd", chunksize=100))),
        ("pitches.xlsx", lambda: saved(workbook)),
    ],
)
def test_each_format_reads_as_csv_does(tmp_path, name, content):
    pd.testing.assert_frame_equal(read(tmp_path, content(), name), read(tmp_path, CLEAN.encode()))


@pytest.mark.parametrize("suffix", ["parquet", "csv.gz", "csv.xz", "feather", "xlsx", "rds", "zip"])
def test_text_under_another_formats_name_is_shown(home, tmp_path, suffix):
    (file := tmp_path / f"pitches.{suffix}").write_text("404: Not Found\n")
    home.create()
    with pytest.raises(UmpireError, match="its first line is '404: Not Found'"):
        importing.import_files(home, [file])


@pytest.mark.parametrize(("case", "games"), [("r_data_files", 1), ("other_suffix", 3), ("other_formats", 6)])
def test_real_files_of_each_format_are_read(home, reference, case, games):
    home.create()
    assert len(importing.import_files(home, [reference / "cases" / case]).sources) == games


def test_a_workbook_with_two_sheets_of_pitches_is_refused(tmp_path):
    with pytest.raises(UmpireError, match="sheets April and May both"):
        read(tmp_path, saved(lambda buffer: workbook(buffer, ("April", "May"))), "pitches.xlsx")


def test_folders_and_archives_are_opened_and_what_is_passed_over_is_named(home, tmp_path, caplog):
    (folder := tmp_path / "exports").mkdir()
    with zipfile.ZipFile(folder / "days.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for game_pk, game in PITCHES.groupby("game_pk"):
            archive.writestr(f"days/{game_pk}.csv", csv(game))
        archive.writestr("__MACOSX/._days", b"\0")
    others = {"README.txt": b"Pitches of June.\n", "chart.png": b"\x89PNG", "off-day.csv": csv(PITCHES[:0])}
    for name, content in others.items():
        (folder / name).write_bytes(content)
    home.create()
    importing.import_files(home, [folder])
    assert RawStore(home).game_pks(2024) == {745001, 745002}
    warned = [message.split(":")[0] for message in caplog.messages if message.startswith("Passed over")]
    assert warned == [f"Passed over {folder / name}" for name in others]


IMPORT_WITHIN_2_GB = """import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
from umpire_pipeline.cli.main import main
main()"""


@pytest.mark.parametrize("name", ["bomb.csv.gz", "bomb.csv.bz2", "bomb.csv.xz", "bomb.zip", "bomb.parquet"])
def test_a_small_file_that_expands_beyond_memory_is_refused(home, tmp_path, name):
    header, row = CLEAN.encode().splitlines(keepends=True)[:2]
    block = row * (10**7 // len(row))
    if name.endswith("parquet"):
        duckdb.register("one", PITCHES[:1]).sql("select one.* from one, range(3_000_000)").write_parquet(
            str(tmp_path / name)
        )
    elif name.endswith("zip"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("bomb.csv", header + block * 10)
    else:
        compress = {"gz": gzip, "bz2": bz2, "xz": lzma}[name.split(".")[-1]].compress
        (tmp_path / name).write_bytes(compress(header) + compress(block) * 500)
    command = [sys.executable, "-c", IMPORT_WITHIN_2_GB, "import", tmp_path / name]
    done = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert done.returncode == 1
    assert "expands to over the limit" in done.stderr


def test_a_name_belongs_to_the_id_that_determines_it(tmp_path):
    one_pitcher = PITCHES[PITCHES["pitcher"] == PITCHES["pitcher"][0]].assign(
        player_name="Witt Jr., Bobby", des="José Azocar strikes out swinging."
    )
    pitches = read(tmp_path, csv(one_pitcher))
    assert set(zip(pitches["pitcher_name"], pitches["batter_name"], strict=True)) == {("Bobby Witt Jr.", "José Azocar")}


ONE_DAY = PITCHES[PITCHES["game_pk"] == 745002]
REFUSED = {
    "inches": (csv(PITCHES.assign(**{name: PITCHES[name] * 12 for name in LOCATIONS})), "in inches"),
    "metres": (csv(PITCHES.assign(**{name: PITCHES[name] * 0.3048 for name in LOCATIONS})), "in metres"),
    "only x in inches": (csv(PITCHES.assign(plate_x=PITCHES["plate_x"] * 12)), "plate_x seems to be in inches"),
    "only x in metres": (csv(PITCHES.assign(plate_x=PITCHES["plate_x"] * 0.3048)), "plate_x seems to be in metres"),
    "km/h": (csv(PITCHES.assign(release_speed=PITCHES["release_speed"] * 1.609)), "not mph"),
    "truncated": (CLEAN[:-60].encode(), "truncated"),
    "not Statcast": (b"name,score\nAda,3\n", "its columns are name and score; it has no column named game_pk"),
    "a pointer": (
        b"version https://git-lfs.github.com/spec/v1\nsize 41\n",
        "its first line is 'version https://git-lfs.github.com/spec/v1'; .* `git lfs pull`",
    ),
    "a page": (b"\n<html lang=en,us>\n<p>No description</p>", "its first line is '<html lang=en,us>'"),
    "a column missing": (
        csv(PITCHES.drop(columns="sz_top")),
        r"more; it has no column named sz_top\. Nothing was stored",
    ),
    "a column left empty": (csv(PITCHES.assign(description=None)), "no row has a usable description"),
    "empty": (b"", "empty"),
    "header only": (csv(PITCHES[:0]), "no pitches"),
    "a workbook": (b"PK\x03\x04\x14\x00\x00\x00\x81\x8d" * 50, "not text"),
    "ambiguous dates": (
        csv(dated("{2}/{1}/{0:%Y}", ONE_DAY)),
        "ambiguous: 2024-06-04 or 2024-04-06. Write dates as YYYY-MM-DD, or give `umpire import` --date-order",
    ),
    **{
        f"ambiguous as {layout}": (csv(dated(layout, ONE_DAY)), "ambiguous: 2024-06-04 or 2024-04-06")
        for layout in ("{2}.{1}.{0:%y}", "{0:%m.%d.%Y}", "{2}-{1}-{0:%y}", "{2} {1} {0:%Y}", "{0:%m%d%y}", "{0:%a %D}")
    },
    "mixed dates": (
        csv(
            PITCHES.assign(
                game_date=["13/6/2024", "6/14/2024"] * (len(PITCHES) // 2) + ["6/14/2024"] * (len(PITCHES) % 2)
            )
        ),
        "mixes",
    ),
    "dates without a year": (csv(dated("{1}-{0:%b}")), "no game_date is a date"),
    "dates against game_year": (csv(PITCHES.assign(game_year=2019)), "game_year is 2019"),
    "before Statcast": (csv(PITCHES.assign(game_date="2012-06-13")), "from 2015"),
    "ids rounded away": (csv(PITCHES.assign(game_pk="7.45E+05")), 'game_pk is "7.45E\\+05"'),
}


@pytest.mark.parametrize("variant", REFUSED)
def test_a_file_that_cannot_be_trusted_is_named_with_the_cause_and_nothing_is_stored(home, tmp_path, variant):
    content, cause = REFUSED[variant]
    store(home, ONE_DAY)
    before = RawStore(home).pitch_files(2024)
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(UmpireError, match=f"bad.csv: .*{cause}"):
        importing.import_files(home, [tmp_path / "bad.csv"])
    assert RawStore(home).pitch_files(2024) == before


def test_one_bad_file_keeps_the_good_ones_with_it_out(home, tmp_path):
    (tmp_path / "good.csv").write_text(CLEAN)
    (tmp_path / "worse.csv.gz").write_bytes(gzip.compress(CLEAN.encode())[:-900])
    home.create()
    with pytest.raises(UmpireError, match=r"worse\.csv\.gz: it is damaged, cut short"):
        importing.import_files(home, [tmp_path])
    assert RawStore(home).seasons() == []


def test_date_order_settles_an_ambiguous_file_and_can_be_corrected(home, tmp_path):
    (file := tmp_path / "day.csv").write_bytes(REFUSED["ambiguous dates"][0])
    home.create()
    for order, day in (("mdy", "2024-06-04"), ("dmy", "2024-04-06")):
        importing.import_files(home, [file], date_order=order)
        materialize(home, 2024, "+key:games")
        assert built(home, "games", 2024)["game_date"].astype(str).tolist() == [day]


def test_files_over_the_limits_are_refused_unread(tmp_path, monkeypatch):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(formats.MAX_FILE_BYTES + 1)
    with pytest.raises(UmpireError, match="over the limit of 20 GB"):
        statcast.stage(huge, tmp_path)
    monkeypatch.setattr(formats, "MAX_FILE_ROWS", 100)
    with pytest.raises(UmpireError, match="limit of 100 rows"):
        read(tmp_path, PITCHES.to_parquet(), "pitches.parquet")


@pytest.mark.parametrize(
    "content",
    [
        "game_pk,umpire_id,umpire_name\n745001,427001,Alfonso Márquez\n745002,,\n".encode(),
        "Crews\r\nGame_PK;Umpire_ID;Umpire_Name\r\n745001,0;427.001; Alfonso Márquez \r\n;;\r\n".encode("cp1252"),
        "umpire_name,game_pk,umpire_id\nAlfonso Ma\u0301rquez,745001.0,427001\nAlfonso Márquez,745001,427001".encode(),
        "id,position,name,game_pk\n7,1B,At First,745001\n427001,HP,Alfonso Márquez,745001\n".encode(),
    ],
)
def test_umpire_files(tmp_path, content):
    (file := tmp_path / "umpires.csv").write_bytes(content)
    assert game_files.read_umpires(file) == [{"game_pk": 745001, "umpire_id": 427001, "umpire_name": "Alfonso Márquez"}]


CHALLENGES = "game_pk,at_bat_number,pitch_number,challenger,is_overturned\n"


@pytest.mark.parametrize(
    "rows",
    [
        "1,7,2,batting,true\n1,9,1,fielding,false\n822721,,,,",
        "1.0,7.0,2.0,Batting,1\n1,9,1,FIELDING,No\n822721,NA,NA,NA,NA",
        "1,7,2,batting,T\n1,9,1,fielding,F\n822721\n",
    ],
)
def test_challenge_files(tmp_path, rows):
    (file := tmp_path / "challenges.csv").write_text(CHALLENGES + rows)
    read_rows = [tuple(row.values())[:5] for row in game_files.read_challenges(file)]
    assert read_rows == [(1, 7, 2, "batting", True), (1, 9, 1, "fielding", False), (822721, None, None, None, None)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,7,2,batting,maybe", 'is_overturned is "maybe"'),
        ("1,7,2,umpire,true", 'challenger is "umpire"'),
        ("1,7,,batting,true", "has no pitch_number"),
        (",7,2,batting,true", "game_pk is missing"),
        ("1,7,2,batting,true\n1,7,2,batting,false", "disagree"),
        ("1,7,2,batt", "truncated"),
        ("\n".join(f"{game},7,2,batting,true" for game in range(15)), "all 15 challenges are the batting side's"),
    ],
)
def test_a_doubtful_challenge_refuses_its_file(tmp_path, rows, cause):
    (file := tmp_path / "challenges.csv").write_text(CHALLENGES + rows)
    with pytest.raises(UmpireError, match=f"challenges.csv: .*{cause}"):
        game_files.read_challenges(file)


@pytest.mark.parametrize(
    "content",
    [
        "player_id,player_name\n677951,Bobby Witt Jr.\n",
        'Player ID,Player Name\n677951.0,"Witt Jr., Bobby"\n',
        "key_person,key_mlbam,name_last,name_first\na,,Anson,Cap\nb,-1,Young,Cy\nc,677951,Witt Jr.,Bobby\n",
    ],
)
def test_files_of_players(tmp_path, content):
    (file := tmp_path / "players.csv").write_text(content)
    assert game_files.read_players(file) == [{"player_id": 677951, "player_name": "Bobby Witt Jr."}]
