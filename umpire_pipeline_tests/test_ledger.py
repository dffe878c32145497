"""What is stored can be listed, and taken out again as if it had never come."""

import shutil
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from umpire_pipeline.baseball import rules
from umpire_pipeline.builds import holdings
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.ingest import importing, tables
from umpire_pipeline.ingest.raw import ledger, storing
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.ingest.tables import RAW_PLAYERS
from umpire_pipeline.orchestration import runner
from umpire_pipeline.store import engine
from umpire_pipeline.store.engine import Stored
from umpire_pipeline.store.home import Home
from umpire_pipeline_tests.support import (
    KEY,
    built,
    contents,
    launch,
    materialize,
    pitches_of,
    play,
    query,
    status_of,
    store,
    umpire,
    value,
    written_at,
)

FIRST, SECOND, EARLIER = play(1, "2026-04-01"), play(2, "2026-04-02"), play(3, "2025-04-01")


def crew(*names):
    return pd.DataFrame(
        {"game_pk": [1, 2][: len(names)], "umpire_id": [len(name) for name in names], "umpire_name": names}
    )


# Each file, with the option that takes it.
FILES = {
    "both": ("paths", pitches_of(FIRST, SECOND)),
    "revised": ("paths", pitches_of(FIRST).assign(plate_x=lambda rows: rows["plate_x"] + 0.05)),
    "renumbered": ("paths", pitches_of(SECOND).assign(pitch_number=lambda rows: len(rows) - rows.index)),
    "two seasons": ("paths", pitches_of(EARLIER, SECOND)),
    "wrong year": ("paths", pitches_of(FIRST).assign(game_date="2025-04-01")),
    "crews": ("umpires", crew("Ann Able", "Bo Baker")),
    "other crew": ("umpires", crew("Cy Charles")),
    "challenges": ("challenges", pd.DataFrame(FIRST.challenges + SECOND.challenges)),
    # With another ruling, since a mere excerpt displaces nothing.
    "fewer challenges": ("challenges", pd.DataFrame(FIRST.challenges[:1]).eval("is_overturned = ~is_overturned")),
    "names": ("players", pd.DataFrame({"player_id": [FIRST.home.catcher.id], "player_name": ["Dee Dover"]})),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, (_, rows) in FILES.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
    return folder


def add(home, files, name):
    option, file = FILES[name][0], files / f"{name}.csv"
    home.create()
    return importing.import_files(home, **{"paths": [file]} if option == "paths" else {"paths": [], option: file})


def entry_of(home, source):
    [entry] = [entry for entry in ledger.entries(RawStore(home)) if source in entry.note.source]
    return entry


def follow(home, files, moves):
    """Import each file, or forget it if it is there and the move says so. Returns the imports of what is left."""
    left = []
    for name, forgets in moves:
        if name in left and forgets:
            ledger.forget(RawStore(home), [entry_of(home, f"/{name}.csv")])
            left = [other for other in left if other != name]
        else:
            add(home, files, name)
            left.append(name)
    return left


def inputs_of(home):
    """All that a build reads."""
    raw, read = RawStore(home), (tables.RAW_PITCHES, tables.RAW_UMPIRES, tables.RAW_CHALLENGES, tables.RAW_PLAYERS)
    return {(table.name, season): RawSeason(raw, season).version(table) for table in read for season in raw.seasons()}


@settings(max_examples=12)
@given(st.lists(st.tuples(st.sampled_from(list(FILES)), st.booleans()), min_size=6, max_size=12))
def test_any_sequence_leaves_the_inputs_of_a_clean_import_of_what_is_left(files, moves):
    with TemporaryDirectory() as folder:
        home, clean = Home(Path(folder, "home")), Home(Path(folder, "clean"))
        for name in follow(home, files, moves):
            add(clean, files, name)
        assert inputs_of(home) == inputs_of(clean)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_gives_the_tables_of_a_clean_import_of_what_is_left(home, other_home, files, seed):
    rng = Random(seed)
    moves = [(name, False) for name in rng.sample(list(FILES), len(FILES))]
    follow(home, files, moves)
    runner.build(home, [])
    forgotten = rng.sample(list(FILES), 4)
    ledger.forget(RawStore(home), [entry_of(home, f"/{name}.csv") for name in forgotten])
    add(home, files, forgotten[0])
    runner.build(home, [])
    for name in [*(name for name, _ in moves if name not in forgotten), forgotten[0]]:
        add(other_home, files, name)
    runner.build(other_home, [])
    assert value(home, "select count(*) from games") >= 2
    assert contents(home) == contents(other_home)


@pytest.mark.slow
def test_an_import_that_changes_only_teams_or_a_type_says_so(small_copy, tmp_path):
    moved, spring = pitches_of(play(1, "2024-06-13")), pitches_of(play(3, "2026-06-13"))
    pd.concat([moved.assign(home_team="SEA"), spring.assign(game_type="S")]).to_csv(tmp_path / "new.csv")
    said = umpire(small_copy, "import", tmp_path / "new.csv").stdout.splitlines()
    assert [line for line in said if line.startswith(("Changed", "No game"))] == [
        "Changed the teams of 1 game (1).",
        "Changed the type of 1 game (3).",
    ]


@pytest.mark.slow
def test_imports_say_what_they_did_and_forget_asks_first(small, small_copy, tmp_path):
    revised = pitches_of(play(1, "2024-06-13")).eval("plate_x = plate_x + 0.05")
    pd.concat([revised, pitches_of(play(9, "2024-06-15")).assign(home_team="TOL")]).to_csv(tmp_path / "new.csv")
    crew("Ann Able", "Bo Baker").to_csv(tmp_path / "crew.csv")
    said = umpire(small_copy, "import", tmp_path / "new.csv", "--umpires", tmp_path / "crew.csv").stdout
    for line in (
        "from 1 file (id 4)",
        f"Stored 2 umpire assignments from {tmp_path / 'crew.csv'} (id 5)",
        "Added 1 game (9).",
        "Changed the pitches of 1 game (1).",
        "Changed the umpire of 2 games (1, 2).",
        "new.csv: 1 game stored only, because it is not a game between two MLB clubs (game 9)",
        "1 umpire with more than one name (id 8 is Ann Able and Bo Baker)",
    ):
        assert line in said
    listed = [line.split() for line in umpire(small_copy, "imports").stdout.splitlines()]
    assert [[line[0], *line[3:5]] for line in listed[4:]] == [["4", "pitches", "2"], ["5", "umpires", "2"]]

    for refused in (umpire(small_copy, "forget", 4), umpire(small_copy, "forget", 4, 77, "--yes")):
        assert refused.returncode == 1
    assert "Nothing has the id 77" in refused.stderr
    assert "Removed 1 game (9)." in umpire(small_copy, "forget", "4-5", "--yes").stdout
    assert contents(small_copy) == contents(small)


def test_an_id_is_never_used_twice_and_survives_the_same_file(home, files):
    for name in ("both", "revised", "both"):
        add(home, files, name)
    ledger.forget(RawStore(home), [entry_of(home, "revised")])
    add(home, files, "crews")
    assert [entry.note.id for entry in ledger.entries(RawStore(home))] == [1, 3]


def test_a_lost_ledger_loses_names_but_no_data(home, files):
    follow(home, files, [("both", False), ("crews", False)])
    before = inputs_of(home)
    (home.raw / "ledger.json").write_text("{")
    assert inputs_of(home) == before
    assert [entry.found.holds for entry in ledger.entries(RawStore(home))] == ["pitches", "umpires"]
    add(home, files, "other crew")
    assert {row["umpire_name"] for row in RawSeason(RawStore(home), 2026).read(tables.RAW_UMPIRES).to_dicts()} == {
        "Cy Charles",
        "Bo Baker",
    }


@pytest.mark.parametrize("loss", ["forgotten", "deleted", "damaged"])
def test_a_download_that_is_lost_is_fetched_again(home, mlb, loss):
    mlb.add(FIRST, SECOND)
    assert launch(home, 2026, "group:downloads").success
    before, [file, _] = inputs_of(home), RawStore(home).pitch_files(2026)
    feeds = RawStore(home).season_file(tables.RAW_CHALLENGES, 2026)
    if loss == "forgotten":
        ledger.forget(
            RawStore(home), [each for each in ledger.entries(RawStore(home)) if {file, feeds} & set(each.found.files)]
        )
    for lost in (file, feeds):
        if loss == "deleted":
            lost.unlink()
        elif loss == "damaged":
            lost.write_bytes(lost.read_bytes()[:-40])
    if loss == "damaged":
        assert "is damaged. `umpire update 2026`" in status_of(home).problems[0]
    else:
        lacking = holdings.stored(RawStore(home), 2026)
        assert [(lacking.lacks_pitches(game), lacking.lacks_challenges(game)) for game in lacking.schedule] == [
            (True, True),
            (False, True),
        ]
        assert "are overdue (2 in all). Run `umpire update 2026`" in status_of(home).problems[-1]
    mlb.days_asked()
    assert launch(home, 2026, "group:downloads").success
    assert mlb.days_asked() == ["2026-04-01"]
    assert RawStore(home).game_pks(2026) == {1, 2}
    assert inputs_of(home)["raw_umpires", 2026] == before["raw_umpires", 2026]
    assert len(RawSeason(RawStore(home), 2026).read(tables.RAW_CHALLENGES).to_dicts()) == len(
        FIRST.challenges + SECOND.challenges
    )


def test_a_damaged_import_stops_the_build_by_name_until_it_is_imported_again(home, files):
    add(home, files, "both")
    RawStore(home).pitch_files(2026)[0].write_bytes(b"PAR1")
    assert entry_of(home, "both").is_damaged
    with pytest.raises(UmpireError, match=r"is damaged\. Import it again"):
        RawStore(home).require_sound(RawStore(home).pitch_log(2026))
    add(home, files, "both")
    assert not entry_of(home, "both").is_damaged


def test_the_later_of_a_file_and_a_feed_gives_a_games_challenges_and_forgetting_restores_the_other(home, files, mlb):
    def stored():
        return sum(
            row["game_pk"] == 1 for row in RawSeason(RawStore(home), 2026).read(tables.RAW_CHALLENGES).to_dicts()
        )

    mlb.add(FIRST)
    launch(home, 2026, "group:downloads")
    assert f"drops {len(FIRST.challenges) - 1} challenges" in " ".join(add(home, files, "fewer challenges").said)
    assert stored() == 1
    ledger.forget(RawStore(home), [entry_of(home, "fewer")])
    assert stored() == len(FIRST.challenges)
    add(home, files, "fewer challenges")
    launch(home, 2026, "group:downloads", ops={"download": {"again": True}})
    assert stored() == len(FIRST.challenges)


@pytest.fixture(scope="module")
def with_accounts():
    """Pitches whose accounts tell of challenges as Savant's do, the challenges, and which of those are told of."""
    games = [play(pk, "2026-04-01") for pk in range(1, 36)]
    challenges = pd.DataFrame([each for game in games for each in game.challenges or [{"game_pk": game.game_pk}]])
    pitches = pitches_of(*games).merge(challenges, how="left")
    is_told = pitches["challenger"].notna() & pitches["events"].notna()
    ruling = pitches["is_overturned"].map({True: "overturned", False: "confirmed"})
    account = "A B challenged (pitch result), call on the field was " + ruling + ": C D walks."
    told = challenges.reset_index().merge(pitches[is_told][KEY])["index"]
    assert len(told) > 10
    return pitches.assign(des=pitches["des"].mask(is_told, account)), challenges, list(told)


def reasons_with(home, pitches, challenges):
    store(home, pitches)
    challenges.to_csv(file := home.root.parent / "challenges.csv")
    importing.import_files(home, [], challenges=file)
    return {game["game_pk"]: game["no_grade_reason"] for game in holdings.stored_games(home, 2026)}


def test_a_source_that_lacks_many_challenges_gives_no_grade(home, with_accounts):
    pitches, challenges, told = with_accounts
    reasons = reasons_with(home, pitches, challenges.drop(told[::2]))
    assert set(reasons.values()) <= {rules.CHALLENGES_INCOMPLETE, "its challenges are not known"}


def test_a_games_only_told_challenge_cannot_be_lacking_or_ruled_otherwise(home, other_home, with_accounts):
    pitches, challenges, told = with_accounts
    game_pk = challenges["game_pk"][told[0]]
    own = pitches[pitches["game_pk"] == game_pk]
    lacking = pd.concat([challenges.drop(told[0]), pd.DataFrame({"game_pk": [game_pk]})])
    assert reasons_with(home, own, lacking) == {game_pk: rules.CHALLENGES_INCOMPLETE}
    swapped = own["des"].str.replace("overturned", "upheld").str.replace("confirmed", "overturned")
    assert reasons_with(other_home, own.assign(des=swapped), challenges) == {game_pk: rules.CHALLENGE_MISMATCH}


def test_the_odd_challenge_that_a_source_lacks_is_taken_from_its_account(home, other_home, with_accounts):
    pitches, challenges, told = with_accounts
    has_others = challenges["game_pk"].duplicated(keep=False)
    odd = next(row for row in told if challenges["challenger"][row] == "batting" and has_others[row])
    for each, rows in ((home, challenges.drop(odd)), (other_home, challenges)):
        assert set(reasons_with(each, pitches, rows).values()) == {None}
        assert materialize(each, 2026, "+key:judged_calls").success
    completed, listed = (built(each, "judged_calls", 2026) for each in (home, other_home))
    assert (completed.pop("is_from_account").sum(), listed.pop("is_from_account").sum()) == (1, 0)
    pd.testing.assert_frame_equal(completed, listed)
    assert built(home, "games", 2026)["challenges_from_accounts"].sum() == 1


def test_a_name_known_in_any_season_is_used_in_all_and_a_users_file_outranks_it(home, files):
    def names():
        return {
            row["player_id"]: row["player_name"]
            for row in RawSeason(RawStore(home), 2024).read(tables.RAW_PLAYERS).to_dicts()
        }

    store(home, pitches_of(play(1, "2024-04-01")).assign(game_pk=7).drop(columns=["player_name", "des"]))
    assert names() == {}
    add(home, files, "both")
    assert names()[FIRST.home.pitchers[0].id] == FIRST.home.pitchers[0].name
    assert names()[FIRST.home.catcher.id] == FIRST.home.catcher.name
    add(home, files, "names")
    assert names()[FIRST.home.catcher.id] == "Dee Dover"


def test_status_cards_and_the_ledger_work_in_a_read_only_home(small, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("this user may not mount a file system")
    try:
        home = Home(shutil.copytree(small.root, disk / "home", ignore=shutil.ignore_patterns("locks", "index")))
        subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
        for command in (["status", "--check"], ["card", 1], ["imports"]):
            done = umpire(home, *command)
            assert (done.returncode, done.stderr) == (0, "")
            assert done.stdout == umpire(small, *command).stdout
        assert len(query(home, "from games")) == 3
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_rows_are_stored_with_their_text_as_it_came(tmp_path):
    names = ["Peña", 'O\'Neil "Buck"', "a\\b\nc", "$rows {x}", "null", "007", "", "大谷 ⚾", None]
    rows = [{"player_id": 2**40 + place, "player_name": name} for place, name in enumerate(names)]
    storing.write_rows(RAW_PLAYERS, [row | {"undeclared": 1} for row in rows], file := tmp_path / "players.parquet")
    assert Stored(engine.parquet([file])).to_dicts() == rows


def test_forgetting_again_finishes_the_build_that_a_kill_left_undone(small_copy):
    [entry] = [each for each in ledger.entries(RawStore(small_copy)) if each.found.holds == "pitches"]
    ledger.forget(RawStore(small_copy), [entry])
    assert value(small_copy, "select count(*) from games") == 3
    done = umpire(small_copy, "forget", entry.note.id, "--yes")
    assert done.returncode == 0, done.stderr
    assert "Removed 3 games" in done.stdout
    assert value(small_copy, "select count(*) from games") == 0


def test_stored_games_without_the_homes_marker_are_real_and_the_demo_leaves_them(small, home):
    shutil.copytree(small.raw, home.raw)
    before = written_at(home.raw / "pitches")
    said = umpire(home, "status").stdout
    assert "umpire build" in said
    assert "demo" not in said
    refused = umpire(home, "demo")
    assert refused.returncode == 1
    assert "is a home for real games" in refused.stderr
    assert written_at(home.raw / "pitches") == before
    umpire(home, "build").check_returncode()
    assert contents(home) == contents(small)


def test_the_demo_deletes_no_real_games_that_were_copied_into_its_home(small, home):
    home.create(simulated=True)
    shutil.copytree(small.raw, home.raw)
    refused = umpire(home, "demo")
    assert "holds real data" in refused.stderr
    assert RawStore(home).game_pks(2024) == {1, 2}
