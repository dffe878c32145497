// Fills in what spans seasons, from seasons.js: the season picker and an umpire's career.
{
  const picker = document.querySelector("#season");

  // The same umpire's or club's page if that season has one, and else the same section.
  const pageIn = async (season) => {
    const section = document.querySelector("nav [aria-current]").getAttribute("href").split("/").pop().replace("trends", "index");
    const chosenTeams = [...new URLSearchParams(location.search)].filter(([name]) => name.endsWith(".team"));
    const { subject } = document.body.dataset;
    if (!subject) return `${section}${chosenTeams.length ? `?${new URLSearchParams(chosenTeams)}` : ""}`;
    await load(`${ROOT}static/search-index.js`);
    // A club that moved has two codes, with one name.
    const identity = ([kind, id]) => `${kind} ${kind === "team" ? TEAM_NAMES[id][0] : id}`;
    const own = FINDABLE.find(([, , , page]) => page === subject);
    return FINDABLE.find((each) => own && identity(each) === identity(own) && each[4].includes(season))?.[3] ?? section;
  };

  if (picker) {
    picker.replaceChildren(...SEASONS.map((year) => new Option(year, year, false, String(year) === SEASON)));
    // Back brings the page as it was left, with the other year chosen.
    addEventListener("pageshow", () => (picker.value = SEASON));
    picker.addEventListener("change", async () => location.assign(`${ROOT}${picker.value}/${await pageIn(Number(picker.value))}`));
  }

  const career = document.querySelector("#career");
  for (const [year, ...figures] of (career && CAREERS[career.dataset.umpire]) ?? []) {
    const row = career.tBodies[0].insertRow();
    const href = `${ROOT}${year}/umpires/${career.dataset.umpire}.html`;
    row.insertCell().append(make("a", { href }, year));
    figures.forEach((textContent, place) =>
      Object.assign(row.insertCell(), { textContent, className: career.rows[0].cells[place + 1].className }),
    );
  }
}
