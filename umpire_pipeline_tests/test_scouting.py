"""The scouting report, and finding its umpire by name."""

import re
from xml.etree import ElementTree

import pytest

from umpire_pipeline.builds import database
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import names
from umpire_pipeline.report.answers import scouting
from umpire_pipeline_tests.support import query, umpire

NAMES = [
    (1, "D.J. Reyburn"),
    (2, "Alfonso Márquez"),
    (2, "Alfonso Marquez"),
    (3, "Brian O'Nora"),
    (4, "Tom Hallion"),
    (5, "Tom Hall"),
    (6, "Will Little"),
    (7, "Will Little"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DJ Reyburn", 1),
        ("d j reyburn", 1),
        ("Reyburn, D.J.", 1),
        ("MARQUEZ", 2),
        ("o\u2019nora", 3),
        ("Tom Hall", 5),
        ("hall", 5),
        ("t halli", 4),
        ("7", 7),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, meant):
    assert names.find(typed, NAMES, "umpire") == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("tom", r"Tom Hall \(5\), Tom Hallion \(4\)"),
        ("Will Little", r"Will Little \(6\), Will Little \(7\)"),
        ("Rayburn", "No umpire .* nearest are .*Reyburn"),
        ("'; --", "No umpire"),
    ],
)
def test_a_name_that_is_ambiguous_or_unknown_lists_the_choices(typed, said):
    with pytest.raises(UmpireError, match=said):
        names.find(typed, NAMES, "umpire")


def test_a_report_claims_only_what_its_intervals_support(demo):
    with database.connect(demo) as connection:
        reports = {each.umpire: each for each in scouting.load(connection, [2025, 2026]).values()}
    said = {
        name: " ".join([*report.zone, *report.accuracy, *report.consequences, *report.where_to_challenge])
        for name, report in reports.items()
    }
    assert re.search(
        "Expect a big zone.* get an extra .*more strikeouts.*handed batters should doubt", said["Wade Broadplate"]
    )
    assert not re.search(" lose |Catchers", said["Wade Broadplate"])
    assert re.search(
        "Expect a small zone.* lose .*more walks.*Catchers should doubt .* The model puts", said["Nell Narrows"]
    )
    assert "batters should" not in said["Nell Narrows"]
    assert "points above a typical umpire's" in said["Hawk Truesight"]
    assert not re.search("a (big|small) zone", said["Finn Fillin"])
    for name, report in reports.items():
        assert "clearly" not in said[name]
        assert ("get an extra" in said[name]) == any(
            edge["shift_in_low"] > 0 and edge["shift_in"] >= 0.15 for edge in report.edges
        )
        assert (" lose " in said[name]) == any(
            edge["shift_in_high"] < 0 and edge["shift_in"] <= -0.15 for edge in report.edges
        )


def test_the_command_prints_and_draws_the_databases_numbers(demo, tmp_path):
    latest = query(demo, "from umpire_seasons where season = 2026 and umpire_name = 'Wade Broadplate'").iloc[0]
    top = query(
        demo, f"from umpire_tendencies where season = 2026 and umpire_id = {latest['umpire_id']} and edge = 'top'"
    )
    assert umpire(demo, "report", "broadplate", "-o", tmp_path / "report.svg").returncode == 0
    texts = ElementTree.parse(tmp_path / "report.svg").iter("{http://www.w3.org/2000/svg}text")
    for shown in (umpire(demo, "report", "wade", "broadplate").stdout, " ".join(text.text or "" for text in texts)):
        assert "SIMULATED" in shown
        assert f"{latest['career_games']} games of 2025 and 2026" in shown
        assert f"{latest['extra_strikes_per_game']:+.1f} called strikes a game (" in " ".join(shown.split())
        assert all(f"{shift:+.1f}" in shown for shift in top["shift_in"])

    assert umpire(demo, "report", "nell", "-o", tmp_path / "report.png").returncode == 0
    assert (tmp_path / "report.png").read_bytes().startswith(b"\x89PNG")
    refused = umpire(demo, "report", "f")
    assert (refused.returncode, "Finn Fillin" in refused.stderr, "Foggy Guesswell" in refused.stderr) == (1, True, True)
