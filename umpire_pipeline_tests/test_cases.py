"""Real inputs that once went wrong, through `import` and `grade`. Skipped without that data."""

import pandas as pd
import pytest

import umpire_pipeline
from umpire_pipeline.builds import changes
from umpire_pipeline.ingest import importing
from umpire_pipeline.store import engine
from umpire_pipeline_tests.support import computed, table_of, umpire, value

pytestmark = pytest.mark.slow

CALLS = "select list(called_pitches order by game_pk) from game_scorecards"
WHOLE = "select list(is_complete and accuracy is not null order by game_pk) from game_scorecards"
MISSES = "select [called_pitches, incorrect_calls] from game_scorecards"
CASES = {
    "triple_a": ("select list(distinct game_pk) from called_pitches", [746562], "stored only"),
    "old_post_scores": (WHOLE, [True, True], None),
    "first_five_innings": (
        "select list(not is_complete and home_final_score is null) from games",
        [True] * 3,
        "3 games graded as partial",
    ),
    "renumbered": (CALLS, [144], "b_pitch_of_game.csv.gz: 291 rows set aside"),
    "two_seasons": ("select list(season) from games", [2024], "b_wrong_year.csv.gz: 292 rows set aside"),
    "sz_bot_zero": ("select [count(accuracy)] from game_scorecards", [0], "no possible zone"),
    "dup_rows": ("select [count(*)] from games", [0], "pitches.csv.gz: 277 rows set aside"),
    "teams": ("select list(team order by team) from team_seasons where games = 2", ["CWS", "WSH"], None),
    "old_descriptions": (CALLS, [132], None),
    "dash_speed": (CALLS, [160], None),
    "other_formats": (WHOLE, [True] * 6, None),
    "R_write_table": (CALLS, [160], None),
    "sabrmetrics_names": (
        "select [game_pk, called_pitches, incorrect_calls] from game_scorecards",
        [747127, 122, 7],
        None,
    ),
    "front_of_plate": (MISSES, [122, 5], "at the front of the plate"),
    "feed_pitch_numbers": ("select [count(accuracy)] from game_scorecards", [0], "fits two pitches"),
    "savant_challenge_export": (
        "select [incorrect_calls, challenges, overturned_calls] from game_scorecards",
        [16, 9, 6],
        None,
    ),
    "filled_locations": (
        "select [incorrect_calls, untracked_calls] from game_scorecards",
        [9, 34],
        "locations were filled in",
    ),
    "filled_runners": ("select [incorrect_calls, home_favor] from game_scorecards", [8, None], "bases were filled in"),
    "counts_after_pitch": (
        "select [called_pitches, incorrect_calls, round(home_favor, 1)] from game_scorecards where is_complete",
        [159, 8, -0.2],
        "those after each pitch",
    ),
    "provisional_zones": ("select [incorrect_calls] from game_scorecards where not has_provisional_zones", [11], None),
    "umpire_names_only": ("select [umpire_name] from game_scorecards", ["Brian Walsh"], None),
}


def side_files(folder):
    return {name: file for name in ("umpires", "challenges") if (file := folder / f"{name}.csv").exists()}


@pytest.mark.parametrize("case", CASES)
def test_an_input_that_once_went_wrong(reference, home, case):
    """Through the steps themselves. Other tests show that a run publishes what they give."""
    (select, expected, said), folder = CASES[case], reference / "cases" / case
    home.create()
    imported = importing.import_files(home, [folder], **side_files(folder))
    names = ("games", "set_aside_pitches", "dropped_values", "called_pitches", "game_scorecards", "team_seasons")
    with computed(home, *names) as connection:
        assert connection.sql(select).fetchall() == [(expected,)]
        left_out = engine.fetch(connection, changes.LEFT_OUT.read_text(encoding="utf-8"))
    lines = changes.left_out_lines(left_out, lambda row: " ".join(imported.sources[row["season"], row["game_pk"]]))
    assert said in " ".join(lines) if said else lines == []


@pytest.mark.parametrize(
    "case",
    [
        "front_of_plate",
        "feed_pitch_numbers",
        "savant_challenge_export",
        "filled_locations",
        "filled_runners",
        "counts_after_pitch",
        "umpire_names_only",
    ],
)
def test_grade_gives_the_same(reference, case, recwarn):
    (select, expected, said), folder = CASES[case], reference / "cases" / case
    frames = {name: pd.read_csv(file) for name, file in side_files(folder).items()}
    graded = umpire_pipeline.grade(pd.read_csv(folder / "game.csv.gz"), **frames)
    with engine.connect() as connection:
        engine.show(connection, "game_scorecards", graded.scorecards)
        assert connection.sql(select).fetchall() == [(expected,)]
    assert (said or "") in " ".join(str(each.message) for each in recwarn)


def test_the_next_mornings_copy_is_marked_and_displaces_no_measured_one(reference, home, other_home):
    early, revised = (
        reference / "cases" / "provisional_zones" / f"{name}.csv.gz" for name in ("next_morning", "revised")
    )
    for each, files, expected in ((home, [early], [19, True]), (other_home, [revised, early], [11, False])):
        each.create()
        importing.import_files(each, files)
        assert (
            table_of(each, "game_scorecards")[["incorrect_calls", "has_provisional_zones"]].iloc[0].tolist() == expected
        )


def test_a_day_cut_between_rows_has_no_whole_game(reference, home, tmp_path):
    lines = (reference / "files" / "r_saved_one_day.csv").read_bytes().splitlines(keepends=True)
    (cut := tmp_path / "cut.csv").write_bytes(b"".join(lines[:4100]))
    home.create()
    importing.import_files(home, [cut])
    assert table_of(home, "games")["is_complete"].tolist() == [False] * 15


def test_one_sides_challenges_after_the_others_give_no_grade(reference, home):
    case = reference / "cases" / "one_side_challenges"
    umpire(home, "import", case / "game.csv.gz", "--challenges", case / "batters.csv").check_returncode()
    assert "drops 4 challenges" in umpire(home, "import", "--challenges", case / "fielders.csv").stdout
    assert "challenges are incomplete" in value(home, "select no_grade_reason from game_scorecards")


def test_baseballrs_crew_gives_the_plate_umpire(reference, home):
    case = reference / "cases" / "baseballr_umpire_ids"
    umpire(home, "import", case / "game.csv.gz", "--umpires", case / "umpire_ids.csv").check_returncode()
    assert value(home, "select umpire_name from game_scorecards") == "Alan Porter"
