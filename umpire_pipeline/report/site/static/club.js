// Makes a club's card follow the dates that are chosen for its games. The sums and words are those of answers/club.py.
for (const club of document.querySelectorAll("#club")) {
  const [CALLS_SHOWN, PRICED_SHARE] = [5, 0.9];
  const { team, name } = club.dataset;
  const form = club.querySelector("form");
  const worstCalls = club.querySelector("#worst-calls-against-them") ?? club.querySelector(".columns").appendChild(make("section"));
  const [batters, pitchers] = club.querySelectorAll("#picture figcaption");
  const parts = { worstCalls, batters, pitchers, ...Object.fromEntries(["basis", "finding", "figures", "notes"].map((id) => [id, club.querySelector(`#${id}`)])) };
  const ofTheSeason = Object.fromEntries(Object.entries(parts).map(([part, element]) => [part, [...element.childNodes]]));

  const sum = (games, column) => {
    const known = games.map((game) => game[column]).filter((value) => value !== null);
    return known.length ? Number(known.reduce((total, value) => total + value).toFixed(9)) : null;
  };
  const signed = (value, places) => `${Number(value.toFixed(places)) ? (value > 0 ? "+" : "\u2212") : ""}${Math.abs(value).toFixed(places)}`;
  const ordinal = (number) => number + { one: "st", two: "nd", few: "rd", other: "th" }[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

  // By team, each game from its side.
  const sidesBetween = (from, to) => {
    const sides = new Map();
    CLUB_GAMES.game_date.forEach((day, place) => {
      if (day < from || day > to) return;
      const game = Object.fromEntries(Object.entries(CLUB_GAMES).map(([column, values]) => [column, values[place]]));
      const turned = { runs: game.runs && -game.runs, wins: game.wins && -game.wins, misses_for: game.misses_against, misses_against: game.misses_for };
      for (const [code, side] of [[game.home_team, game], [game.away_team, { ...game, ...turned }]]) {
        sides.set(code, [...(sides.get(code) ?? []), side]);
      }
    });
    return sides;
  };

  const verdict = (games, league) => {
    const inRuns = games.filter((game) => game.runs !== null).length >= PRICED_SHARE * games.length;
    const places = Number(inRuns);
    const netOf = (its) => (inRuns ? sum(its, "runs") : sum(its, "misses_for") - sum(its, "misses_against"));
    const [net, helped, hurt, wins] = [netOf(games), ...["misses_for", "misses_against", "wins"].map((column) => sum(games, column))];
    const chance = Z_OF_INTERVAL * Math.sqrt(inRuns ? sum(games, "squared_runs") : helped + hurt);
    const others = league.map(netOf).filter((total) => total !== null);
    const size = inRuns ? `${Math.abs(net).toFixed(1)} runs` : counted(Math.abs(net), "call");
    const finding = [
      `Missed calls ${net > 0 ? "gave" : "cost"} the ${name} a net ${size}.`,
      net * (helped - hurt) < 0 && `The ones ${net > 0 ? "for" : "against"} them were fewer, but bigger.`,
      Math.abs(net) <= chance ? "Chance alone could do that." : "Chance does that less than one time in ten; catchers' framing can.",
    ];
    const figures = [
      ["Misses", `${hurt.toLocaleString("en")} against`, `${helped.toLocaleString("en")} for`],
      [inRuns ? "Net runs" : "Net calls", signed(net, places), `chance gives up to ${chance.toFixed(places)} either way`],
      inRuns && wins !== null && ["Net wins", signed(wins, 2), "calls weighed by the moment"],
      ["Rank", `${ordinal(1 + others.filter((other) => other > net).length)} of ${others.length}`, "1st gained the most"],
    ];
    return {
      finding: [Math.abs(net) < EVEN_UNDER_RUNS ? `Missed calls evened out for the ${name}.` : finding.filter(Boolean).join(" ")],
      figures: figures.filter(Boolean).map(([label, value, detail]) => make("div", {}, make("dt", {}, label), make("dd", {}, make("b", {}, value), detail))),
    };
  };

  // From the scripts of the list of worst calls, which have each miss in words.
  const worstAgainst = (games) => {
    const byId = new Map(games.map((game) => [game.game_pk, game]));
    const misses = MORE_ROWS.flatMap(monthMisses).filter(({ values: { game_pk, is_called_strike, inning_topbot, is_overturned } }) => {
      const game = byId.get(game_pk);
      return game && !is_overturned && game[is_called_strike === (inning_topbot === "Top") ? "away_team" : "home_team"] === team;
    });
    const worst = misses.sort(worstFirst).slice(0, CALLS_SHOWN);
    const [column, label] = [["wins_that_stood", "Win probability"], ["runs_that_stood", "Runs"], ["miss_distance_in", "Missed by, in."]].find(([each]) => worst.every(({ values }) => values[each] !== null));
    const lines = worst.map(({ values: { game_date, game_pk, home_team, away_team, call_number }, texts }) => [
      `${shortDate(game_date)} ${home_team === team ? `vs. ${nicknameOf(away_team)}` : `at ${nicknameOf(home_team)}`}`,
      `${texts.call_number}, ${texts.situation}; ${texts.pitcher_to_batter}: ${texts.missed_call}`,
      [texts[column]],
      `../games/${game_pk}.html?call=${call_number}`,
    ]);
    return lines.length ? [...sectionOf(["Worst calls against them", [], [label], lines]).children] : [];
  };

  const caption = (who, side) => {
    const [balls, strikes] = ["b", "s"].map((shape) => club.querySelectorAll(`[data-game]:not(.hidden) [href="#${shape}${side}"]`).length.toLocaleString("en"));
    return [`${who}: ${side ? balls : strikes} against, ${side ? strikes : balls} for`];
  };

  const ofDates = (sides) => {
    const countedOf = (its) => its.filter((game) => game.is_counted);
    const [stored, games] = [sides.get(team) ?? [], countedOf(sides.get(team) ?? [])];
    const captions = { batters: caption("Batters", 0), pitchers: caption("Pitchers", 1) };
    if (!games.length) return { finding: ["No game of these dates has complete data and a grade."], ...captions };
    const [first, last] = [games[0].game_date, games.at(-1).game_date];
    const notes = [
      [stored.length - games.length, "left out as partial or not graded"],
      [games.filter((game) => game.runs === null).length, "had no data on runners, and so no runs"],
      [games.filter((game) => game.has_provisional_zones).length, "counted, but left off the worst calls until the zones are final"],
    ];
    return {
      basis: [`${counted(games.length, "game")} ${first === last ? `on ${longDate(last)}` : `from ${shortDate(first)} to ${longDate(last)}`}`],
      ...verdict(games, [...sides.values()].map(countedOf).filter((its) => its.length)),
      ...captions,
      worstCalls: worstAgainst(games),
      notes: [notes.filter(([howMany]) => howMany).map(([howMany, what]) => `${counted(howMany, "game")} ${what}.`).join(" ")],
    };
  };

  const chosen = () => ["from", "to"].map((end) => address.get(`games.${end}`) ?? "");
  const lastDayOf = (month) => `${month}-${new Date(month.slice(0, 4), month.slice(5), 0).getDate()}`;

  const show = async () => {
    if (chosen().some(Boolean)) await Promise.all(["club-games.js", ...club.dataset.misses.split(" ")].map((file) => load(`../${file}`)));
    const [from, to] = chosen();
    const sides = (from || to) && sidesBetween(from, to || "9");
    const shown = sides && new Set(sides.get(team)?.map((game) => String(game.game_pk)));
    for (const marks of club.querySelectorAll("[data-game]")) marks.classList.toggle("hidden", Boolean(shown) && !shown.has(marks.dataset.game));
    const contents = to && from > to ? { finding: ["The first date is after the last."] } : sides ? ofDates(sides) : ofTheSeason;
    for (const [part, element] of Object.entries(parts)) element.replaceChildren(...(contents[part] ?? []));
    const month = [...form.elements.month.options].find(({ value }) => from === `${value}-01` && to === lastDayOf(value));
    for (const [field, value] of Object.entries({ from, to, month: month?.value ?? (sides ? "other" : "") })) {
      if (form.elements[field].value !== value) form.elements[field].value = value;
    }
  };

  form.addEventListener("input", ({ target: { name: field, value } }) =>
    address.set(field === "month" ? { "games.from": value && `${value}-01`, "games.to": value && lastDayOf(value) } : { [`games.${field}`]: value }),
  );
  address.onChoice("games.", show);
  show();
}
