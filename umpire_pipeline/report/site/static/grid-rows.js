// A table's row as data: what it holds, whether a filter keeps it, and its line of CSV.
const MORE_ROWS = [];

// A count, a score or a date stays one word.
const phraseOf = (text) => plain(text).match(/\d+(?:[-.]\d+)+|[\p{L}\p{N}]+/gu)?.join(" ") ?? "";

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
  }

  get element() {
    return (this.drawn ??= this.draw());
  }

  // A team's code means that team. Anything else begins a phrase of one cell, and a short number is taken whole.
  mentions(phrase) {
    if (phrase.toUpperCase() in TEAM_NAMES) return this.teams.includes(phrase.toUpperCase());
    const { player_id = "", game_pk = "" } = this.values;
    const cells = () => (this.sided.length ? textsOf(this.element) : this.texts);
    const texts = () => [...cells(), ...this.teams.map((code) => TEAM_NAMES[code])];
    this.text ??= [...texts(), player_id, game_pk].map((text) => ` ${phraseOf(String(text))} `).join("|");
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
      const [, size] = forGainer.match(/\+(\S+ (?:runs|wins))/) ?? [];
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
    if ("labelled" in dataset) row.cells[place].dataset.label = textContent;
  });
  return row;
};

// The rows that are in the page. `columns` has each field's exact values.
const pageRows = (body, columns, headings) =>
  [...body.rows].map((row, place) => {
    const values = Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, column[place]]));
    return new GridRow(values, textsOf(row), headings, () => styled(row, headings), row.dataset);
  });

// A month's misses, as pages/call_lists.py writes them. A game's cells come as HTML, and a miss's as text.
const monthRows = ({ games, videos, ...misses }, fields, headings) => {
  const unpacked = (columns) => Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, withRepeats(column)]));
  const [values, texts] = [misses.values, misses.texts].map(unpacked);
  // A month without videos sends none, though another month may have given the page their column.
  values.play_id = videos ?? games.misses.flatMap((count) => Array(count).fill(null));
  texts.play_id = values.play_id.map((playId) => (playId ? "Video" : ""));
  const names = headings.map(({ dataset }) => dataset.column);
  let next = 0;
  return games.misses.flatMap((count, game) => {
    const shared = names.map((name) => games.cells[name] && make("td", { innerHTML: games.cells[name][game] }));
    const sharedTexts = shared.map((cell) => cell?.textContent);
    return Array.from({ length: count }, () => {
      const miss = next++;
      const own = Object.fromEntries(fields.map((field) => [field, field in values ? values[field][miss] : games.values[field][game]]));
      const said = names.map((name, place) => sharedTexts[place] ?? texts[name][miss]);
      const cell = (name, place) => {
        if (shared[place]) return shared[place].cloneNode(true);
        if (name === "play_id") return make("td", {}, own.play_id ? videoLink(own.play_id, texts.call_number[miss], own) : "");
        const href = `${shared[0].firstChild.getAttribute("href")}?call=${own.call_number}`;
        return make("td", {}, name === "call_number" ? make("a", { href }, said[place]) : said[place]);
      };
      return new GridRow(own, said, headings, () => styled(make("tr", {}, ...names.map(cell)), headings));
    });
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
