"""Games are held against baseball itself: a damaged one gives the clean result or is marked, and displaces nothing."""

import numpy as np
import pandas as pd
import pytest

from umpire_pipeline.ingest import importing
from umpire_pipeline_tests import damage
from umpire_pipeline_tests.support import computed, new_folder, pitches_of, play, store, table_of

CALL = ["balls", "strikes", "bases", "is_called_strike", "is_incorrect", "ungraded_reason"]
SITUATION = [
    "outs",
    "at_bat_number",
    "pitch_number",
    "balls",
    "strikes",
    "bases",
    "description",
    *damage.LOCATION,
    *damage.ZONE,
]


def damaged_days(games, rng, has_flights):
    """For each way of damage, a file of its own: the games under new ids, so damaged."""
    ways = damage.MARKED + [*damage.MENDED, damage.locations_filled_from_the_row_before] * has_flights
    if pd.Timestamp(games["game_date"].iloc[0]).year < 2026:
        ways.append(damage.provisional_zones)
    files = {}
    for number, way in enumerate(ways, start=1):
        # Beside clean games, or the importer would refuse a file that is all in other units.
        spoiled = games[games["game_pk"] == games["game_pk"].min()] if way is damage.in_other_units else games
        rows = pd.concat([way(spoiled, rng), games.drop(spoiled.index)])
        rows = rows if has_flights else rows.drop(columns=damage.FLIGHT)
        files[way] = rows.assign(game_pk=rows["game_pk"] + number * 10**6)
    return files


def assert_clean_or_marked(home, games, rng, has_flights):
    files = damaged_days(games, rng, has_flights)
    store(home, games, *files.values())
    with computed(home, "games", "clean_pitches", "set_aside_pitches") as connection:
        described = connection.sql("from games").df().set_index("game_pk")
        pitches = dict(list(connection.sql("from clean_pitches order by game_pk, pitch_index").df().groupby("game_pk")))
        refused = set(connection.sql("from set_aside_pitches").df()["game_pk"])
    reasons = ["incomplete_reason", "untracked_reason", "no_runners_reason"]
    is_marked = described[reasons].notna().any(axis=1) | described["has_provisional_zones"]
    assert not is_marked[games["game_pk"].unique()].any()
    for way, rows in files.items():
        for game_pk in rows["game_pk"].unique():
            if way not in damage.MENDED and is_marked.get(game_pk, game_pk in refused):
                continue
            found, clean = (pitches[pk][SITUATION].reset_index(drop=True) for pk in (game_pk, game_pk % 10**6))
            pd.testing.assert_frame_equal(found, clean, atol=1e-6, obj=f"{way.__name__} of {game_pk}")
            assert pd.notna(described["mended_reason"][game_pk]) == (way in damage.MENDED)


@pytest.mark.parametrize(("seed", "year", "has_flights"), [(0, 2024, True), (1, 2026, True), (2, 2019, False)])
def test_a_damaged_simulated_game_gives_the_clean_result_or_is_marked(home, seed, year, has_flights):
    rng = np.random.default_rng(seed)
    games = pitches_of(*(play(int(pk), f"{year}-06-13") for pk in rng.choice(10**5, 4, replace=False)))
    assert_clean_or_marked(home, damage.with_flights(games, rng), rng, has_flights)


@pytest.mark.slow
@pytest.mark.parametrize("has_flights", [True, False])
@pytest.mark.parametrize(
    ("file", "day"), [("2024-04", "2024-04-17"), ("2024-05", "2024-05-11"), ("2026", "2026-06-06")]
)
def test_a_damaged_real_day_gives_the_clean_result_or_is_marked(home, reference, file, day, has_flights):
    games = pd.read_parquet(reference / "pitches" / f"{file}.parquet")
    games = games[games["game_date"].astype(str).str[:10] == day].iloc[:, :82].reset_index(drop=True)
    assert_clean_or_marked(home, games, np.random.default_rng(int(day[-2:])), has_flights)


GAME = damage.with_flights(pitches_of(play(1, "2024-06-13")), np.random.default_rng(0))


@pytest.mark.parametrize("is_first", [True, False])
def test_a_damaged_copy_displaces_no_clean_one_in_either_order(home, is_first):
    rng = np.random.default_rng(0)
    ways = [damage.provisional_zones, damage.locations_filled_with_the_mean, damage.runners_filled_with_the_median]
    ways += [
        damage.rounded,
        damage.one_zone_for_all,
        damage.one_top_for_all,
        damage.balls_and_strikes_swapped,
        *damage.MENDED,
    ]
    ways += [
        lambda game, _: damage.provisional_zones(game, None).round({"plate_x": 1, "plate_z": 1}),
        lambda game, _: damage.provisional_zones(game, None).query("pitch_number == 1 and at_bat_number < 9"),
        lambda game, _: game.query("inning > 7").assign(at_bat_number=game["at_bat_number"] - 40),
    ]
    clean = [GAME.assign(game_pk=number) for number in range(len(ways) + 1)]
    spoiled = [way(game, rng) for way, game in zip(ways, clean[1:], strict=True)]
    store(home, *(spoiled + clean if is_first else clean + spoiled))
    with computed(home, "games", "judged_calls") as connection:
        calls = [
            rows[CALL].reset_index(drop=True) for _, rows in connection.sql("from judged_calls").df().groupby("game_pk")
        ]
        marks = "select count_if(has_provisional_zones) + count(untracked_reason) + count(no_runners_reason) from games"
        assert connection.sql(marks).fetchall() == [(0,)]
    assert len(calls) == len(clean)
    for each in calls[1:]:
        pd.testing.assert_frame_equal(each, calls[0])


def test_a_measured_copy_without_keys_comes_before_a_provisional_one_with_them(home):
    store(home, GAME.drop(columns=["at_bat_number", "pitch_number"]), damage.provisional_zones(GAME, None))
    assert table_of(home, "games")[["has_pitch_keys", "has_provisional_zones"]].to_numpy().tolist() == [[False, False]]


def test_a_file_folded_by_handedness_is_unfolded_and_runners_carried_forward_are_unknown(home):
    folded = damage.folded_by_hand(GAME, None).assign(game_pk=2)
    store(home, GAME, folded, damage.runners_carried_through_the_inning(GAME, None).assign(game_pk=3))
    clean, unfolded, carried = (rows for _, rows in table_of(home, "clean_pitches").groupby("game_pk"))
    assert unfolded["plate_x"].tolist() == pytest.approx(clean["plate_x"].tolist(), abs=0.021)
    assert carried["bases"].isna().all()


def test_exports_of_chosen_pitches_raise_no_alarm(home):
    day = damage.with_flights(pitches_of(*(play(pk, "2024-06-13") for pk in (1, 2, 3))), np.random.default_rng(1))
    choices = ["on_1b.notna()", "strikes == 2", "balls > 0", "plate_z > 2.9", "abs(plate_x) < 0.5", "events.notna()"]
    choices += ["inning_topbot == 'Top'", "description == 'ball'", "balls + strikes == 1"]
    store(
        home, *(day.query(choice).assign(game_pk=day["game_pk"] + 10 * number) for number, choice in enumerate(choices))
    )
    games = table_of(home, "games")
    assert len(games) == 3 * len(choices)
    assert games[["mended_reason", "untracked_reason", "no_runners_reason"]].isna().all(axis=None)
    assert not games["has_provisional_zones"].any()


def test_a_few_gaps_in_every_game_show_a_filtered_file_but_not_in_one_game(home):
    day = pitches_of(*(play(pk, "2019-06-13") for pk in range(1, 9)))
    thinned = day.drop(day.query("description == 'ball' and pitch_number == 1").groupby("game_pk").head(2).index)
    store(home, thinned, thinned.query("game_pk == 1").assign(game_pk=9))
    assert table_of(home, "games")["incomplete_reason"].fillna("").tolist() == [
        *["pitches are missing throughout its file"] * 8,
        "",
    ]


@pytest.mark.parametrize(
    ("other", "column", "expected"),
    [
        (GAME.assign(game_date="2023-06-13"), "season", [2024]),
        (GAME.assign(pitch_number=len(GAME) - GAME.index, home_team="SEA"), "home_team", [GAME["home_team"][0]]),
    ],
    ids=["another season", "other keys"],
)
def test_importing_the_same_content_again_makes_no_other_copy_win(home, other, column, expected):
    for frame in (GAME, other, GAME, GAME):
        store(home, frame)
    assert table_of(home, "games")[column].tolist() == expected


def import_with(home, pitches, **side_files):
    store(home, pitches)
    files = {name: new_folder(home) / "side.csv" for name in side_files}
    for name, frame in side_files.items():
        frame.to_csv(files[name], index=False)
    importing.import_files(home, [], **files)


ABS_GAMES = [play(pk, "2026-06-13") for pk in range(1, 9)]
ABS_PITCHES = pitches_of(*ABS_GAMES)
CHALLENGED = pd.DataFrame([each for game in ABS_GAMES for each in game.challenges]).merge(ABS_PITCHES)
LISTED = ["game_pk", "at_bat_number", "pitch_number", "challenger", "is_overturned"]


@pytest.mark.parametrize(
    "choice", ["events.notna()", "is_overturned", "(challenger == 'batting') == (inning_topbot == 'Top')"]
)
def test_a_file_of_one_kind_of_challenge_gives_no_grade(home, choice):
    import_with(home, ABS_PITCHES, challenges=CHALLENGED.query(choice)[LISTED])
    assert table_of(home, "games")["no_grade_reason"].str.contains("only one kind|not known").tolist() == [True] * 8


def test_a_file_with_only_some_of_a_games_challenges_displaces_none(home):
    import_with(home, ABS_PITCHES, challenges=CHALLENGED[LISTED])
    import_with(home, ABS_PITCHES, challenges=CHALLENGED[LISTED][:2])
    assert table_of(home, "judged_calls")["challenger"].count() == len(CHALLENGED)


def test_savants_rows_of_challenged_pitches_give_the_rulings_and_the_players(home):
    roles = np.select(
        [CHALLENGED["challenger_id"] == CHALLENGED[role] for role in ("batter", "pitcher")],
        ["Batter", "Pitcher"],
        "Catcher",
    )
    import_with(home, ABS_PITCHES, challenges=CHALLENGED[ABS_PITCHES.columns].assign(challenger=roles))
    found = table_of(home, "judged_calls").dropna(subset="challenger")
    assert (
        found[[*LISTED, "challenger_id"]].to_numpy().tolist()
        == CHALLENGED[[*LISTED, "challenger_id"]].to_numpy().tolist()
    )


@pytest.mark.parametrize("has_row", [True, False])
@pytest.mark.parametrize(
    ("second", "listed", "expected"),
    [("foul", 2, 3), ("foul", 3, 3), ("called_strike", 3, 3), ("called_strike", 2, None)],
)
def test_a_challenge_after_a_pitch_clock_call_finds_its_pitch_or_names_the_doubt(
    home, has_row, second, listed, expected
):
    turn = ABS_PITCHES.query("game_pk == 1 and at_bat_number == 1")[:1]
    turn = pd.concat([turn] * 4).assign(
        pitch_number=[1, 2, 3, 4],
        balls=[0, 1, 1, 1],
        strikes=[0, 0, 1, 2],
        description=["automatic_ball", second, "called_strike", "swinging_strike"],
        events=[None, None, None, "strikeout"],
    )
    game = pd.concat([turn if has_row else turn[1:], ABS_PITCHES.query("game_pk == 1 and at_bat_number > 1")])
    import_with(home, game, challenges=pd.DataFrame([[1, 1, listed, "catcher", True]], columns=LISTED))
    if expected:
        assert table_of(home, "judged_calls").dropna(subset="challenger")["pitch_number"].tolist() == [expected]
    else:
        assert "fits two pitches" in table_of(home, "games")["no_grade_reason"][0]


def test_an_umpire_by_name_alone_gets_his_id_where_one_is_known(home):
    named = pd.DataFrame(
        {"game_pk": [1, 2, 3, 4, 5], "umpire_name": ["Marquez, Alfonso", "Ann Other", "ANN OTHER", "Bo Third", "TBD"]}
    )
    import_with(
        home,
        ABS_PITCHES,
        umpires=pd.DataFrame({"game_pk": [99], "umpire_id": [427315], "umpire_name": ["Alfonso Márquez"]}),
    )
    import_with(home, ABS_PITCHES, umpires=named)
    games = table_of(home, "games").dropna(subset="umpire_id")
    assert games["umpire_name"][0] == "Alfonso Marquez"
    known, other, again, third = games["umpire_id"]
    assert known == 427315
    assert 9 * 10**8 <= other == again != third
