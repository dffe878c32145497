// Says how sure a player must be, from the season's break-even.js.
{
  const form = document.querySelector("#calculator form");

  // Undefined where the home team has already won. The figures are in the order of sql/break_even.sql.
  const lookUp = ({ team, side, inning, lead, outs, bases, count, left }) => {
    const half = (team === "home") === (side === "batting") ? "Bot" : "Top";
    const homeLead = team === "home" ? Number(lead) : -lead;
    const figures = BREAK_EVEN[[inning, half, homeLead, outs, bases].join(" ")]?.[count];
    return figures && { points: figures[0], percent: figures[(side === "batting" ? 0 : 2) + Number(left)] };
  };

  const advice = ({ points, percent }) => {
    const worth = `The call is worth ${inPoints(points || -1)} of win probability.`;
    if (percent === 0) return ["Challenge on any doubt.", worth];
    if (percent === 100) return ["Keep the challenge.", worth];
    return [`Challenge if at least ${percent}% sure.`, worth];
  };

  const update = () => {
    const chosen = Object.fromEntries(new FormData(form));
    const found = lookUp(chosen);
    const [headline, detail] = found ? advice(found) : ["The game would be over.", "The home team has already won."];
    document.querySelector("#answer").replaceChildren(make("b", {}, headline), detail);
  };

  for (const menu of form.elements) {
    const chosen = address.get(`calculator.${menu.name}`);
    if ([...menu.options].some(({ value }) => value === chosen)) menu.value = chosen;
  }
  form.addEventListener("input", ({ target: { name, value } }) => {
    address.set({ [`calculator.${name}`]: value });
    update();
  });
  update();
}
