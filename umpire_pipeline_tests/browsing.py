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


def points(wins):
    return "under 1" if 0 < wins < 0.005 else f"{100 * wins:.0f}"


def signed(number, places=1):
    return f"{number:+.{places}f}".replace("-", "\N{MINUS SIGN}") if round(number, places) else f"{0:.{places}f}"


def tiles(page):
    """By label: the figure, and the words under it."""
    read = """(all) => all.map((tile) => [tile.firstChild.textContent, [...tile.lastChild.childNodes].map(
        (part) => part.textContent)])"""
    return {label: tuple(parts) for label, parts in page.locator("#figures > div").evaluate_all(read)}


def lines(page, heading):
    """Of an answer's section: each line's label, detail and figures."""
    return (
        page.locator("section", has=page.get_by_role("heading", name=heading))
        .locator("tbody tr")
        .evaluate_all(
            """(rows) => rows.map(({ cells: [name, ...figures] }) => [name.firstChild.textContent.trim(),
            name.querySelector("small")?.textContent ?? "", ...figures.map((cell) => cell.textContent)])"""
        )
    )
