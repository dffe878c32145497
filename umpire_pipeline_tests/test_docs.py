import re

import pytest

from umpire_pipeline.builds import dictionary
from umpire_pipeline_tests.support import CHECKOUT, query, runs_of

QUERIES = re.findall(r"```sql\n(.+?)```", (CHECKOUT / "docs" / "tables.md").read_text(encoding="utf-8"), re.DOTALL)


def test_the_data_dictionary_is_up_to_date():
    assert (CHECKOUT / "docs" / "data-dictionary.md").read_text(encoding="utf-8") == dictionary.as_markdown(), (
        "run `make dictionary`"
    )


@pytest.mark.parametrize("number", range(3))
def test_a_worked_query_gives_rows_without_gaps(demo, number):
    assert len(QUERIES) == 3
    rows = query(demo, QUERIES[number])
    assert len(rows) > 0
    assert rows.notna().all(axis=None)


@pytest.mark.slow
def test_the_example_of_adding_a_metric_works(small_copy, checkout):
    page = (CHECKOUT / "docs" / "adding-a-metric.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```\w+\n(?:#|--) (\S+)\n(.+?)```", page, re.DOTALL)
    assert {file.split("/")[0] for file, _ in blocks} == {"seasons"}
    for file, text in blocks:
        with (checkout.package / file).open("a", encoding="utf-8") as opened:
            opened.write(text)
    done = checkout.umpire(small_copy, "build")
    assert done.returncode == 0, done.stderr
    assert "two_strikes" in runs_of(small_copy)[2][1]
    calls = query(small_copy, "from called_pitches join games using (game_pk) where game_pk = 3 and strikes = 2")
    found = query(small_copy, "from two_strikes where season = 2026").iloc[0]
    assert found["two_strike_accuracy"] == pytest.approx(1 - calls["is_incorrect"].mean())


def test_links_between_pages_lead_somewhere():
    pages = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
