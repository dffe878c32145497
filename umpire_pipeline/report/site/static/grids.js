// Sorts, filters and downloads each table. Its first rows are in the page, so it reads without this script too.
for (const grid of document.querySelectorAll(".grid")) {
  const ROWS_AT_A_TIME = 200;
  const FILTERS = ["search", "team", "from", "to", "type"];
  const body = grid.querySelector("tbody");
  const frame = grid.querySelector(".scroll");
  const form = grid.querySelector("form");
  const headings = [...grid.querySelectorAll("th")];
  const labels = headings.map((heading) => heading.textContent);
  const more = grid.appendChild(make("button", { type: "button", className: "more" }));
  const columns = JSON.parse(grid.querySelector("script").textContent);
  const meanings = new Map([...grid.querySelectorAll("dt")].map((term) => [term.textContent, term.nextElementSibling.textContent]));
  for (const heading of headings) if (meanings.has(heading.textContent)) heading.title = meanings.get(heading.textContent);

  let rows = pageRows(body, columns, headings);
  let isWhole = !grid.dataset.more;
  const left = history.state?.[grid.id];
  let limit = left?.limit ?? ROWS_AT_A_TIME;

  // The first column that the page's rows are in order of.
  const openingOrder = headings.filter((heading) => heading.querySelector("button")).flatMap(({ dataset: { column } }) => {
    const values = (columns[column] ?? []).filter((value) => value !== null);
    const isRising = (list) => list[0] < list.at(-1) && list.every((value, place) => !place || list[place - 1] <= value);
    return isRising(values) ? [column] : isRising(values.reverse()) ? [`-${column}`] : [];
  })[0];

  const chosen = (name) => address.get(`${grid.id}.${name}`) ?? "";
  // "Mariners at Astros" is in no one cell.
  const orItsWords = (phrase) => (rows.some((row) => row.mentions(phrase)) ? [phrase] : phrase.split(" ").filter((word) => !FILLERS.includes(word)));

  // A team that is typed counts as chosen, so that its figures are from its side.
  const choices = () => {
    const filters = Object.fromEntries(FILTERS.map((name) => [name, form ? chosen(name) : ""]));
    const phrases = filters.search.split(",").map(phraseOf).filter(Boolean).flatMap(orItsWords);
    const team = grid.dataset.team || filters.team;
    const typed = !team && phrases.find((phrase) => teamNamed(phrase, rows));
    return { ...filters, team: typed ? teamNamed(typed, rows) : team, phrases: phrases.filter((phrase) => phrase !== typed) };
  };

  const loadAllRows = async () => {
    form.querySelector("output").value = "Loading";
    await Promise.all(grid.dataset.more.split(" ").map(load)).catch((error) => {
      form.querySelector("output").value = "Not loaded: these rows are not filtered.";
      throw error;
    });
    if (isWhole) return;
    rows = MORE_ROWS.flatMap((month) => monthRows(month, Object.keys(columns), headings)).sort(worstFirst);
    isWhole = true;
  };

  const found = () => {
    const filters = choices();
    // One team's table has only that team's rows, which need not name it.
    const kept = rows.filter((row) => row.matches({ ...filters, team: grid.dataset.team ? "" : filters.team }));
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

  const draw = (most = limit) => {
    const [kept, { team }] = [found(), choices()];
    const total = Number(grid.dataset.total ?? rows.filter((row) => !row.isStint).length);
    const count = isWhole ? kept.length : total;
    body.replaceChildren(...kept.slice(0, most).map((row) => row.shownFor(team)));
    headings.forEach((heading, place) => {
      const { column, sideName } = heading.dataset;
      heading.ariaSort = { [column]: "ascending", [`-${column}`]: "descending" }[chosen("sort") || openingOrder] ?? null;
      heading.firstChild.textContent = sideName && team ? `${labels[place]}, for ${team}` : labels[place];
    });
    more.hidden = count <= body.rows.length;
    more.replaceChildren(make("span", {}, "Show more: "), `${body.rows.length.toLocaleString("en")} of ${count.toLocaleString("en")} shown`);
    if (!form) return;
    form.querySelector("output").value = `${count.toLocaleString("en")} of ${total.toLocaleString("en")}`;
    form.elements.download.disabled = !count;
  };

  const show = async () => {
    for (const field of FILTERS.map((name) => form?.elements[name]).filter(Boolean)) {
      if (field.value !== chosen(field.name)) field.value = chosen(field.name);
    }
    if (!isWhole && (limit > ROWS_AT_A_TIME || [...FILTERS, "sort"].some(chosen))) await loadAllRows();
    draw();
  };

  address.onChoice(`${grid.id}.`, () => show().then(() => (frame.scrollTop = 0)));
  addEventListener("beforeprint", () => draw(Infinity));
  addEventListener("afterprint", () => draw());
  // For Back. The browser keeps neither a table's own scrolling nor the rows that were added.
  const keepPlace = () => {
    const place = { limit, top: frame.scrollTop, left: frame.scrollLeft, pageTop: scrollY };
    history.replaceState({ ...history.state, [grid.id]: place }, "");
  };
  addEventListener("click", keepPlace);
  addEventListener("scrollend", keepPlace, true);

  headings.filter((heading) => heading.querySelector("button")).forEach((heading) =>
    heading.addEventListener("click", () => {
      const largestFirst = heading.classList.contains("n") && !heading.dataset.column.includes("rank");
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : largestFirst;
      address.set({ [`${grid.id}.sort`]: `${descending ? "-" : ""}${heading.dataset.column}` });
    }),
  );
  // Such a link changes the order, and keeps the filters.
  for (const link of document.querySelectorAll(`a[href^="?${grid.id}.sort="]`)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      address.set(Object.fromEntries(new URLSearchParams(link.search)));
    });
  }
  more.addEventListener("click", () => {
    limit *= 5;
    show();
  });
  form?.addEventListener("submit", (event) => event.preventDefault());
  form?.addEventListener("input", ({ target: { name, value } }) => address.set({ [`${grid.id}.${name}`]: value }));
  form?.elements.download.addEventListener("click", async () => {
    if (!isWhole) await loadAllRows().then(show);
    const { team, type, from, to, phrases } = choices();
    const about = [SEASON, team, grid.dataset.holds, type, from && `from ${from}`, to && `to ${to}`, ...phrases];
    const records = found().map((row) => ({ ...row.valuesFor(team), is_simulated: IS_SIMULATED }));
    save(asCsv(records), `${wordsOf(about.join(" ")).join("-")}.csv`);
  });

  show().then(async () => {
    if (!left) return;
    // The rows' heights depend on the font.
    await document.fonts.ready;
    frame.scrollTo(left.left, left.top);
    scrollTo(0, left.pageTop);
  });
}
