"""How copies of a game combine, and when a game is whole. Each case has a game of its own in one shared build."""

from itertools import count
from random import Random

import pandas as pd
import pytest

from umpire_pipeline.builds import catalog, steps
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.pitches.tables import CLEAN_PITCHES, DROPPED_VALUES, GAMES, SET_ASIDE_PITCHES
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import KEY, built, materialize, pitches_of, play, store

TEMPLATE = pitches_of(play(1, "2024-06-13"))
WALK_OFF = next(
    game
    for game in (pitches_of(play(seed, "2024-06-13")) for seed in count(2))
    if game["inning_topbot"][0] == "Bot" and game["post_bat_score"][0] > game["fld_score"][0]
)
SHORT = "it is short of regulation, and is not known to have ended there"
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
    game.loc[5, "balls"], game.loc[50, "plate_z"], game.loc[90, "description"] = 4, "high", "robo_strike"
    game.loc[120, "pitch_number"], game.loc[150, "inning_topbot"] = None, "Middle"
    return game


def as_older_export(game):
    return game.assign(post_bat_score=game["bat_score"])


def with_bad_values(game):
    game = game.astype({"release_speed": "object"})
    game.loc[5, "release_speed"], game.loc[6, "release_speed"], game.loc[7, "p_throws"] = "fast", 930, "X"
    game.loc[8, "release_speed"] = "-"
    return game


def in_gamedays_words(game):
    words = {"ball": "Ball In Dirt", "hit_into_play": "In play, out(s)", "swinging_strike": "Swinging Strike (Blocked)"}
    return game.assign(description=game["description"].replace(words))


def by_pitch_of_game(game):
    return game.assign(pitch_number=len(game) - game.index)


def walk_off(game):
    return WALK_OFF.assign(game_pk=game["game_pk"].iloc[0])


def shortened(year, innings):
    def cut(game):
        game = game.assign(game_date=f"{year}-06-13")
        return game[game["inning"] <= innings]

    return cut


CASES = {
    "renumbered": [whole, by_pitch_of_game],
    "plate appearances from zero": [whole, lambda game: game.assign(at_bat_number=game["at_bat_number"] - 1)[:-20]],
    "keys that never meet": [whole, lambda game: moved(game).assign(at_bat_number=game["at_bat_number"] + 100)],
    "another game": [whole, walk_off],
    "one count revised": [
        whole,
        lambda game: game.assign(balls=game["balls"].mask(game.index == 5, (game["balls"][5] + 1) % 4)),
    ],
    "two locations": [lambda game: pd.concat([game, moved(game)])],
    "one pitch with two locations": [lambda game: pd.concat([game, moved(game[9:10])])],
    "two locations without keys": [lambda game: keyless(pd.concat([game, moved(game)]))],
    "two numberings in one file": [lambda game: pd.concat([game, by_pitch_of_game(game)])],
    "bad values": [with_bad_values],
    "a bad runner": [lambda game: game.assign(on_2b=game["on_2b"].astype(object).mask(game.index == 5, "who"))],
    "Gameday": [in_gamedays_words],
    "zone from the ground": [lambda game: game.assign(sz_bot=0)],
    "zone from the ground after": [whole, lambda game: game.assign(sz_bot=0)],
    "walk-off": [walk_off],
    "older walk-off": [lambda game: as_older_export(walk_off(game))],
    "older rows after": [walk_off, lambda game: as_older_export(walk_off(game))[:8]],
    "older export after": [walk_off, lambda game: as_older_export(walk_off(game))],
    "older export cut": [
        lambda game: as_older_export(walk_off(game)).query("inning < 9 or inning_topbot == 'Top' and outs_when_up == 0")
    ],
    "five innings": [shortened(2024, 5)],
    "seven innings": [shortened(2024, 7)],
    "five innings after": [keyless, shortened(2024, 5)],
    "Triple-A": [lambda game: game.assign(home_team="COL", away_team="TOL")],
    "World Baseball Classic": [
        lambda game: game.assign(home_team="COL", away_team="CHN", game_type="F", game_date="2024-03-10")
    ],
    "one team": [lambda game: game.assign(away_team=None)],
    "other codes": [lambda game: game.assign(home_team="CHW", away_team="Washington Nationals")],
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
    "before two strikes": [lambda game: game[game["strikes"] < 2]],
    "every other batter": [lambda game: game[game["at_bat_number"] % 2 == 0]],
    "every other batter without keys": [lambda game: keyless(game[game["at_bat_number"] % 2 == 0])],
    "no batters or keys": [lambda game: keyless(game).drop(columns="batter")],
    "rounded twice": [lambda game: pd.concat([game.assign(plate_x=game["plate_x"] + 0.004), game])],
    "one call with two locations": [lambda game: pd.concat([game, moved(game[game["description"] == "ball"][:1])])],
    "runners as flags": [lambda game: game.assign(**game[["on_1b", "on_2b", "on_3b"]].notna())],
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
    assert materialize(home, 2024, "+key:judged_calls or key:set_aside_pitches").success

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
                "rounded twice",
                "runners as flags",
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
        "the description robo_strike is not known",
        "the pitch key is missing",
        'inning_topbot is "Middle", not Top or Bot',
    }
    assert len(merged("clean_pitches", "bad rows")) == len(TEMPLATE) - 5


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("whole", None),
        ("gaps in keys", None),
        ("bad rows", "pitches are missing within plate appearances"),
        ("half of the keys", None),
        ("one pitcher", "half-innings are missing"),
        ("calls only", "swings are missing"),
        ("no calls", "the stored pitches hold no calls"),
        ("fastballs only", "pitches are missing within plate appearances"),
        ("before two strikes", "pitches are missing within plate appearances"),
        ("every other batter", "plate appearances are missing"),
        ("every other batter without keys", "plate appearances are missing"),
        ("no batters or keys", None),
        ("four innings", "fewer than five innings are stored"),
        ("an inning missing", "half-innings are missing"),
        ("ends early", "the end of the game is missing"),
        ("older export cut", "the end of the game is missing"),
        ("five innings", SHORT),
        ("seven innings", SHORT),
        ("five innings after", None),
        ("walk-off", None),
        ("older walk-off", None),
    ],
)
def test_a_partial_game_is_marked_with_the_reason(merged, case, reason):
    game = merged("games", case).iloc[0]
    assert game["is_complete"] == game["in_season_totals"] == (reason is None)
    assert pd.isna(game["incomplete_reason"]) if reason is None else game["incomplete_reason"] == reason


def test_an_impossible_row_displaces_no_sound_one(merged):
    pd.testing.assert_frame_equal(merged("clean_pitches", "bad rows after"), merged("clean_pitches", "whole"))
    assert len(merged("set_aside_pitches", "bad rows after")) == 5


@pytest.mark.parametrize("case", ["renumbered", "plate appearances from zero", "keys that never meet", "another game"])
def test_a_copy_whose_keys_name_other_pitches_is_set_aside(merged, case):
    pd.testing.assert_frame_equal(merged("clean_pitches", case), merged("clean_pitches", "whole"))
    assert "its pitch keys disagree with an earlier copy of the game" in set(
        merged("set_aside_pitches", case)["set_aside_reason"]
    )


def test_a_revised_count_is_no_disagreement(merged):
    assert merged("set_aside_pitches", "one count revised").empty
    assert (
        merged("clean_pitches", "one count revised")["balls"] != merged("clean_pitches", "whole")["balls"]
    ).sum() == 1


@pytest.mark.parametrize(
    ("case", "kept", "reason"),
    [
        ("two locations", 0, "one file gives this pitch twice"),
        ("one pitch with two locations", len(TEMPLATE) - 1, "one file gives this pitch twice"),
        ("two locations without keys", 0, "one file holds this game twice"),
        ("two numberings in one file", 0, "one file holds this game twice"),
    ],
)
def test_a_file_that_contradicts_itself_is_not_graded_on_its_last_row(merged, case, kept, reason):
    assert len(merged("clean_pitches", case)) == kept
    assert merged("set_aside_pitches", case)["set_aside_reason"].str.startswith(reason).tolist()[:1] == [True]


@pytest.mark.parametrize(
    ("case", "lost"),
    [("one call with two locations", 1), ("bad rows after", 0), ("corrected", 0), ("keys that never meet", 0)],
)
def test_a_game_counts_the_calls_that_it_lost_to_rows_set_aside(merged, case, lost):
    assert len(merged("judged_calls", "whole")) - len(merged("judged_calls", case)) == lost
    assert merged("games", case)["set_aside_calls"].tolist() == [lost]


def test_a_bad_optional_value_costs_only_itself(merged):
    pitches, clean = merged("clean_pitches", "bad values"), merged("clean_pitches", "whole")
    assert (pitches.isna().sum() - clean.isna().sum()).loc[lambda more: more > 0].to_dict() == {
        "p_throws": 1,
        "release_speed": 3,
    }
    assert set(merged("dropped_values", "bad values")["dropped_reason"]) == {
        'release_speed is "fast", not a number',
        "release_speed cannot be 930.0",
        "p_throws cannot be X",
    }
    assert len(merged("clean_pitches", "a bad runner")) == len(TEMPLATE)
    assert not merged("games", "a bad runner")["has_runners"][0]


def test_gamedays_words_give_the_same_verdicts(merged):
    pd.testing.assert_frame_equal(merged("judged_calls", "Gameday"), merged("judged_calls", "whole"))


def test_an_impossible_zone_grades_nothing_and_replaces_nothing(merged):
    assert set(merged("judged_calls", "zone from the ground")["ungraded_reason"]) == {"untracked"}
    assert merged("dropped_values", "zone from the ground")["pitches"].tolist() == [len(TEMPLATE)]
    pd.testing.assert_frame_equal(merged("judged_calls", "zone from the ground after"), merged("judged_calls", "whole"))


def test_an_older_exports_scores_are_unknown_and_erase_none(merged):
    score = ["is_complete", "home_final_score", "away_final_score"]
    for case in ("older rows after", "older export after"):
        assert merged("games", case)[score].iloc[0].tolist() == [
            True,
            WALK_OFF["post_bat_score"][0],
            WALK_OFF["fld_score"][0],
        ]
    for case in ("older walk-off", "five innings"):
        assert merged("games", case)[score[1:]].isna().all(axis=None)


def test_a_doubleheader_of_2021_has_seven_innings(home):
    leads = (pitches_of(play(seed, "2021-06-13")) for seed in count(1))
    seven = next(
        game for game in map(shortened(2021, 7), leads) if game["bat_score"].iloc[0] < game["fld_score"].iloc[0]
    )
    store(home, seven.assign(game_pk=1), seven.assign(game_pk=2), seven.assign(game_pk=3, game_date="2021-06-14"))
    assert materialize(home, 2021, "+key:games").success
    assert built(home, "games", 2021)["is_complete"].tolist() == [True, True, False]


def test_a_game_belongs_to_the_season_that_had_it_first(home):
    store(home, TEMPLATE, TEMPLATE.assign(game_date="2023-06-13"))
    for year in (2023, 2024):
        assert materialize(home, year, "+key:games or key:set_aside_pitches").success
    assert [len(built(home, "games", year)) for year in (2023, 2024)] == [0, 1]
    assert set(built(home, "set_aside_pitches", 2023)["set_aside_reason"]) == {"game_pk is that of a game of 2024"}


@pytest.mark.parametrize("case", ["Triple-A", "World Baseball Classic", "one team"])
def test_a_game_needs_two_clubs(merged, case):
    game = merged("games", case).iloc[0]
    assert game[["has_scorecard", "in_season_totals"]].tolist() == [False, False]
    assert game["no_grade_reason"] == "it is not a game between two MLB clubs"
    assert merged("judged_calls", case).empty


def test_spring_games_are_stored_but_not_judged(merged):
    assert merged("games", "spring")["no_grade_reason"][0].startswith("spring")
    assert merged("judged_calls", "spring").empty


def test_team_codes_are_those_of_the_season(merged):
    assert merged("games", "old team code")[["home_team", "away_team"]].to_numpy().tolist() == [["OAK", "AZ"]]
    assert merged("games", "other codes")[["home_team", "away_team"]].to_numpy().tolist() == [["CWS", "WSH"]]


def test_importing_a_file_again_stores_it_once_and_makes_it_the_latest(home):
    for frame in (TEMPLATE, moved(TEMPLATE), TEMPLATE.copy()):
        store(home, frame.assign(launch_speed=99.5))
    files = RawStore(home).pitch_files(2024)
    assert len(files) == 2
    with files[-1].open("rb") as file:
        latest = pd.read_parquet(file)
    assert latest["plate_x"].tolist() == TEMPLATE["plate_x"].tolist()
    assert set(latest["launch_speed"]) == {"99.5"}


def cleaned(home, folder):
    """The tables of the games, brought up to date in that folder."""
    freshness = Freshness(home, home.root / folder)
    for step in steps.needed_for({GAMES, SET_ASIDE_PITCHES}, catalog.steps_of("pitches")):
        steps.run(step, freshness, 2024, {})
    made = (CLEAN_PITCHES, SET_ASIDE_PITCHES, DROPPED_VALUES, GAMES)
    return {table.name: freshness.read(table, 2024).to_dicts() for table in made}


@pytest.mark.parametrize("seed", range(2))
def test_cleaning_only_the_changed_months_equals_cleaning_all(home, seed):
    rng = Random(seed)
    edits = (whole, keyless, one_pitcher, moved, with_bad_rows, as_older_export, with_bad_values, by_pitch_of_game)
    for turn, edit in enumerate(rng.sample(edits, 6)):
        # A later copy may give a game another month.
        games = [
            edit(TEMPLATE.assign(game_pk=pk, game_date=f"2024-0{rng.choice('456')}-13"))
            for pk in rng.sample(range(1, 6), 2)
        ]
        store(home, pd.concat([*games, TEMPLATE[turn : turn + 1].assign(game_pk=None)]))
        if turn in (3, 5):
            ledger.forget(raw := RawStore(home), [rng.choice(ledger.entries(raw))])
        assert cleaned(home, "kept") == cleaned(home, f"anew-{turn}")


def test_an_older_export_is_known_by_its_games_of_other_months(home):
    quiet = TEMPLATE.query("inning == 1").assign(bat_score=0, fld_score=0, post_bat_score=0, events=None)
    store(home, pd.concat([as_older_export(TEMPLATE), quiet.assign(game_pk=2, game_date="2024-09-01")]))
    assert {row["post_bat_score"] for row in cleaned(home, "kept")["clean_pitches"]} == {None}
