// A table's row as data: what it holds, whether a filter keeps it, and its line of CSV.
const MORE_ROWS = [];

// A count, a score or a date stays one word. "Called strikes" and "called a strike" come out alike.
const phraseOf = (text) =>
  (plain(text).match(/\d+(?:[-.]\d+)+|[\p{L}\p{N}]+/gu)?.join(" ") ?? "").replace(/\bcalled (?:a )?(strike|ball)s?\b/g, "called $1");

// The team that a phrase names: outright, or by a beginning that finds no row but that team's.
const teamNamed = (phrase, rows) => {
  const codes = [...new Set(rows.flatMap((row) => row.everyTeam))].filter((code) => Object.hasOwn(TEAM_NAMES, code));
  const spelled = (test) => codes.filter((code) => [code, ...TEAM_NAMES[code]].map(phraseOf).some(test));
  const [outright] = spelled((name) => name === phrase);
  const [begun, another] = spelled((name) => name.startsWith(phrase));
  return outright ?? (begun && !another && rows.every((row) => row.everyTeam.includes(begun) || !row.mentions(phrase)) ? begun : "");
};

const textsOf = (row) => [...row.cells].map((cell) => cell.textContent);

class GridRow {
  // `texts` are what its cells say. `draw` makes its element, which most rows of a long list never need.
  constructor(values, texts, headings, draw, flags = {}) {
    Object.assign(this, { values, texts, draw, isStint: "stint" in flags, isIncomparable: "incomparable" in flags });
    headings.forEach(({ dataset }, place) => {
      if (!(dataset.column in values)) values[dataset.column] = texts[place];
    });
    if ("play_id" in values) values.video_url = videoPage(values.play_id);
    this.sided = [...headings.entries()]
      .filter(([, heading]) => heading.dataset.sideName)
      .map(([place, { dataset }]) => {
        const text = this.element.cells[place].firstChild;
        return { column: dataset.column, name: dataset.sideName, text, forGainer: text.data };
      });
    const { home_team, away_team, team } = values;
    this.teams = [home_team, away_team, team].filter(Boolean);
    this.everyTeam = this.teams.flatMap((codes) => codes.split("/"));
  }

  get element() {
    return (this.drawn ??= this.draw());
  }

  // A team's code means that team. Anything else begins a phrase of one cell, and a short number is taken whole.
  mentions(phrase) {
    if (Object.hasOwn(TEAM_NAMES, phrase.toUpperCase())) return this.teams.includes(phrase.toUpperCase());
    const { player_id = "", game_pk = "", game_date } = this.values;
    const cells = () => (this.sided.length ? textsOf(this.element) : this.texts);
    const texts = () => [...cells(), ...this.everyTeam.flatMap((code) => TEAM_NAMES[code] ?? [])];
    this.text ??= [...texts(), player_id, game_pk, game_date ? longDate(game_date) : ""].map((text) => ` ${phraseOf(String(text))} `).join("|");
    return this.text.includes(/(^| )[\d-]{1,4}$/.test(phrase) ? ` ${phrase} ` : ` ${phrase}`);
  }

  // A traded player's whole season is of no one team, and his stints show only for theirs.
  matches({ phrases, team, from, to, type }) {
    const { game_date, game_type } = this.values;
    return (
      (team ? this.teams.includes(team) : !this.isStint) &&
      (!from || game_date >= from) &&
      (!to || game_date <= to) &&
      (!type || game_type === type) &&
      phrases.every((phrase) => this.mentions(phrase))
    );
  }

  // Favor is stored for the home team. It is given from the chosen team's side, or else from the gainer's.
  valuesFor(team) {
    if (!this.sided.length) return this.values;
    const turned = {};
    for (const [field, value] of Object.entries(this.values)) {
      const side = this.sided.find(({ column }) => column === field);
      if (!side) {
        if (!this.sided.some(({ column }) => [`${column}_low`, `${column}_high`].includes(field))) turned[field] = value;
        continue;
      }
      const isHome = team ? team === this.values.home_team : value >= 0;
      const turn = (number) => (number === null ? null : isHome ? number : 0 - number);
      turned[side.name] = turn(value);
      if (`${field}_low` in this.values) {
        const ends = [this.values[`${field}_low`], this.values[`${field}_high`]].map(turn);
        [turned[`${side.name}_low`], turned[`${side.name}_high`]] = isHome ? ends : ends.reverse();
      }
      turned[`${side.name}_for`] = value === null ? null : this.values[isHome ? "home_team" : "away_team"];
    }
    return turned;
  }

  shownFor(team) {
    for (const { column, text, forGainer } of this.sided) {
      const [, size] = forGainer.match(/\+(\S+ (?:runs|points?))/) ?? [];
      const hasGained = this.values[column] > 0 === (team === this.values.home_team);
      text.data = team && size ? `${hasGained ? "+" : "\u2212"}${size}` : forGainer;
    }
    this.element.hidden = false;
    return this.element;
  }
}

// Cells take their heading's class. A phone stacks those of a list of calls, and shows the labels before them.
const styled = (row, headings) => {
  headings.forEach(({ className, dataset, textContent }, place) => {
    row.cells[place].className = className;
    if ("labeled" in dataset) row.cells[place].dataset.label = textContent;
  });
  return row;
};

// The rows that are in the page. `columns` has each field's exact values.
const pageRows = (body, columns, headings) =>
  [...body.rows].map((row, place) => {
    const values = Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, column[place]]));
    return new GridRow(values, textsOf(row), headings, () => styled(row, headings), row.dataset);
  });

// A month's misses, as pages/call_lists.py writes them: each one's values and texts, and its game's place in `games`.
const monthMisses = ({ games, videos, ...misses }) => {
  const unpacked = (columns) => Object.entries(columns).map(([name, column]) => [name, withRepeats(column)]);
  const [values, texts] = [misses.values, misses.texts].map(unpacked);
  const row = (columns, place) => Object.fromEntries(columns.map(([name, column]) => [name, column[place]]));
  let next = 0;
  return games.misses.flatMap((count, game) => {
    const ofTheGame = row(Object.entries(games.values), game);
    return Array.from({ length: count }, () => next++).map((miss) => ({
      game,
      // A month without videos sends none, though another month may have given the page their column.
      values: { ...ofTheGame, ...row(values, miss), play_id: videos?.[miss] ?? null },
      texts: { ...row(texts, miss), play_id: videos?.[miss] ? "Video" : "" },
    }));
  });
};

// The order of sql/worst_misses.sql. The scripts arrive in any other.
const worstFirst = (a, b) =>
  ["wins_that_stood", "runs_that_stood", "miss_distance_in", "game_pk", "call_number"].map((name) => (b.values[name] ?? -1) - (a.values[name] ?? -1)).find(Boolean) ?? 0;

// The same as a table's rows. A game's cells come as HTML, and a miss's as text.
const monthRows = (month, fields, headings) => {
  const names = headings.map(({ dataset }) => dataset.column);
  const { cells, misses } = month.games;
  const gamesCells = misses.map((_, game) => names.map((name) => cells[name] && make("td", { innerHTML: cells[name][game] })));
  return monthMisses(month).map(({ game, values, texts }) => {
    const [shared, own] = [gamesCells[game], Object.fromEntries(fields.map((field) => [field, values[field]]))];
    const said = names.map((name, place) => shared[place]?.textContent ?? texts[name]);
    const cell = (name, place) => {
      if (shared[place]) return shared[place].cloneNode(true);
      if (name === "play_id") return make("td", {}, own.play_id ? videoLink(own.play_id, texts.call_number, own) : "");
      const href = `${shared[0].firstChild.getAttribute("href")}?call=${own.call_number}`;
      return make("td", {}, name === "call_number" ? make("a", { href }, said[place]) : said[place]);
    };
    return new GridRow(own, said, headings, () => styled(make("tr", {}, ...names.map(cell)), headings));
  });
};

const asCsv = (records) => {
  const field = (value) => {
    if (typeof value !== "string") return value ?? "";
    // A spreadsheet would run text that starts like a formula.
    const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return `"${inert.replaceAll('"', '""')}"`;
  };
  const lines = [Object.keys(records[0]), ...records.map(Object.values)];
  // The byte-order mark makes Excel read accents rightly.
  return new Blob([`\ufeff${lines.map((line) => line.map(field).join(",")).join("\r\n")}\r\n`], { type: "text/csv" });
};
