"""How copies of a game combine, and when a game is whole. Each case has a game of its own in one shared build."""

import pandas as pd
import pytest

from umpire_pipeline.ingest.raw import RawStore
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import KEY, built, materialize, pitches_of, play, store

TEMPLATE = pitches_of(play(1, "2024-06-13"))
CALLS = ["ball", "called_strike"]


def whole(game):
    return game


def keyless(game):
    return game.drop(
        columns=[
            "at_bat_number",
            "pitch_number",
            "on_1b",
            "on_2b",
            "on_3b",
            "bat_score",
            "fld_score",
            "post_bat_score",
            "events",
            "game_type",
        ]
    )


def one_pitcher(game):
    return game[game["pitcher"] == game["pitcher"].iloc[-1]]


def moved(game):
    return game.assign(plate_x=(game["plate_x"] + 0.01).round(2))


def with_bad_rows(game):
    game = game.astype({"plate_z": "object", "inning_topbot": "object"})
    game.loc[5, "balls"], game.loc[50, "plate_z"], game.loc[90, "outs_when_up"] = 4, "high", -1
    game.loc[120, "pitch_number"], game.loc[150, "inning_topbot"] = None, "Middle"
    return game


CASES = {
    "whole": [whole],
    "twice": [whole, whole],
    "repeated rows": [lambda game: pd.concat([game, game[:40]])],
    "two halves": [lambda game: game[::2], lambda game: game[1::2]],
    "one pitcher after": [whole, lambda game: moved(one_pitcher(game))],
    "trimmed after": [whole, lambda game: game.drop(columns=["on_1b", "on_2b", "on_3b", "events", "post_bat_score"])],
    "untracked after": [whole, lambda game: game.assign(plate_x=None, plate_z=None)],
    "blank runners after": [
        whole,
        lambda game: one_pitcher(game).assign(on_1b=None, on_2b=None, on_3b=None, events=None),
    ],
    "bad rows after": [whole, with_bad_rows],
    "half of the keys": [lambda game: game.drop(columns="at_bat_number")],
    "corrected": [lambda game: game.assign(balls=game["balls"].mask(game.index == 5, 4)), whole],
    "gaps in keys": [
        lambda game: game.assign(at_bat_number=3 * game["at_bat_number"], pitch_number=2 * game["pitch_number"])
    ],
    "keyless": [keyless],
    "keyless shuffled": [lambda game: keyless(game).sample(frac=1, random_state=1)],
    "keyless replaced": [keyless, lambda game: moved(keyless(game))],
    "keyless then keyed": [keyless, whole],
    "keyed then keyless": [whole, lambda game: moved(keyless(game))],
    "keyless then one pitcher": [keyless, one_pitcher],
    "keyless then keyless one pitcher": [keyless, lambda game: keyless(one_pitcher(game))],
    "empty runner columns": [lambda game: game.assign(on_1b=None, on_2b=None, on_3b=None)],
    "bad rows": [with_bad_rows],
    "one pitcher": [one_pitcher],
    "calls only": [lambda game: game[game["description"].isin(CALLS)]],
    "no calls": [lambda game: game[~game["description"].isin(CALLS)]],
    "fastballs only": [lambda game: game[game["pitch_type"].isin(["FF", "SI", "CH"])]],
    "four innings": [lambda game: game[game["inning"] <= 4]],
    "an inning missing": [lambda game: game[game["inning"] != 3]],
    "ends early": [
        lambda game: game[
            (game["inning"] < 9)
            | (game["outs_when_up"] == 0) & (game["inning_topbot"] == "Top") & (game["inning"] == 9)
        ]
    ],
    "spring": [lambda game: game.assign(game_type="S")],
    "old team code": [lambda game: game.assign(home_team="ATH", away_team="ARI")],
}
GAME_PK = {case: 700_000 + number for number, case in enumerate(CASES)}


@pytest.fixture(scope="module")
def merged(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("merged") / "home")
    for turn in (0, 1):
        store(
            home,
            *(
                copies[turn](TEMPLATE.assign(game_pk=GAME_PK[case]))
                for case, copies in CASES.items()
                if turn < len(copies)
            ),
        )
    assert materialize(home, 2024, "+key:judged_calls").success

    def rows(table, case):
        found = built(home, table, 2024)
        return found[found["game_pk"] == GAME_PK[case]].drop(columns="game_pk").reset_index(drop=True)

    return rows


@pytest.mark.parametrize(
    ("case", "same_as"),
    [
        *(
            (case, "whole")
            for case in (
                "twice",
                "repeated rows",
                "two halves",
                "trimmed after",
                "blank runners after",
                "untracked after",
                "corrected",
                "keyless then keyed",
                "keyed then keyless",
            )
        ),
        *(
            (case, "keyless")
            for case in ("keyless shuffled", "keyless then one pitcher", "keyless then keyless one pitcher")
        ),
    ],
)
def test_copies_merge_into_one_game(merged, case, same_as):
    assert len(merged("clean_pitches", case)) == len(TEMPLATE)
    for table in ("clean_pitches", "games", "set_aside_pitches"):
        pd.testing.assert_frame_equal(merged(table, case), merged(table, same_as))


def test_the_later_copy_wins_and_the_rest_of_the_game_stays(merged):
    expected = pd.concat([moved(one_pitcher(TEMPLATE)), TEMPLATE]).drop_duplicates(KEY).sort_values(KEY)
    assert merged("clean_pitches", "one pitcher after")["plate_x"].tolist() == expected["plate_x"].tolist()


def test_a_game_without_keys_is_replaced_whole(merged):
    assert sorted(merged("clean_pitches", "keyless replaced")["plate_x"]) == sorted(moved(TEMPLATE)["plate_x"])


@pytest.mark.parametrize("case", ["keyless", "empty runner columns"])
def test_unknown_runners_are_null_and_never_empty_bases(merged, case):
    assert merged("games", case)[["is_complete", "has_runners"]].to_numpy().tolist() == [[True, False]]
    assert merged("judged_calls", case)["bases"].isna().all()
    assert (
        merged("judged_calls", case)["is_incorrect"].sum() == merged("judged_calls", "whole")["is_incorrect"].sum() > 0
    )


def test_outcomes_follow_from_the_count_where_there_are_no_events(merged):
    found = merged("clean_pitches", "keyless")["outcome"].value_counts()
    assert found[["walk", "strikeout"]].tolist() == TEMPLATE["events"].value_counts()[["walk", "strikeout"]].tolist()
    assert found.sum() == TEMPLATE["events"].count()


def test_impossible_rows_are_set_aside_with_their_reasons(merged):
    assert set(merged("set_aside_pitches", "bad rows")["set_aside_reason"]) == {
        "balls cannot be 4",
        'plate_z is "high", not a number',
        "outs cannot be -1",
        "the pitch key is missing",
        'inning_topbot is "Middle", not Top or Bot',
    }
    assert len(merged("clean_pitches", "bad rows")) == len(TEMPLATE) - 5


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("whole", None),
        ("gaps in keys", None),
        ("bad rows", None),
        ("half of the keys", None),
        ("one pitcher", "half-innings are missing"),
        ("calls only", "swings are missing"),
        ("no calls", "the stored pitches hold no calls"),
        ("fastballs only", "pitches are missing within plate appearances"),
        ("four innings", "fewer than five innings are stored"),
        ("an inning missing", "half-innings are missing"),
        ("ends early", "the end of the game is missing"),
    ],
)
def test_a_partial_game_is_marked_with_the_reason(merged, case, reason):
    game = merged("games", case).iloc[0]
    assert game["is_complete"] == game["in_season_totals"] == (reason is None)
    assert pd.isna(game["incomplete_reason"]) if reason is None else game["incomplete_reason"] == reason


def test_an_impossible_row_displaces_no_sound_one(merged):
    pd.testing.assert_frame_equal(merged("clean_pitches", "bad rows after"), merged("clean_pitches", "whole"))
    assert len(merged("set_aside_pitches", "bad rows after")) == 5


def test_spring_games_are_stored_but_not_judged(merged):
    assert merged("games", "spring")["no_grade_reason"][0].startswith("spring")
    assert merged("judged_calls", "spring").empty


def test_team_codes_are_those_of_the_season(merged):
    assert merged("games", "old team code")[["home_team", "away_team"]].to_numpy().tolist() == [["OAK", "AZ"]]


def test_importing_a_file_again_stores_it_once_and_makes_it_the_latest(home):
    for frame in (TEMPLATE, moved(TEMPLATE), TEMPLATE.copy()):
        store(home, frame.assign(launch_speed=99.5))
    files = RawStore(home).pitch_files(2024)
    assert len(files) == 2
    with files[-1].open("rb") as file:
        latest = pd.read_parquet(file)
    assert latest["plate_x"].tolist() == TEMPLATE["plate_x"].tolist()
    assert set(latest["launch_speed"]) == {"99.5"}
