"""`grade` and `connect`."""

import re
import subprocess
import sys

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import umpire_pipeline
from umpire_pipeline.builds import database
from umpire_pipeline.report.cards import game, pictures
from umpire_pipeline_tests.support import CHECKOUT, environment, pitches_of, play, query, umpire

GAMES = [play(1, "2024-06-13"), play(2, "2024-06-14"), play(3, "2026-06-13")]
PITCHES, CHALLENGES = pitches_of(*GAMES), pd.DataFrame(GAMES[2].challenges)
UMPIRES = pd.DataFrame(
    {"game_pk": each.game_pk, "umpire_id": each.umpire.id, "umpire_name": each.umpire.name} for each in GAMES
)


def test_grading_frames_equals_importing_the_same_games(small, tmp_path):
    graded = umpire_pipeline.grade(PITCHES, CHALLENGES, UMPIRES)
    for frame, table in {
        "calls": "called_pitches",
        "scorecards": "game_scorecards",
        "consistency": "game_consistency",
    }.items():
        pd.testing.assert_frame_equal(
            getattr(graded, frame), query(small, f"from {table} order by all"), check_exact=True
        )
    with database.connect(small) as connection:
        published = game.load_one(connection, 3)
    assert pictures.draw(published).removesuffix("</svg>") in graded.card(3).save(tmp_path / "card.svg").read_text()
    picture, about = graded.card(3)._repr_png_()
    assert (picture[:4], about["alt"]) == (b"\x89PNG", published.alt_text)
    assert graded.card("3").alt_text == published.alt_text
    with pytest.raises(umpire_pipeline.UmpireError, match="Game 9 is not among these pitches"):
        graded.card(9)


ONE = pitches_of(GAMES[0])


@pytest.mark.parametrize(
    "frame",
    [
        ONE.assign(game_date=pd.to_datetime(ONE["game_date"]), umpire=pd.NA).sample(frac=1, random_state=1),
        ONE.assign(game_date=pd.to_datetime(ONE["game_date"]).dt.to_period("D")),
        ONE.astype(object),
        ONE.astype({"description": "category", "stand": "category", "game_pk": "category", "on_1b": float}),
        ONE.set_index(["game_pk", "at_bat_number"]),
        pd.concat([ONE, ONE[["pitcher"]].add(1), ONE["balls"].rename(0)], axis=1),
        pd.concat([ONE, ONE]).assign(note=lambda rows: [1, "two"] * len(ONE)),
        ONE.convert_dtypes(dtype_backend="pyarrow"),
    ],
)
def test_a_frame_as_people_have_it_gives_the_same_scorecard(small, frame):
    before = frame.copy()
    found = umpire_pipeline.grade(frame, umpires=UMPIRES).scorecards
    pd.testing.assert_frame_equal(found, query(small, "from game_scorecards where game_pk = 1"))
    pd.testing.assert_frame_equal(frame, before)


def in_polars(frame):
    return pl.from_pandas(frame).with_columns(
        pl.col(pl.String).exclude("player_name", "umpire_name", "events").cast(pl.Categorical),
        tags=pl.lit(["a", "b"]),
        nothing=None,
    )


@pytest.mark.parametrize(
    "convert",
    [
        pl.from_pandas,
        in_polars,
        lambda frame: pl.concat([in_polars(frame[:2]), in_polars(frame[2:])], rechunk=False),
        pa.Table.from_pandas,
        lambda frame: pa.Table.from_pandas(frame).append_column("game_pk", pa.repeat(7, len(frame))).to_reader(100),
        duckdb.from_df,
    ],
)
def test_whatever_speaks_arrow_gives_the_same_scorecards(small, convert):
    found = umpire_pipeline.grade(convert(PITCHES), convert(CHALLENGES), convert(UMPIRES)).scorecards
    pd.testing.assert_frame_equal(found, query(small, "from game_scorecards order by all"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            [ONE.drop(columns="sz_top")],
            r"Cannot import the pitches: its columns are .+ more; it has no column named sz_top\.$",
        ),
        ([ONE[:0]], "the frame has no rows"),
        ([pd.DataFrame()], "the frame has no rows"),
        ([ONE.assign(**ONE[["plate_x", "plate_z", "sz_top", "sz_bot"]] * 12)], "feet"),
        ([ONE, CHALLENGES.assign(challenger="coach")], 'the challenges: in row 1, challenger is "coach"'),
        ([ONE.assign(balls=pd.cut(ONE["balls"], 2).astype("interval"))], "balls is of the type"),
        (["pitches.csv"], "must be a pandas or polars DataFrame or an Arrow table, not str"),
        ([pl.from_pandas(ONE).lazy()], "not LazyFrame"),
        ([pl.from_pandas(ONE).clear()], "the frame has no rows"),
        ([pl.from_pandas(ONE)["balls"]], "it is no table"),
    ],
)
def test_a_bad_frame_gets_the_importers_message(arguments, message):
    with pytest.raises(umpire_pipeline.UmpireError, match=message):
        umpire_pipeline.grade(*arguments)


def test_what_is_left_out_is_said():
    impossible = PITCHES.assign(balls=PITCHES["balls"].mask(PITCHES.index == 5, 4))
    with pytest.warns(UserWarning, match="set aside|without a grade") as said:
        graded = umpire_pipeline.grade(impossible)
    assert [str(each.message) for each in said] == [
        "pitches: 1 row set aside, because balls cannot be 4 (game 3).",
        "1 game without a grade: its challenges are not known. Give them as `challenges`.",
    ]
    assert graded.set_aside["game_pk"].tolist() == [3]
    assert graded.scorecards["no_grade_reason"].tolist()[-1] == "its challenges are not known"


def test_a_filtered_frame_is_said_to_be_partial_and_without_run_values():
    bases_empty = PITCHES[PITCHES[["on_1b", "on_2b", "on_3b"]].isna().all(axis=1)]
    with pytest.warns(UserWarning, match="3 games") as said:
        graded = umpire_pipeline.grade(bases_empty.query("strikes < 2"), CHALLENGES)
    assert [str(each.message) for each in said] == [
        "pitches: 3 games graded as partial, because swings are missing (games 1-3).",
        "3 games without run values: the file has no runners.",
    ]
    assert not graded.scorecards["in_season_totals"].any()


def test_a_card_tells_of_calls_that_were_set_aside():
    twice = pd.concat([ONE, ONE[ONE["description"] == "ball"][:2].assign(plate_x=9)])
    with pytest.warns(UserWarning, match="2 rows set aside"):
        graded = umpire_pipeline.grade(twice)
    assert "2 calls left out for faults in the file." in graded.card(1).alt_text


WITHOUT_A_NETWORK = """import socket, sys, pandas, umpire_pipeline
socket.socket.connect = None
fits = umpire_pipeline.grade(pandas.read_parquet(sys.argv[1])).scorecards.filter(regex="(values|accuracy)_fit")
print(len(fits), fits.stack().str.startswith("shipped").all(), "cmdstanpy" in sys.modules)"""


@pytest.mark.slow
def test_games_enough_for_a_fit_still_need_no_home_cmdstan_or_network(home, tmp_path):
    games = [ONE.assign(game_pk=number, game_date=f"2024-0{5 + (number == 210)}-01") for number in range(1, 211)]
    pd.concat(games).to_parquet(file := tmp_path / "pitches.parquet")
    without = environment(home, UMPIRE_CACHE=str(tmp_path / "cache"))
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_A_NETWORK, file], cwd=tmp_path, env=without, capture_output=True, text=True
    )
    assert done.stdout.split() == ["210", "True", "False"], done.stderr
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.slow
def test_a_connection_is_read_only_and_blocks_no_build(small_copy, tmp_path):
    pitches_of(play(4, "2026-06-14")).to_csv(tmp_path / "more.csv", index=False)
    with umpire_pipeline.connect(str(small_copy.root)) as early:
        with pytest.raises(duckdb.Error, match="read-only"):
            early.execute("delete from games")
        assert umpire(small_copy, "import", tmp_path / "more.csv").returncode == 0
        assert [len(each.sql("from games")) for each in (early, umpire_pipeline.connect(small_copy.database))] == [3, 4]
    with pytest.raises(umpire_pipeline.UmpireError, match="Nothing is published"):
        umpire_pipeline.connect(tmp_path / "absent")


def test_the_manuals_examples_run(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMPIRE_HOME", str(small.root))
    page = (CHECKOUT / "docs" / "notebooks.md").read_text(encoding="utf-8")
    names, shown = {"pitches": PITCHES, "challenges": CHALLENGES, "umpires": UMPIRES}, []
    for block in re.findall(r"```python\n(.+?)\n```", page, re.DOTALL):
        statements, _, last = block.rpartition("\n")
        exec(statements, names)
        shown.append(eval(last, names))
    scorecards, misses, (caption, alt_text), named, best = shown
    assert (len(scorecards), len(misses), named["umpire_name"].tolist()) == (3, 5, UMPIRES["umpire_name"].tolist())
    assert f"Accuracy: {scorecards['accuracy'][0]:.1%}" in alt_text
    assert f"{scorecards['accuracy'][0]:.1%} right" in caption
    assert (tmp_path / "card.png").stat().st_size > 50_000
    assert set(best["umpire_name"]) == set(UMPIRES["umpire_name"])
