// Says how sure a player must be, and fills in the dugout sheet, from the season's break-even.js.
{
  const form = document.querySelector("#calculator form");
  const shown = (name) => form.elements[name].selectedOptions[0].text;

  // Undefined where the home team has already won. The figures are in the order of sql/break_even.sql.
  const lookUp = ({ team, side, inning, lead, outs, bases, count, left }) => {
    const half = (team === "home") === (side === "batting") ? "Bot" : "Top";
    const homeLead = team === "home" ? Number(lead) : -lead;
    const figures = BREAK_EVEN[[inning, half, homeLead, outs, bases].join(" ")]?.[count];
    return figures && { wins: figures[0] / 1000, percent: figures[(side === "batting" ? 0 : 2) + Number(left)] };
  };

  const advice = ({ wins, percent }) => {
    const worth = wins ? `The call is worth ${wins.toFixed(3)} wins.` : "The call is worth under 0.001 wins.";
    if (percent === 0) return ["Challenge on any doubt.", worth];
    if (percent === 100) return ["Keep the challenge.", worth];
    return [`Challenge if at least ${percent}% sure.`, worth];
  };

  const update = () => {
    const chosen = Object.fromEntries(new FormData(form));
    const found = lookUp(chosen);
    const [headline, detail] = found ? advice(found) : ["The game would be over.", "The home team has already won."];
    document.querySelector("#answer").replaceChildren(make("b", {}, headline), detail);

    const outs = ["nobody out", "one out", "two out"][chosen.outs];
    document.querySelector("#sheet-setting").textContent = `We are ${shown("team")}, ${shown("lead")}; ${shown("bases")}, ${outs}.`;
    for (const table of document.querySelectorAll("#sheet table")) {
      [...table.tBodies[0].rows].forEach((row, count) =>
        row.querySelectorAll("td").forEach((cell, place) => {
          const percent = lookUp({ ...chosen, ...table.dataset, count, inning: place + 1 })?.percent;
          cell.textContent = percent ?? "";
          cell.style.setProperty("--readiness", 1 - (percent ?? 100) / 100);
        }),
      );
    }
  };

  for (const menu of form.elements) {
    const chosen = address.get(`calculator.${menu.name}`);
    if ([...menu.options].some(({ value }) => value === chosen)) menu.value = chosen;
  }
  form.addEventListener("input", ({ target: { name, value } }) => {
    address.set({ [`calculator.${name}`]: value });
    update();
  });
  document.querySelector("#print").addEventListener("click", () => print());
  update();
}
