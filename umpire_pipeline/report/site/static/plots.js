// Draws a game's calls, the shapes behind its indices and how it went, all from the page's one copy of the calls.
const GAME = JSON.parse(document.querySelector("#game-data").textContent);

const ALL_CALLS = (() => {
  if (!GAME.calls) return [];
  const [types, pitchers, batters] = ["type", "pitcher", "batter"].map((name) => withRepeats(GAME.calls[name]));
  const columns = GAME.calls.numbers.map(unpack);
  const fixed = (whole, places) => (whole === null ? null : (whole / 10 ** places).toFixed(places));
  // These flags and columns are in the order and the units of sql/drawn_calls.sql.
  const FLAGS = "isLefty isStrike isOutside isMiss isTolerated isLob isChallenged isOverturned isUngraded isDoubtful".split(" ");
  return types.map((type, place) => {
    const [number, half, count, state, score, flags, right, up, scaledUp, speed, inches, runs, points, percentWrong, chance] = columns.map((column) => column[place]);
    const call = Object.fromEntries(FLAGS.map((flag, bit) => [flag, Boolean(flags & (1 << bit))]));
    return {
      ...call, number, half, type, speed, pitcher: pitchers[place], batter: batters[place], hand: call.isLefty ? "L" : "R",
      balls: Math.floor(count / 3), strikes: count % 3, rightIn: right / 100, upIn: up / 100, scaledZ: 2.5 + scaledUp / 1000,
      inches: fixed(inches, 1), runs: fixed(runs, 2), points, percentRight: 100 - percentWrong,
      outs: state === null ? null : Math.floor(state / 9), runners: state === null ? undefined : RUNNERS[state % 9],
      scores: score === null ? null : [score % 100, Math.floor(score / 100)],
      chance: chance === null ? null : chance / 1000, playId: GAME.calls.videos?.[place],
    };
  });
})();
const CALLS = ALL_CALLS.filter((call) => !call.isUngraded);

// What is of no use without scripts, and is the same on thousands of pages, is here rather than in each of them.
document.querySelector("#every-call")?.insertAdjacentHTML("beforeend", `
  <p class="key"><span><i class="strike"></i>Called strike</span><span><i class="ball"></i>Called ball</span><span>Solid marks are misses.</span></p>
  <div id="inspector"><div>
    <p id="call-details" aria-live="polite">Click or tap a call for its details, or step through them with the buttons or the arrow keys. Each circle is the ball, at its true distance from that batter's zone.</p>
    <p class="tools"><button type="button" data-step="-1">Previous</button><button type="button" data-step="1">Next</button><button type="button" data-step="1" data-misses>Next miss</button><button type="button" name="link" hidden>Copy link</button><button type="button" name="clear" hidden>Close</button><output aria-live="polite"></output></p>
  </div></div>`);
{
  const [one, ten, hull, alpha] = GAME.indices;
  const section = (shape, heading, figures, sentence) => `
    <section>
      <h3>${heading} <span>${figures}</span></h3>
      <div class="pair"><figure data-shape="${shape}" data-hand="L"></figure><figure data-shape="${shape}" data-hand="R"></figure></div>
      <p class="quiet">${sentence}</p>
    </section>`;
  document.querySelector("#indices")?.insertAdjacentHTML("beforeend", `
    <p>These indices ignore the rule book and ask only whether the calls agree with each other. Zero is perfect. In each pair, left-handed batters are on the left.</p>
    <div class="split three">
      ${section("rectangles", "Rectangles", `One <b>${one}</b> Ten <b>${ten}</b>`, "The share of called balls inside the smallest box around the called strikes; the second figure adds nine ever smaller boxes, so deep ones count more.")}
      ${section("hull", "Convex hull", `Index <b>${hull}</b>`, "The share of called balls inside a rubber band stretched around the called strikes.")}
      ${section("alpha", "Alpha-convex hull", `Index <b>${alpha}</b>`, "Half the square feet where that rubber band overlaps the territory of the called balls, which is all that a disc too wide to pass between them cannot reach.")}
    </div>`);
}

{
  const HALF_PLATE = 8.5 / 12;
  const BALL_RADIUS = 1.45 / 12;

  const add = (parent, name, attributes = {}) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    return parent.appendChild(element);
  };

  // Returns a group in which z points up. Units are feet, around a zone from 1.5 to 3.5.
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

  // Cuts a run of thousandths of a foot into corners, rectangles or discs.
  const inFeet = (run, size) =>
    Array.from({ length: run.length / size }, (_, place) => run.slice(place * size, (place + 1) * size).map((each) => each / 1000));

  for (const figure of document.querySelectorAll("[data-shape]")) {
    const { shape, hand } = figure.dataset;
    const [rectangles, strikeHull, ballHull, discs] = [4, 2, 2, 3].map((size, place) => inFeet(unpack(GAME.shapes[hand]?.[place] ?? ""), size));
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

  const misses = CALLS.filter((call) => call.isMiss);
  const end = (ALL_CALLS.at(-1)?.number ?? 0) + 1;

  // Points are a call's number and a value. `missAt` gives each miss's value.
  const timeline = (figure, { label, unit, ticks, even, line, band, missAt }) => {
    const [LEFT, RIGHT, TOP, BOTTOM] = [58, 460, 14, 256];
    const [low, high] = [ticks[0][0], ticks.at(-1)[0]];
    const across = (number) => LEFT + ((RIGHT - LEFT) * number) / end;
    const down = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
    const placed = (points) => points.map(([number, value]) => `${across(number).toFixed(1)},${down(value).toFixed(1)}`).join(" ");
    const svg = add(figure, "svg", { viewBox: "0 0 480 300", role: "img", "aria-label": label, class: "chart timeline" });
    figure.prepend(svg);
    const write = (text, attributes) => add(svg, "text", attributes).append(text);

    for (const [value, text] of ticks) {
      add(svg, "path", { d: `M${LEFT} ${down(value)}H${RIGHT}`, class: "rule" });
      write(text, { x: LEFT - 6, y: down(value) + 4.5, "text-anchor": "end" });
    }
    const inning = (call) => Math.ceil(call?.half / 2);
    const firsts = ALL_CALLS.filter((call, place) => inning(call) !== inning(ALL_CALLS[place - 1]));
    const every = 1 + Math.floor(firsts.length / 13);
    for (const call of firsts.filter((_, place) => place % every === 0)) {
      add(svg, "path", { d: `M${across(call.number)} ${TOP}V${BOTTOM + 4}`, class: "rule", "stroke-opacity": 0.6 });
      write(inning(call), { x: across(call.number), y: BOTTOM + 18, "text-anchor": "middle" });
    }
    write("Inning", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 39, "text-anchor": "middle" });
    const [away, home] = GAME.timeline.teams;
    write(`\u2190 ${away} ${unit} ${home} \u2192`, { transform: `translate(15 ${(TOP + BOTTOM) / 2}) rotate(-90)`, "text-anchor": "middle" });

    if (band) add(svg, "polygon", { points: placed(band) });
    add(svg, "polyline", { points: placed([[0, even], [end, even]]), class: "even" });
    add(svg, "polyline", { points: placed(line), class: "course" });
    misses.forEach((call, place) => {
      const [x, z] = [across(call.number), down(missAt(call, place))];
      const group = add(svg, "g", { "data-call": call.number });
      mark(group, { x, z, isStrike: call.isStrike }, 5.5);
      if (call.isOverturned) add(group, "circle", { cx: x, cy: z, r: 8, class: "ring" });
    });
  };

  for (const figure of document.querySelectorAll("#chances")) {
    const chances = ALL_CALLS.map(({ number, chance }) => [number, chance]);
    timeline(figure, {
      label: "Each team's win probability through the game, with the missed calls",
      unit: "chance",
      ticks: [100, 75, 50, 75, 100].map((percent, quarter) => [quarter / 4, `${percent}%`]),
      even: 0.5,
      line: [...chances, [end, GAME.timeline.result]].filter(([, chance]) => chance !== null),
      missAt: (call) => call.chance,
    });
  }

  for (const figure of document.querySelectorAll("#favor")) {
    const { favor } = GAME.timeline;
    const [levels, margins] = [favor.levels, favor.margins].map(unpack);
    const edges = [0, ...misses.map((call) => call.number), end];
    // Between misses the favor stays level, while doubt about the other calls widens its interval.
    const steps = (side) => levels.flatMap((level, place) => [place, place + 1].map((at) => [edges[at], level + side * margins[at]]));
    timeline(figure, {
      label: "Favor through the game, with its 90% interval",
      unit: "runs",
      ticks: favor.ticks,
      even: 0,
      line: steps(0),
      band: [...steps(-1), ...steps(1).reverse()],
      missAt: (_, place) => levels[place + 1],
    });
  }
}
