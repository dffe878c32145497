"""The scouting report, and finding its umpire by name."""

from itertools import chain
from xml.etree import ElementTree

import pytest

from umpire_pipeline.builds import database
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import names
from umpire_pipeline.report.cards import scouting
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
        reports = {each.umpire: each for each in scouting.load_all(connection, [2025, 2026]).values()}
    said = {name: " ".join(chain(*report.sections.values())) for name, report in reports.items()}
    assert "this zone is larger than" in said["Wade Broadplate"]
    assert "No edge lies clearly inside" in said["Wade Broadplate"]
    assert "Catchers: at no edge" in said["Wade Broadplate"]
    assert "this zone is smaller than" in said["Nell Narrows"]
    assert "Batters: at no edge" in said["Nell Narrows"]
    assert "Catchers: at no edge" not in said["Nell Narrows"]
    assert "Accuracy is above" in said["Hawk Truesight"]
    assert "is not clearly larger or smaller" in said["Finn Fillin"]
    for name, report in reports.items():
        assert len(report.sections["The zone"]) == 3
        assert ("most generous" in said[name]) == any(edge["shift_in_low"] > 0 for edge in report.edges)
        assert ("tightest" in said[name]) == any(edge["shift_in_high"] < 0 for edge in report.edges)


def test_the_command_prints_and_draws_the_databases_numbers(demo, tmp_path):
    latest = query(demo, "from umpire_seasons where season = 2026 and umpire_name = 'Wade Broadplate'").iloc[0]
    top = query(
        demo, f"from umpire_tendencies where season = 2026 and umpire_id = {latest['umpire_id']} and edge = 'top'"
    )
    assert umpire(demo, "report", "broadplate", "-o", tmp_path / "report.svg").returncode == 0
    texts = ElementTree.parse(tmp_path / "report.svg").iter("{http://www.w3.org/2000/svg}text")
    for shown in (umpire(demo, "report", "wade", "broadplate").stdout, " ".join(text.text or "" for text in texts)):
        assert "SIMULATED" in shown
        assert f"{latest['career_games']} games of 2025, 2026" in shown
        assert f"{latest['extra_strikes_per_game']:+.1f} (" in shown
        assert all(f"{shift:+.1f}" in shown for shift in top["shift_in"])

    assert umpire(demo, "report", "nell", "-o", tmp_path / "report.png").returncode == 0
    assert (tmp_path / "report.png").read_bytes().startswith(b"\x89PNG")
    refused = umpire(demo, "report", "f")
    assert (refused.returncode, "Finn Fillin" in refused.stderr, "Foggy Guesswell" in refused.stderr) == (1, True, True)
