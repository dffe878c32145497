// The search in each page's header. What it can find is in search-index.js, which loads on first use.
{
  const MOST_SHOWN = 8;
  const form = document.querySelector("#search");
  const [input, list] = form?.children ?? [];
  const longDate = (id) => new Date(id).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });

  // "June 13", "13 Jun 2024", "6/13/24" and "2024-06-13" are all one day.
  const isDay = (typed, id) => {
    const [year, month, day] = id.split("-").map(Number);
    const name = longDate(id).toLowerCase();
    const orders = [[month, day, year], [month, day, year % 100], [year, month, day], [month, year]];
    if (typed.some((part) => /^\D/.test(part))) orders.push([day, month, year]);
    const numbers = typed.map((part) => (/^\D{3}/.test(part) && name.startsWith(part) ? month : parseInt(part, 10)));
    return typed.length > 1 && orders.some((order) => numbers.every((number, place) => number === order[place]));
  };

  // Each typed word begins one of the words, or "DJ" was typed for "D. J.".
  const isMatch = (typed, words) =>
    typed.every((part) => words.some((word) => word.startsWith(part))) ||
    words.some((_, place) => words.slice(place).join("").startsWith(typed.join("")));

  const matches = (typed, [kind, id, name]) =>
    kind === "date" ? isDay(typed, id) : isMatch(typed, wordsOf(`${name} ${kind === "team" ? TEAM_NAMES[id] : id}`));

  const result = ([kind, id, name, page, seasons]) => {
    const season = seasons.includes(Number(SEASON)) ? SEASON : seasons[0];
    const ofPlayer = `?${kind}s.search=${encodeURIComponent(name)}#${kind}s`;
    const query = { umpire: "", team: "", date: `?games.from=${id}&games.to=${id}` }[kind] ?? ofPlayer;
    const [label, about] = kind === "date" ? [longDate(id), "games"] : [name, `${kind}, ${season}`];
    return make("li", {}, make("a", { href: `${ROOT}${season}/${page}${query}` }, label, " ", make("small", {}, about)));
  };

  const show = async () => {
    await load(`${ROOT}static/search-index.js`);
    const typed = wordsOf(input.value);
    const found = typed.length ? FINDABLE.filter((each) => matches(typed, each)) : [];
    // Whole words come before beginnings, then this season, then later ones.
    const merit = ([, , name, , seasons]) =>
      2 * typed.every((part) => wordsOf(name).includes(part)) + seasons.includes(Number(SEASON)) + seasons[0] / 1e4;
    list.replaceChildren(...found.sort((a, b) => merit(b) - merit(a)).slice(0, MOST_SHOWN).map(result));
    if (typed.length && !found.length) list.append(make("li", {}, "No stored umpire, team, player or date is like that. A player whose name no source gave is found by MLB's id."));
    if (found.length > MOST_SHOWN) list.append(make("li", {}, `${found.length - MOST_SHOWN} more: keep typing.`));
  };

  input?.addEventListener("input", show);
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await show();
    list.querySelector("a")?.click();
  });
  form?.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    }
    if (event.key === "Escape") {
      input.focus();
      list.replaceChildren();
    }
  });
  document.addEventListener("click", (event) => form?.contains(event.target) || list?.replaceChildren());
}
