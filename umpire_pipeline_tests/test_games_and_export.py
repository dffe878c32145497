"""`umpire games` and `umpire export`."""

import openpyxl
import pandas as pd
import pytest

from umpire_pipeline.builds import database
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import export, names
from umpire_pipeline.store import engine
from umpire_pipeline_tests.support import query, umpire

CODES = ["NYY", "NYM", "CHC", "CWS", "OAK", "ATH", "SD", "LAD", "LAA", "CIN", "BOS", "OWL"]


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("yankees", ["NYY"]),
        ("New York Mets", ["NYM"]),
        ("chw", ["CWS"]),
        ("A\u2019s", ["OAK", "ATH"]),
        ("oak", ["OAK", "ATH"]),
        ("san diego", ["SD"]),
        ("redsox", ["BOS"]),
        ("Reds", ["CIN"]),
        ("NY Yankees", ["NYY"]),
        ("L.A. Angels", ["LAA"]),
        ("owl", ["OWL"]),
    ],
)
def test_a_team_is_found_by_any_of_its_names(typed, codes):
    assert names.find_team(typed, CODES) == codes


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Chicago", r"Chicago Cubs \(CHC\), Chicago White Sox \(CWS\)"),
        ("LA", r"Los Angeles Angels \(LAA\), Los Angeles Dodgers \(LAD\)"),
        ("Yankeys", r"nearest are .*New York Yankees \(NYY\)"),
    ],
)
def test_an_ambiguous_or_unknown_team_lists_the_choices(typed, said):
    with pytest.raises(UmpireError, match=said):
        names.find_team(typed, CODES)


@pytest.mark.parametrize(
    ("options", "where"),
    [
        (["--umpire", "foggy", "--team", "owl"], "umpire_name like 'Foggy%' and 'OWL' in (home_team, away_team)"),
        (["--date", "2026-04-03"], "game_date = '2026-04-03'"),
        (["--season", 2025, "--umpire", "990013"], "season = 2025 and umpire_id = 990013"),
    ],
)
def test_games_are_found_with_their_ids(demo, options, where):
    banner, _, *lines = umpire(demo, "games", *options).stdout.splitlines()
    expected = query(demo, f"from game_scorecards where {where} order by game_date, game_pk")
    assert "SIMULATED" in banner
    assert [int(line.split()[0]) for line in lines] == expected["game_pk"].tolist() != []
    assert f"{expected['accuracy'][0]:.1%}" in lines[0]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["games", "--date", "2026-04-02"], "No published game is like that"),
        (["games", "--team", "e"], "EEL (EEL), ELK (ELK), ELM (ELM)"),
        (["export", "scorecard; drop table games", "-o", "a.csv"], "game_scorecards, game_shapes"),
        (["export", "games", "-o", "a.xls"], "ends in .csv, .xlsx or .parquet"),
        (["export", "games", "--season", 2019, "-o", "a.csv"], "These seasons are: 2025, 2026"),
        (["export", "calibration_overall", "--season", 2025, "-o", "a.csv"], "Leave out --season"),
    ],
)
def test_a_refusal_lists_the_choices(demo, command, message):
    done = umpire(demo, *command)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize(
    ("suffix", "read"), [("csv", pd.read_csv), ("xlsx", pd.read_excel), ("parquet", pd.read_parquet)]
)
def test_an_export_reads_back_as_the_table(demo, tmp_path, suffix, read):
    done = umpire(demo, "export", "Run Expectancy", "--season", 2025, "-o", file := tmp_path / f"it's [new].{suffix}")
    assert "288 rows of SIMULATED data" in done.stdout
    expected = query(demo, "select *, true as is_simulated from run_expectancy where season = 2025 order by all")
    pd.testing.assert_frame_equal(read(file), expected, check_dtype=False)
    with database.connect(demo) as connection:
        assert export.write(connection, "challenge_model", None, file, is_simulated=False) == len(read(file)) == 2


def test_users_text_stays_text_in_spreadsheets(tmp_path):
    said = ["=1+1", "@SUM(A1)", "-2+3", "Peña", 'a "b", c', None]
    with engine.new_database() as connection:
        connection.execute("create table people as select unnest(range(-6, 0)) as id, unnest($1) as name", [said])
        for suffix in ("csv", "xlsx"):
            export.write(connection, "people", None, tmp_path / f"people.{suffix}", is_simulated=False)
    as_csv = pd.read_csv(tmp_path / "people.csv", encoding="utf-8-sig")
    assert as_csv["name"].tolist()[:5] == ["'=1+1", "'@SUM(A1)", "'-2+3", *said[3:5]]
    assert as_csv["id"].tolist() == list(range(-6, 0))
    cells = openpyxl.load_workbook(tmp_path / "people.xlsx").active["B"][1:]
    assert [cell.value for cell in cells] == said
    assert {cell.data_type for cell in cells[:5]} == {"s"}
