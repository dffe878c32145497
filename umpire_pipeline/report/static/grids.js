// Sorts, filters and downloads each table. The rows are all in the page, so it reads without this script too.
{
  const ROWS_AT_FIRST = 100;

  const valueOf = (cell) => {
    const { value } = cell.dataset;
    if (value === undefined) return cell.textContent.trim() || null;
    return value === "" ? null : Number(value);
  };

  const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const csvField = (value) => {
    if (value === null || typeof value === "number") return value ?? "";
    // A spreadsheet would run text that starts like a formula.
    const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return `"${inert.replaceAll('"', '""')}"`;
  };

  const download = (name, headings, rows) => {
    const { season, simulated } = document.body.dataset;
    const isSimulated = simulated !== undefined;
    const lines = [
      [...headings.map((heading) => heading.dataset.column), "teams", "zone_rule", "is_simulated"],
      ...rows.map((row) => [...[...row.cells].map(valueOf), row.dataset.teams, row.dataset.rule, String(isSimulated)]),
    ];
    // The byte-order mark makes Excel read accents rightly.
    const text = `\ufeff${lines.map((line) => line.map(csvField).join(",")).join("\r\n")}\r\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    const file = `${isSimulated ? "simulated-" : ""}${season}-${name}.csv`;
    Object.assign(document.createElement("a"), { href, download: file }).click();
  };

  const matches = (row, { search = "", team, from, to, type }) =>
    searchable(row.textContent).includes(searchable(search.trim())) &&
    (!team || row.dataset.teams.split("/").includes(team)) &&
    (!from || row.dataset.date >= from) &&
    (!to || row.dataset.date <= to) &&
    (!type || row.dataset.type === type);

  for (const grid of document.querySelectorAll(".grid")) {
    const body = grid.querySelector("tbody");
    const form = grid.querySelector("form");
    const headings = [...grid.querySelectorAll("th")];
    const rows = [...body.rows];
    const more = Object.assign(document.createElement("button"), { type: "button", className: "more" });
    let limit = ROWS_AT_FIRST;

    const chosen = () => {
      const filters = form && Object.fromEntries(new FormData(form));
      return filters ? rows.filter((row) => matches(row, filters)) : rows;
    };

    const show = () => {
      const found = chosen();
      body.replaceChildren(...found.slice(0, limit));
      more.hidden = found.length <= limit;
      more.textContent = `Show all ${found.length.toLocaleString("en")}`;
      if (form) form.querySelector("output").value = `${found.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    };

    headings.forEach((heading, column) =>
      heading.addEventListener("click", () => {
        const was = heading.getAttribute("aria-sort");
        const largestFirst = heading.classList.contains("n") && !heading.dataset.column.includes("rank");
        const descending = was ? was === "ascending" : largestFirst;
        headings.forEach((other) => other.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
        rows.sort((first, second) => {
          const [a, b] = [first, second].map((row) => valueOf(row.cells[column]));
          // What is not known goes last either way.
          if (a === null || b === null) return (a === null) - (b === null);
          return (typeof a === "number" ? a - b : a.localeCompare(b)) * (descending ? -1 : 1);
        });
        show();
      }),
    );
    more.addEventListener("click", () => {
      limit = Infinity;
      show();
    });
    form?.addEventListener("input", show);
    form?.addEventListener("submit", (event) => event.preventDefault());
    form?.elements.download.addEventListener("click", () => download(grid.id, headings, chosen()));
    grid.append(more);
    show();
  }
}
