"""One fingerprint says what is current: what an edit rebuilds, and what damage or deletion is mended."""

import ast
import json
import shutil
import subprocess
import sys

import duckdb
import pytest

from umpire_pipeline.builds import planning, site
from umpire_pipeline.builds.catalog import BUILT
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.orchestration import runner
from umpire_pipeline.store import code
from umpire_pipeline_tests.support import (
    built,
    catch_up,
    contents,
    launch,
    pitches_of,
    play,
    query,
    runs_of,
    site_pages,
    status_of,
    store,
    umpire,
    value,
)

CHANGED_STEPS = """import json, pathlib, sys
from umpire_pipeline.builds import database, freshness, site
from umpire_pipeline.store.home import Home
now = freshness.Freshness(Home(pathlib.Path(sys.argv[1])))
changed = {each.origin.step.name for each in now.records(2024)
           if freshness.code_version(each.origin.step) != each.origin.fingerprint.code}
last = "database" if database.why_stale(now, 2024) else "site" if site.why_stale(now, 2024) else "nothing"
print(json.dumps(sorted(changed) or last))"""


@pytest.mark.parametrize(
    ("file", "old", "new", "rebuilt"),
    [
        ("builds/status_notes.sql", "without an umpire", "with no umpire", "nothing"),
        ("run_values/sampler.py", "The one boundary", "The boundary", "nothing"),
        ("run_values/sampler.py", "# Rounding keeps", "# This keeps", "nothing"),
        ("run_values/parameters.py", "Chains for each model.", "Chains.", "nothing"),
        ("run_values/assets.py", "Sample Spencer's", "Fit Spencer's", "nothing"),
        ("baseball/rules.py", "LOB_UNDER_MPH = ", "UNUSED = 1\nLOB_UNDER_MPH = ", "nothing"),
        ("run_values/tables.py", "Posterior draws, chain after chain.", "Draws.", "database"),
        ("expected_accuracy/calibration_overall.sql", ", 9)", ", 8)", "database"),
        ("report/templates/game.html", "{% block main %}", "{% block main %}<hr>", "site"),
        ("report/words.py", "bases loaded", "bases full", "site"),
        ("run_values/stan/spencer.stan", "model {", "model {\n", ["run_posterior"]),
        ("run_values/tables.py", "1.01, 400", "1.02, 400", ["run_posterior"]),
        ("run_values/tallies.py", "return summed", "return summed + 0", ["run_posterior"]),
        ("baseball/rules.py", "LOB_UNDER_MPH = 60", "LOB_UNDER_MPH = 61", ["judged_calls"]),
        ("baseball/rules.py", "SEASONS_IN_FIT = 2", "SEASONS_IN_FIT = 1", ["run_training"]),
        (
            "baseball/rules.py",
            "GAMES_TO_FIT = 200",
            "GAMES_TO_FIT = 100",
            ["call_networks", "challenge_model", "judged_calls", "run_posterior"],
        ),
        ("pitches/calls.sql", "(inning > 9)", "(inning > 10)", ["judged_calls"]),
        ("consistency/alpha_hull.py", "middle + 1j", "middle + 2j", ["game_consistency"]),
        ("seasons/tables.py", 'count("misses_for"', 'number("misses_for"', ["who_gained"]),
    ],
)
def test_an_edit_rebuilds_what_uses_it_and_no_more(small, checkout, file, old, new, rebuilt):
    checkout.edit(file, old, new)
    done = subprocess.run(
        [sys.executable, "-c", CHANGED_STEPS, small.root], cwd=checkout.package.parent, capture_output=True, check=True
    )
    assert json.loads(done.stdout) == rebuilt


def test_statements_that_differ_by_a_hair_have_different_fingerprints(tmp_path, monkeypatch):
    values = ["0", "0.0", "False", "None", "''", "b''", "[]", "()", "(0,)", "a", "'a'", "a.b", "'a.b'", "-a", "not a"]
    values += ["a - b - c", "a - (b - c)", "a[b:]", "a[:b]", "a(b)", "a(*b)", "a(**b)", "a(b=b)", "{**a}", "{None: a}"]
    values += ["f'{a}'", "f'{a!r}'", "f'{a:b}'", "a(description=b)", "a()", "lambda a: a", "lambda *, a: a"]
    bodies = [f"return {each}" for each in values] + ["return", "if a:\n  b\n  c", "if a:\n  b\n c"]
    bodies += [f"match a:\n  case {each}: pass" for each in ("None", "False", "0", "[]", "_")]
    found = set()
    for number, body in enumerate(bodies):
        (file := tmp_path / f"m{number}.py").write_text(f"def step():\n {body}\n")
        monkeypatch.setattr(code, "_source", {file.stem: file}.get)
        [statement] = code.used_by(code.Name(file.stem, "step"))
        found.add(statement.removeprefix(file.stem))
    assert len(found) == len(bodies)


def test_every_file_that_can_change_a_result_is_part_of_some_fingerprint(small):
    steps = {record.origin.step for record in Freshness(small).records(2024)}
    roots = [
        *steps,
        code.Name("umpire_pipeline.report.site.building", "build"),
        code.Name("umpire_pipeline.ingest.raw.store", "RawStore"),
    ]
    used = {part.split(":")[0] for part in code.used_by(*roots)}
    files = {
        file.relative_to(code.PACKAGE).as_posix()
        for file in code.PACKAGE.rglob("*.*")
        if file.suffix not in (".py", ".pyc")
    }
    assert files - used == {
        "builds/game_digests.sql",
        "builds/left_out.sql",
        "builds/status_notes.sql",
        "builds/status_seasons.sql",
        "expected_accuracy/calibration_overall.sql",
        "ingest/fuller_games.sql",
        "orchestration/dagster.yaml",
        "py.typed",
    }


def test_the_package_imports_itself_only_in_the_form_that_the_fingerprint_follows():
    nodes = [node for file in code.PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    plain = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert "duckdb" in plain
    assert [name for name in plain if name.startswith("umpire_pipeline")] == []
    assert [node.lineno for node in nodes if isinstance(node, ast.ImportFrom) and node.level] == []


@pytest.mark.slow
def test_a_reworded_description_reaches_the_database_and_computes_no_table(small, small_copy, checkout):
    checkout.edit("scorecards/tables.py", "Missed calls.", "Calls that were missed.")
    assert checkout.umpire(small_copy, "build").returncode == 0
    assert [computed for _, computed in runs_of(small_copy)[2:]] == [{"published_database"}, set()]
    comments = "select distinct comment from duckdb_columns() where column_name = 'incorrect_calls'"
    assert query(small_copy, comments)["comment"].tolist() == ["Calls that were missed."]
    assert contents(small_copy) == contents(small)


@pytest.mark.slow
def test_the_database_follows_a_changed_type_and_a_dropped_column(small_copy, checkout):
    checkout.edit("seasons/tables.py", 'count("plate_appearances"', 'number("plate_appearances"')
    checkout.edit("seasons/umpire_seasons.sql", "count(*) as plate_appearances", "8.6 as plate_appearances")
    checkout.edit(
        "scorecards/tables.py",
        '*JUDGED_CALLS.pick("game_pk call_number is_called_strike is_overturned',
        '*JUDGED_CALLS.pick("game_pk call_number is_overturned',
    )
    assert checkout.umpire(small_copy, "build", 2024).returncode == 0
    assert query(
        small_copy, "select distinct season, plate_appearances from umpire_seasons order by 1"
    ).to_numpy().tolist() == [[2024, 8.6], [2026, 8.6]]
    assert "is_called_strike" not in query(small_copy, "from missed_calls")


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
    ("published.duckdb", garble),
    ("built/published_database.json", garble),
    ("built/site.json", garble),
    ("built/2024/games.json", garble),
    ("built/2024/called_pitches.parquet", overwrite_the_middle),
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
        [DAMAGE[1], DAMAGE[8], ("outcomes/2024.json", garble), ("dagster/history/runs.db", garble)],
        [DAMAGE[3], DAMAGE[6], DAMAGE[7], DAMAGE[9], ("dagster/history/runs/index.db", garble)],
        [
            DAMAGE[4],
            DAMAGE[5],
            DAMAGE[10],
            ("published.duckdb", overwrite_the_middle),
            ("built/2026/games.json", garble),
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


@pytest.mark.slow
def test_a_build_keeps_what_a_user_put_beside_the_pages(small_copy):
    own = {".git/refs/main": "abc", "CNAME": "calls.example", "notes/index.html": "mine"}
    for name, text in own.items():
        (small_copy.site / name).parent.mkdir(parents=True, exist_ok=True)
        (small_copy.site / name).write_text(text)
    (small_copy.site / "latest").symlink_to("2026")
    assert status_of(small_copy).problems == []
    store(small_copy, pitches_of(play(4, "2026-06-14")))
    runner.build(small_copy, [2026])
    assert {name: (small_copy.site / name).read_text() for name in own} == own
    assert (small_copy.site / "latest" / "games" / "4.html").exists()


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


@pytest.mark.slow
def test_the_last_season_can_be_withdrawn_too(small_copy):
    shutil.rmtree(small_copy.root / "raw" / "pitches")
    assert umpire(small_copy, "build").returncode == 0
    assert set(contents(small_copy).values()) == {""}
    assert "No games yet" in (small_copy.site / "index.html").read_text()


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
