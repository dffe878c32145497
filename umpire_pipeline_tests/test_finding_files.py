"""Whatever a folder holds is read or named."""

import io
import os
import zipfile

import pytest

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import pitches_of, play


def game(game_pk):
    return pitches_of(play(game_pk, "2024-06-13")).to_csv(index=False).encode()


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def imported(home, *paths):
    home.create()
    return {game_pk: names for (_, game_pk), names in importing.import_files(home, paths).sources.items()}


def test_links_and_nested_zips_are_followed_and_the_rest_is_named(home, tmp_path, caplog):
    litter = {f"{folder}/{name}": b"\0" for folder in "ab" for name in (".DS_Store", ".git/HEAD", "._1.csv")}
    nested = zipped({"may.zip": zipped({"2.csv": game(2)}), "__MACOSX/._may.zip": b"\0"})
    write(folder := tmp_path / "exports", {".3.csv": game(3), ".old/4.csv": game(4), "all.zip": nested, **litter})
    write(tmp_path, {"disk/1.csv": game(1), "beside.csv": game(5)})
    for name, target in {"disk": "disk", "disk2": "disk", "gone": "absent", "loop": "exports", "up": "."}.items():
        (folder / name).symlink_to(tmp_path / target)
    (folder / "self").symlink_to("self")
    os.mkfifo(folder / "pipe.csv")
    assert imported(home, folder) == {1: [f"{folder}/disk/1.csv"], 2: [f"{folder}/all.zip/may.zip/2.csv"]}
    *named, last = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert [each.split(":")[0] for each in named] == [
        f"Passed over {folder / name}" for name in (".3.csv", ".old", "disk2", "gone", "loop", "pipe.csv", "self", "up")
    ]
    assert last.endswith("themselves: .DS_Store, ._*, .git*, __MACOSX.")
    assert set(imported(home, folder / ".3.csv", folder / ".old")) == {3, 4}


def test_zips_within_zips_end_and_share_one_limit(home, tmp_path, caplog):
    deep = game(1)
    for name in ["1.csv", *["inner.zip"] * 5]:
        deep = zipped({name: deep})
    wide = zipped(dict.fromkeys(("a.zip", "b.zip"), zipped({"zeros.bin": bytes(30 * 10**6)})))
    write(tmp_path, {"deep.zip": deep, "wide.zip": wide})
    with pytest.raises(UmpireError, match="holds no pitches"):
        imported(home, tmp_path / "deep.zip")
    assert "within 5 other zips" in caplog.text
    with pytest.raises(UmpireError, match="expands to over the limit"):
        imported(home, tmp_path / "wide.zip")


def test_a_home_may_be_the_folder_that_holds_the_exports(tmp_path, caplog):
    write(tmp_path, {"exports/1.csv": game(1), "2.zip": zipped({"2.csv": game(2)})})
    assert imported(Home(tmp_path), tmp_path / "exports") == {1: [f"{tmp_path}/exports/1.csv"]}
    assert imported(Home(tmp_path), tmp_path) == {1: [f"{tmp_path}/exports/1.csv"], 2: [f"{tmp_path}/2.zip/2.csv"]}
    assert "Left out the home's own home.json, locks, raw and scratch." in caplog.messages
