"""Reading the site's tables in a browser."""

import csv


def column(page, grid, name):
    """What the cells say, without their smaller words."""
    return page.locator(f"#{grid}").evaluate(
        """(grid, name) => {
            const place = [...grid.querySelectorAll("th")].findIndex((each) => each.dataset.column === name);
            return [...grid.querySelector("tbody").rows].map((row) => [...row.cells[place].childNodes]
                .filter((part) => part.nodeName !== "SMALL").map((part) => part.textContent).join("").trim());
        }""",
        name,
    )


def download(page, grid, named=None):
    with page.expect_download() as started:
        page.locator(f"#{grid}").get_by_text("Download CSV").click()
    assert named in (None, started.value.suggested_filename), started.value.suggested_filename
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
