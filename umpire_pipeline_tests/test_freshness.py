"""One fingerprint says what is current: what an edit rebuilds, and what damage or deletion is mended."""

import ast
import json
import re
import shutil
import subprocess
import sys
from importlib import metadata

import duckdb
import pytest

from umpire_pipeline.builds import planning, site
from umpire_pipeline.builds.catalog import BUILT
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import runner
from umpire_pipeline.store.fingerprint import COMPUTING_LIBRARIES, PACKAGE, SUBJECTS
from umpire_pipeline_tests.support import (
    built,
    catch_up,
    contents,
    launch,
    pitches_of,
    play,
    query,
    site_pages,
    status_of,
    store,
    umpire,
    value,
)

OUT_OF_DATE = """import json, pathlib, sys
from umpire_pipeline.builds import database, freshness, site
from umpire_pipeline.store.fingerprint import code_version
from umpire_pipeline.store.home import Home
now = freshness.Freshness(Home(pathlib.Path(sys.argv[1])))
made = now.built.records(2024).values()
changed = {each.subject for each in made if code_version(each.subject) != each.fingerprint.code}
last = "database" if database.why_stale(now, 2024) else "site" if site.why_stale(now, 2024) else "nothing"
assert not changed or now.why_season_stale(2024)
print(json.dumps(sorted(changed) or last))"""


def out_of_date(home, checkout):
    command = [sys.executable, "-c", OUT_OF_DATE, home.root]
    return json.loads(subprocess.run(command, cwd=checkout.package.parent, capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("file", "old", "new", "rebuilt"),
    [
        ("cli/terminal.py", "last date", "latest date", "nothing"),
        ("report/site/templates/game.html", "{% block main %}", "{% block main %}<hr>", "site"),
        ("report/words.py", "bases loaded", "bases full", "site"),
        ("run_values/stan/spencer.stan", "model {", "model {\n", ["run_values"]),
        ("pitches/calls.sql", "(inning > 9)", "(inning > 10)", ["pitches"]),
        ("consistency/alpha_hull.py", "middle + 1j", "middle + 2j", ["consistency"]),
        ("effects/tables.py", "MAX_LAST_STEP = 0.001", "MAX_LAST_STEP = 0.002", SUBJECTS),
        ("baseball/rules.py", "LOB_UNDER_MPH = 60", "LOB_UNDER_MPH = 61", SUBJECTS),
        ("store/table_asset.py", "ALL_EARLIER = 50", "ALL_EARLIER = 1", SUBJECTS),
        ("builds/steps.py", "usual | given", "usual", SUBJECTS),
        ("ingest/raw/umpires.sql", "arrival desc", "arrival", SUBJECTS),
    ],
)
def test_an_edit_puts_its_subject_out_of_date_or_else_all_that_lie_above_it(small, checkout, file, old, new, rebuilt):
    checkout.edit(file, old, new)
    assert out_of_date(small, checkout) == rebuilt


def test_an_upgrade_of_a_library_puts_everything_out_of_date(small, checkout):
    (upgraded := checkout.package.parent / "scipy-99.0.dist-info").mkdir()
    (upgraded / "METADATA").write_text("Metadata-Version: 2.1\nName: scipy\nVersion: 99.0\n")
    assert out_of_date(small, checkout) == SUBJECTS


def test_every_library_that_a_subject_or_a_page_imports_is_in_the_fingerprint():
    files = [file for folder in (*SUBJECTS, "store", "baseball", "report") for file in (PACKAGE / folder).rglob("*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules = {name.split(".")[0] for name in imported} - {*sys.stdlib_module_names, "umpire_pipeline"}
    libraries = metadata.packages_distributions()
    used = {re.sub("_", "-", libraries[module][0].lower()) for module in modules}
    plumbing = {"filelock", "openpyxl", "platformdirs", "py-rattler", "pydantic", "resvg-py", "threadpoolctl"}
    assert used - plumbing == set(COMPUTING_LIBRARIES)


@pytest.mark.slow
def test_the_database_follows_a_changed_type_and_a_dropped_column(small_copy, checkout):
    checkout.edit("seasons/tables.py", 'count("plate_appearances"', 'number("plate_appearances"')
    checkout.edit("seasons/umpire_seasons.sql", "count(*) as plate_appearances", "8.6 as plate_appearances")
    checkout.edit(
        "scorecards/tables.py",
        '*JUDGED_CALLS.pick("game_pk call_number is_called_strike is_overturned',
        '*JUDGED_CALLS.pick("game_pk call_number is_overturned',
    )
    checkout.edit("scorecards/tables.py", "Missed calls.", "Calls that were missed.")
    assert checkout.umpire(small_copy, "build", 2024).returncode == 0
    assert query(
        small_copy, "select distinct season, plate_appearances from umpire_seasons order by 1"
    ).to_numpy().tolist() == [[2024, 8.6], [2026, 8.6]]
    assert "is_called_strike" not in query(small_copy, "from missed_calls")
    comments = "select distinct comment from duckdb_columns() where column_name = 'incorrect_calls'"
    assert query(small_copy, comments)["comment"].tolist() == ["Calls that were missed."]


@pytest.mark.slow
def test_one_more_statcast_column_is_read_from_the_files_that_have_it(small_copy, checkout, tmp_path):
    game = pitches_of(play(4, "2024-06-15"))
    store(small_copy, game.assign(spin_axis=["NA", *["180.5"] * (len(game) - 1)]))
    checkout.edit(
        "ingest/tables.py", '        text("stand", ', '        number("spin_axis", "Spin."),\n        text("stand", '
    )
    checkout.edit(
        "pitches/tables.py",
        '        text("outcome", ',
        '        *RAW_PITCHES.pick("spin_axis"),\n        text("outcome", ',
    )
    game.assign(game_pk=5, spin_axis=90).to_csv(tmp_path / "later.csv", index=False)
    done = checkout.umpire(small_copy, "import", tmp_path / "later.csv")
    assert done.returncode == 0, done.stderr
    spins = query(
        small_copy, "select game_pk, max(spin_axis), count(spin_axis) from clean_pitches group by 1 order by 1"
    )
    assert spins.fillna(0).to_numpy().tolist() == [
        [1, 0, 0],
        [2, 0, 0],
        [3, 0, 0],
        [4, 180.5, len(game) - 1],
        [5, 90, len(game)],
    ]


def overwrite_the_middle(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 2)
        opened.write(b"\xff" * 8192)


def drop_a_table(file):
    with duckdb.connect(file) as connection:
        connection.execute("drop table game_scorecards")


def garble(file):
    file.write_bytes(b'{"not": "this"')


DAMAGE = [
    ("umpires.duckdb", garble),
    ("umpires.duckdb", overwrite_the_middle),
    ("umpires.duckdb", drop_a_table),
    ("built/2024/run_posterior.parquet", garble),
    ("built/database.json", garble),
    ("built/pages.json", garble),
    ("built/2024/tables.json", garble),
    ("built/2024/called_pitches-06.parquet", overwrite_the_middle),
    ("site/2024/games/1.html", lambda file: file.write_bytes(file.read_bytes()[:-100])),
    ("site/static/site.css", lambda file: file.unlink()),
    ("site/2024/games/2.html", lambda file: file.write_bytes(file.read_bytes().replace(b"Accuracy", b"Accurate"))),
]


@pytest.mark.parametrize(("name", "damage"), DAMAGE)
def test_damage_is_noticed(small_copy, name, damage):
    assert status_of(small_copy).problems == []
    damage(small_copy.root / name)
    assert status_of(small_copy).problems[0].startswith("2024 needs building")


@pytest.mark.slow
@pytest.mark.parametrize(
    "damages",
    [
        [DAMAGE[1], DAMAGE[8], ("dagster/history/runs.db", garble)],
        [DAMAGE[3], DAMAGE[6], DAMAGE[7], DAMAGE[9], ("dagster/history/runs/index.db", garble)],
        [
            DAMAGE[4],
            DAMAGE[5],
            DAMAGE[10],
            DAMAGE[0],
            ("built/2026/tables.json", garble),
        ],
    ],
)
def test_whatever_can_be_rebuilt_is_mended(small, small_copy, damages):
    for name, damage in damages:
        damage(small_copy.root / name)
    done = umpire(small_copy, "build")
    assert done.returncode == 0, done.stderr
    assert contents(small_copy) == contents(small)
    assert site_pages(small_copy) == site_pages(small)
    assert status_of(small_copy).problems == []


def test_a_home_that_is_copied_without_its_times_is_still_current(small, home):
    shutil.copytree(small.root, home.root, copy_function=shutil.copyfile)
    assert status_of(home).problems == []


def test_a_build_keeps_what_a_user_put_among_the_pages_and_follows_a_link_to_them(small_copy, tmp_path):
    small_copy.site.rename(tmp_path / "www")
    small_copy.site.symlink_to(tmp_path / "www")
    own = {".git/refs/main": "abc", "CNAME": "calls.example", "2019/index.html": "mine", "2026/games/notes.html": "too"}
    for name, text in own.items():
        (small_copy.site / name).parent.mkdir(parents=True, exist_ok=True)
        (small_copy.site / name).write_text(text)
    (small_copy.site / "latest").symlink_to("2026")
    assert status_of(small_copy).problems == []
    store(small_copy, pitches_of(play(4, "2026-06-14")))
    runner.build(small_copy, [2019, 2026])
    assert small_copy.site.readlink() == tmp_path / "www"
    assert {name: (tmp_path / "www" / name).read_text() for name in own} == own
    assert (tmp_path / "www" / "latest" / "games" / "4.html").exists()
    assert status_of(small_copy).problems == []


def test_a_season_whose_files_are_deleted_leaves_the_database_and_the_site(small_copy):
    [file] = RawStore(small_copy).pitch_files(2026)
    file.unlink()
    assert [(due.season, due.reason) for due in planning.due(small_copy)] == [
        (2026, "its pitches are no longer stored")
    ]
    assert [run.success for run in catch_up(small_copy)] == [True]
    assert set(contents(small_copy, "season = 2026").values()) == {""}
    assert value(small_copy, "select count(*) from game_scorecards") == 2
    assert site.seasons(small_copy) == {2024}
    assert "2026" not in (small_copy.site / "static" / "seasons.js").read_text()
    assert not (small_copy.built / "2026").exists()
    assert not (small_copy.site / "2026").exists()


@pytest.mark.slow
def test_the_last_season_can_be_withdrawn_too(small_copy):
    for lost in (small_copy.raw / "pitches", small_copy.built):
        shutil.rmtree(lost)
    assert umpire(small_copy, "build").returncode == 0
    assert set(contents(small_copy).values()) == {""}
    assert "No games yet" in (small_copy.site / "index.html").read_text()
    assert list(small_copy.site.rglob("*.html")) == [small_copy.site / "index.html"]


@pytest.mark.slow
def test_without_built_tables_imports_are_not_downloaded_again(small, small_copy, mlb):
    mlb.add(play(1, "2024-06-13"), play(2, "2024-06-14"))
    shutil.rmtree(small_copy.built)
    runner.update(small_copy, [2024])
    assert mlb.days_asked() == []
    assert contents(small_copy) == contents(small)


@pytest.mark.slow
def test_a_season_is_never_fitted_on_fewer_seasons_than_are_stored(small, small_copy):
    shutil.rmtree(small_copy.built)
    assert not launch(small_copy, 2026).success
    assert "run_tallies of 2024 is not built" in status_of(small_copy).problems[0]
    assert contents(small_copy) == contents(small)

    runner.build(small_copy, [2026])
    assert built(small_copy, "run_training", 2026)["games"].sum() == 2
    assert not any(Freshness(small_copy).why_stale(table, year) for table in BUILT for year in (2024, 2026))


@pytest.mark.slow
def test_two_lost_months_are_mended_side_by_side_by_a_new_process(home):
    runner.build(home, store(home, pitches_of(play(1, "2024-05-14"), play(2, "2024-06-14"))))
    before = contents(home)
    for month in ("05", "06"):
        (home.built / "2024" / f"clean_pitches-{month}.parquet").unlink()
    done = umpire(home, "build")
    assert done.returncode == 0, done.stderr
    assert contents(home) == before
    assert status_of(home).problems == []
