import re

import pytest

from umpire_pipeline.builds import dictionary
from umpire_pipeline_tests.support import CHECKOUT, query

QUERIES = re.findall(r"```sql\n(.+?)```", (CHECKOUT / "docs" / "tables.md").read_text(encoding="utf-8"), re.DOTALL)


def test_the_data_dictionary_is_up_to_date():
    assert (CHECKOUT / "docs" / "data-dictionary.md").read_text(encoding="utf-8") == dictionary.as_markdown(), (
        "run `make dictionary`"
    )


@pytest.mark.parametrize("number", range(5))
def test_a_worked_query_gives_rows_without_gaps(demo, number):
    assert len(QUERIES) == 5
    rows = query(demo, QUERIES[number])
    assert len(rows) > 0
    assert rows.notna().all(axis=None)


def test_links_between_pages_lead_somewhere():
    pages = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
