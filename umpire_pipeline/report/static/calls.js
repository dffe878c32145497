// Draws a game's calls, and the shapes behind its indices. Units are feet; heights are scaled to a zone from 1.5 to 3.5.
{
  // In the order that sql/drawn_calls.sql writes them.
  const FIELDS = "hand x z isStrike isMiss isLob half balls strikes pitcher batter type speed gap chance overturned".split(" ");
  const [rows, names, sides] = JSON.parse(document.querySelector("#game-data").textContent);
  const calls = rows.map((row) => Object.fromEntries(FIELDS.map((field, place) => [field, row[place]])));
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

  const mark = (parent, { x, z, isStrike }, r, className = "") =>
    isStrike
      ? add(parent, "path", { d: `M${x} ${z - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`, class: `strike ${className}` })
      : add(parent, "circle", { cx: x, cy: z, r, class: `ball ${className}` });

  const describe = (call) => {
    const who = (id, role) => names?.[id] ?? (id ? `${role} ${id}` : `unknown ${role}`);
    const pitch = [call.speed && `${call.speed} mph`, call.type].filter(Boolean).join(" ") || "Pitch";
    const ruling = [" Challenged and upheld.", " Challenged and overturned."][call.overturned] ?? "";
    return (
      `${call.half % 2 ? "Top" : "Bot"} ${Math.ceil(call.half / 2)}, ${call.balls}-${call.strikes} count, ` +
      `${who(call.pitcher, "pitcher")} to ${who(call.batter, "batter")}. ` +
      `${pitch}, ${Math.abs(call.gap).toFixed(1)}\u2033 ${call.gap > 0 ? "outside" : "inside"} the zone, ` +
      `called a ${call.isStrike ? "strike" : "ball"}: ${call.isMiss ? "a miss" : "right"}.${ruling} ` +
      `An average umpire gets it right ${Math.round(100 * call.chance)}% of the time.`
    );
  };

  for (const figure of document.querySelectorAll("[data-calls]")) {
    const reach = 2.2;
    const plot = canvas(figure, `Every call: ${figure.textContent}`, reach);
    const clamp = (value, limit) => Math.max(-limit + BALL_RADIUS, Math.min(limit - BALL_RADIUS, value));
    // Pitches beyond the picture are drawn at its edge. Misses go on top.
    const marks = calls
      .filter((call) => call.hand === figure.dataset.calls)
      .sort((a, b) => a.isMiss - b.isMiss)
      .map((call) => {
        const place = { ...call, x: clamp(call.x, reach), z: 2.5 + clamp(call.z - 2.5, 1.2 * reach) };
        return { call, place, element: mark(plot, place, BALL_RADIUS, call.isMiss ? "miss" : "right") };
      });
    add(plot, "rect", { x: -HALF_PLATE, y: 1.5, width: 2 * HALF_PLATE, height: 2, class: "edge" });

    // The nearest call is chosen, since a mark is smaller than a finger.
    const choose = (event) => {
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
      const distance = ({ place }) => Math.hypot(place.x - at.x, place.z - at.y);
      const [nearest] = marks.filter((each) => distance(each) < 0.5).sort((a, b) => distance(a) - distance(b));
      if (!nearest) return;
      document.querySelector(".chosen")?.classList.remove("chosen");
      nearest.element.classList.add("chosen");
      document.querySelector("#call-details").textContent = describe(nearest.call);
    };
    figure.addEventListener("pointermove", choose);
    figure.addEventListener("pointerdown", choose);
  }

  for (const figure of document.querySelectorAll("[data-shape]")) {
    const { shape, hand } = figure.dataset;
    const [, rectangles = [], strikeHull = [], ballHull = [], discs = []] = sides.find(([side]) => side === hand) ?? [];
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
    for (const call of calls) if (call.hand === hand && !call.isLob) mark(plot, call, call.isStrike ? 0.06 : 0.05);
  }
}
