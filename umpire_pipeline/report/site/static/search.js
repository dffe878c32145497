// The search in each page's header. What it can find is in search-index.js, which loads on first use.
{
  const MOST_SHOWN = 8;
  // In words, for a game.
  const LONGEST = 12;
  const form = document.querySelector("#search");
  const [input, list] = form?.children ?? [];

  // "June 13", "13 Jun 2024", "6/13/24" and "2024-06-13" are all one day.
  const isDay = (typed, id) => {
    const [year, month, day] = id.split("-").map(Number);
    const name = MONTHS[month - 1].toLowerCase();
    const orders = [[month, day, year], [month, day, year % 100], [year, month, day], [month, year]];
    if (typed.some((part) => /^\D/.test(part))) orders.push([day, month, year]);
    const numbers = typed.map((part) => (/^\D{3}/.test(part) && name.startsWith(part) ? month : parseInt(part, 10)));
    return typed.length > 1 && orders.some((order) => numbers.every((number, place) => number === order[place]));
  };

  // Each typed word begins one of the words, or "DJ" was typed for "D. J.".
  const isMatch = (typed, words) =>
    typed.every((part) => words.some((word) => word.startsWith(part))) ||
    words.some((_, place) => words.slice(place).join("").startsWith(typed.join("")));

  const matches = (typed, [kind, id, name]) => isMatch(typed, wordsOf(`${name} ${kind === "team" ? TEAM_NAMES[id].join(" ") : id}`));
  const daysLike = (typed) => [...new Set(GAMES.map(([, day]) => day))].filter((day) => isDay(typed, day));

  // A result is its label, what it is, its season, and its page in that season's folder.
  const pages = (typed) => {
    const isWholeWords = ([, , name]) => typed.every((part) => wordsOf(name).includes(part));
    return FINDABLE.filter((each) => matches(typed, each)).map((each) => {
      const [kind, , name, page, seasons] = each;
      const season = seasons.includes(Number(SEASON)) ? SEASON : seasons[0];
      const query = ["umpire", "team"].includes(kind) ? "" : `?${kind}s.search=${encodeURIComponent(name)}#${kind}s`;
      return { label: name, about: `${kind}, ${season}`, season, page: page + query, isExact: isWholeWords(each) };
    });
  };

  const days = (typed) =>
    daysLike(typed).map((day) => ({ label: longDate(day), about: "games", season: day.slice(0, 4), page: `days/${day}.html` }));

  // Teams or an umpire, with a date before or after them or none. "At" puts the second team at home.
  const games = (typed, isAt) => {
    const cuts = (words) => Array.from({ length: words.length + 1 }, (_, place) => [words.slice(0, place), words.slice(place)]);
    const named = (words) => {
      const code = words.join(" ").toUpperCase();
      if (Object.hasOwn(TEAM_NAMES, code)) return [code];
      return FINDABLE.filter((each) => ["team", "umpire"].includes(each[0]) && matches(words, each)).map(([, id]) => id);
    };
    const readings = cuts(typed)
      .flatMap(([start, end]) => [[start, end], [end, start]])
      .map(([who, when]) => [who, when.length ? daysLike(when) : null])
      .filter(([, dates]) => dates?.length !== 0)
      .flatMap(([who, dates]) => cuts(who).filter(([first, second]) => first.length && (second.length || dates)).map(([first, second]) => [named(first), second.length ? named(second) : null, dates]));
    const fits = ([, day, away, home, umpire], [first, second, dates]) =>
      (!dates || dates.includes(day)) &&
      [away, home, umpire].some((one) => first.includes(one) && (!second || (isAt ? [home] : [away, home, umpire]).some((other) => other !== one && second.includes(other))));
    return GAMES.filter((game) => readings.some((reading) => fits(game, reading))).map(([id, day, away, home]) => ({
      label: `${nicknameOf(away)} at ${nicknameOf(home)}`, about: longDate(day), season: day.slice(0, 4), page: `games/${id}.html`,
    }));
  };

  const find = (text) => {
    const typed = wordsOf(text);
    if (!typed.length) return [];
    // Several numbers are a date, and never the pieces of a player's id.
    if (typed.length > 1 && typed.every((part) => /^\d/.test(part))) return days(typed);
    const found = [...pages(typed), ...days(typed)];
    return found.length || typed.length > LONGEST ? found : games(typed.filter((part) => !FILLERS.includes(part)), /\sat\s|@/i.test(text));
  };

  const show = async () => {
    await load(`${ROOT}static/search-index.js`);
    // Whole words come before beginnings, then this season, then later ones.
    const merit = ({ isExact, season }) => 2 * Boolean(isExact) + (String(season) === SEASON) + season / 1e4;
    const found = find(input.value).sort((a, b) => merit(b) - merit(a));
    const item = ({ label, about, season, page }) => make("li", {}, make("a", { href: `${ROOT}${season}/${page}` }, label, " ", make("small", {}, about)));
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(item));
    if (input.value.trim() && !found.length) list.append(make("li", {}, "No umpire, team, player, game or date here is like that."));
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
