// Sorts, filters and downloads each table. Its first rows are in the page, so it reads without this script too.
for (const grid of document.querySelectorAll(".grid")) {
  const ROWS_AT_A_TIME = 200;
  const FILTERS = ["search", "team", "from", "to", "type"];
  const body = grid.querySelector("tbody");
  const form = grid.querySelector("form");
  const headings = [...grid.querySelectorAll("th")];
  const labels = headings.map((heading) => heading.textContent);
  const more = grid.appendChild(make("button", { type: "button", className: "more" }));
  const columns = JSON.parse(grid.querySelector("script").textContent);
  const meanings = new Map([...grid.querySelectorAll("dt")].map((term) => [term.textContent, term.nextElementSibling.textContent]));
  for (const heading of headings) if (meanings.has(heading.textContent)) heading.title = meanings.get(heading.textContent);

  let rows = pageRows(body, columns, headings);
  let isWhole = !grid.dataset.more;
  let limit = ROWS_AT_A_TIME;

  const chosen = (name) => address.get(`${grid.id}.${name}`) ?? "";
  const choices = () => ({
    ...Object.fromEntries(FILTERS.map((name) => [name, form ? chosen(name) : ""])),
    ...(grid.dataset.team && { team: grid.dataset.team }),
  });

  const loadAllRows = async () => {
    form.querySelector("output").value = "Loading";
    await Promise.all(grid.dataset.more.split(" ").map(load));
    if (isWhole) return;
    const all = MORE_ROWS.flatMap((month) => monthRows(month, Object.keys(columns), headings));
    // The scripts arrive in any order, so the page's own order is restored.
    const order = ["wins_that_stood", "runs_that_stood", "miss_distance_in", "game_pk", "call_number"];
    rows = all.sort((a, b) => order.map((name) => (b.values[name] ?? -1) - (a.values[name] ?? -1)).find(Boolean) ?? 0);
    isWhole = true;
  };

  const found = () => {
    const filters = choices();
    const phrases = filters.search.split(",").map(phraseOf).filter(Boolean);
    // One team's table has only that team's rows, which need not name it.
    const kept = rows.filter((row) => row.matches({ ...filters, phrases, team: grid.dataset.team ? "" : filters.team }));
    const heading = headings.find(({ dataset }) => dataset.column === chosen("sort").replace(/^-/, ""));
    if (!heading) return kept;
    const { column, sideName } = heading.dataset;
    const isFigure = heading.classList.contains("n");
    const direction = chosen("sort").startsWith("-") ? -1 : 1;
    const keyed = kept.map((row) => {
      const value = row.valuesFor(filters.team)[sideName ?? column];
      // What is not known, or not comparable, goes last either way.
      return { row, value, last: value === null ? 2 : Number(isFigure && row.isIncomparable) };
    });
    const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b) * direction;
    return keyed.sort((a, b) => a.last - b.last || compare(a.value, b.value)).map(({ row }) => row);
  };

  const show = async () => {
    if (!isWhole && (limit > ROWS_AT_A_TIME || [...FILTERS, "sort"].some(chosen))) await loadAllRows();
    const [kept, { team }] = [found(), choices()];
    const total = Number(grid.dataset.total ?? rows.filter((row) => !row.isStint).length);
    const count = isWhole ? kept.length : total;
    body.replaceChildren(...kept.slice(0, limit).map((row) => row.shownFor(team)));
    headings.forEach((heading, place) => {
      const { column, sideName } = heading.dataset;
      heading.ariaSort = { [column]: "ascending", [`-${column}`]: "descending" }[chosen("sort")] ?? null;
      heading.firstChild.textContent = sideName && team ? `${labels[place]}, for ${team}` : labels[place];
    });
    more.hidden = count <= body.rows.length;
    more.textContent = `Show more of the ${count.toLocaleString("en")}`;
    if (!form) return;
    form.querySelector("output").value = `${count.toLocaleString("en")} of ${total.toLocaleString("en")}`;
    form.elements.download.disabled = !count;
  };

  headings.filter((heading) => heading.querySelector("button")).forEach((heading) =>
    heading.addEventListener("click", () => {
      const largestFirst = heading.classList.contains("n") && !heading.dataset.column.includes("rank");
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : largestFirst;
      address.set({ [`${grid.id}.sort`]: `${descending ? "-" : ""}${heading.dataset.column}` });
      show();
    }),
  );
  // Such a link changes the order, and keeps the filters.
  for (const link of document.querySelectorAll(`a[href^="?${grid.id}.sort="]`)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      address.set(Object.fromEntries(new URLSearchParams(link.search)));
      show();
    });
  }
  more.addEventListener("click", () => {
    limit *= 5;
    show();
  });
  form?.addEventListener("submit", (event) => event.preventDefault());
  form?.addEventListener("input", ({ target: { name, value } }) => {
    address.set({ [`${grid.id}.${name}`]: value });
    show();
  });
  form?.elements.download.addEventListener("click", async () => {
    if (!isWhole) await loadAllRows().then(show);
    const { team, type, from, to, search } = choices();
    const about = [SEASON, team, grid.dataset.holds, type, from && `from ${from}`, to && `to ${to}`, search];
    const records = found().map((row) => ({ ...row.valuesFor(team), is_simulated: IS_SIMULATED }));
    save(asCsv(records), `${wordsOf(about.join(" ")).join("-")}.csv`);
  });

  for (const name of FILTERS) if (form?.elements[name]) form.elements[name].value = chosen(name);
  show();
}
