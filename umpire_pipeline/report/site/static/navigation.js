// Fills in what spans seasons, from seasons.js: the season picker and an umpire's career.
{
  const picker = document.querySelector("#season");
  if (picker) {
    const section = document.querySelector("nav [aria-current]").getAttribute("href").split("/").pop();
    picker.replaceChildren(...SEASONS.map((year) => new Option(year, year, false, String(year) === SEASON)));
    // Back brings the page as it was left, with the other year chosen.
    addEventListener("pageshow", () => (picker.value = SEASON));
    picker.addEventListener("change", () => location.assign(`${ROOT}${picker.value}/${section}`));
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
