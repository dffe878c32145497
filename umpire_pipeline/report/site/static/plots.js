// Draws a game's calls, and the shapes behind its indices. Units are feet, around a zone from 1.5 to 3.5.
const [CALLS, PLAYER_NAMES, SHAPES] = (() => {
  // In the order that sql/drawn_calls.sql writes them.
  const fields = `number hand rightIn upIn scaledZ isStrike isMiss isTolerated isLob half balls strikes pitcher batter
    type speed isOutside overturned inches runs wins percentRight`.split(/\s+/);
  const [rows, ...rest] = JSON.parse(document.querySelector("#game-data").textContent);
  return [rows.map((row) => Object.fromEntries(fields.map((field, place) => [field, row[place]]))), ...rest];
})();

{
  const HALF_PLATE = 8.5 / 12;
  const BALL_RADIUS = 1.45 / 12;

  const add = (parent, name, attributes = {}) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    return parent.appendChild(element);
  };

  // Returns a group in which z points up.
  const canvas = (figure, label, reach) => {
    const viewBox = [-reach, -2.5 - 1.2 * reach, 2 * reach, 2.4 * reach].join(" ");
    const svg = add(figure, "svg", { viewBox, role: "img", "aria-label": label, class: "plot" });
    figure.prepend(svg);
    return add(svg, "g", { transform: "scale(1 -1)" });
  };

  const mark = (parent, { x, z, isStrike }, r) =>
    isStrike
      ? add(parent, "path", { d: `M${x} ${z - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`, class: "strike" })
      : add(parent, "circle", { cx: x, cy: z, r, class: "ball" });

  for (const figure of document.querySelectorAll("[data-calls]")) {
    const reach = 2.2;
    const plot = canvas(figure, `Every call: ${figure.textContent}`, reach);
    const clamp = (value, limit) => Math.max(-limit + BALL_RADIUS, Math.min(limit - BALL_RADIUS, value));
    // Pitches beyond the picture are drawn at its edge. Misses go on top.
    for (const call of CALLS.filter(({ hand }) => hand === figure.dataset.calls).sort((a, b) => a.isMiss - b.isMiss)) {
      const [x, z] = [clamp(call.rightIn / 12, reach), 2.5 + clamp(call.upIn / 12, 1.2 * reach)];
      const kind = `${call.isStrike ? "strike" : "ball"} ${call.isMiss ? "miss" : "right"}`;
      const group = add(plot, "g", { class: kind, "data-call": call.number });
      add(group, "circle", { cx: x, cy: z, r: BALL_RADIUS });
      if (call.isStrike) mark(group, { x, z, isStrike: true }, BALL_RADIUS);
    }
    add(plot, "rect", { x: -HALF_PLATE, y: 1.5, width: 2 * HALF_PLATE, height: 2, class: "edge" });
  }

  for (const figure of document.querySelectorAll("[data-shape]")) {
    const { shape, hand } = figure.dataset;
    const [, rectangles = [], strikeHull = [], ballHull = [], discs = []] = SHAPES.find(([side]) => side === hand) ?? [];
    const plot = canvas(figure, `${shape}, batters who hit ${hand === "L" ? "left" : "right"}`, 1.6);
    if (shape === "alpha") {
      const mask = add(plot, "mask", { id: `territory-${hand}`, maskUnits: "userSpaceOnUse", x: -3, y: -1, width: 6, height: 7 });
      add(mask, "polygon", { points: ballHull.join(" "), fill: "white" });
      for (const [cx, cy, r] of discs) add(mask, "circle", { cx, cy, r, fill: "black" });
      const territory = add(plot, "g", { mask: `url(#${mask.id})` });
      add(territory, "polygon", { points: ballHull.join(" "), class: "territory" });
      add(territory, "polygon", { points: strikeHull.join(" "), class: "overlap" });
    }
    if (shape === "rectangles") {
      for (const [x, y, right, top] of rectangles) add(plot, "rect", { x, y, width: right - x, height: top - y, class: "shape" });
    } else {
      add(plot, "polygon", { points: strikeHull.join(" "), class: "shape" });
    }
    for (const { rightIn, scaledZ, isStrike } of CALLS.filter((call) => call.hand === hand && !call.isLob)) {
      mark(plot, { x: rightIn / 12, z: scaledZ, isStrike }, isStrike ? 0.06 : 0.05);
    }
  }
}
