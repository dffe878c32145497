// Fills in what spans seasons, from seasons.js: the season picker and an umpire's career.
{
  const { root, season } = document.body.dataset;

  const picker = document.querySelector("#season");
  if (picker) {
    const section = document.querySelector("nav [aria-current]").getAttribute("href").split("/").pop();
    picker.replaceChildren(...SEASONS.map((year) => new Option(year, year, false, String(year) === season)));
    picker.addEventListener("change", () => location.assign(`${root}${picker.value}/${section}`));
  }

  const career = document.querySelector("#career");
  for (const [year, ...figures] of (career && CAREERS[career.dataset.umpire]) ?? []) {
    const row = career.tBodies[0].insertRow();
    const href = `${root}${year}/umpires/${career.dataset.umpire}.html`;
    row.insertCell().append(Object.assign(document.createElement("a"), { href, textContent: year }));
    figures.forEach((textContent, place) =>
      Object.assign(row.insertCell(), { textContent, className: career.rows[0].cells[place + 1].className }),
    );
  }
}
