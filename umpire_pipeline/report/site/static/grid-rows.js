// A table's row as data: what it holds, whether a filter keeps it, and its line of CSV.
const MORE_ROWS = [];

// A count, a score or a date stays one word.
const phraseOf = (text) => plain(text).match(/\d+(?:[-.]\d+)+|[\p{L}\p{N}]+/gu)?.join(" ") ?? "";

class GridRow {
  constructor(element, fields, headings) {
    this.element = element;
    this.values = Object.fromEntries(JSON.parse(element.dataset.values).map((value, place) => [fields[place], value]));
    headings.forEach(({ dataset }, place) => {
      if (!fields.includes(dataset.column)) this.values[dataset.column] = element.cells[place].textContent;
    });
    this.sided = [...headings.entries()]
      .filter(([, heading]) => heading.dataset.sideName)
      .map(([place, { dataset }]) => {
        const text = element.cells[place].firstChild;
        return { column: dataset.column, name: dataset.sideName, text, forGainer: text.data };
      });
    const { home_team, away_team, team } = this.values;
    this.teams = [home_team, away_team, team].filter(Boolean);
  }

  // A team's code means that team. Anything else begins a phrase of one cell, and a short number is taken whole.
  mentions(phrase) {
    if (phrase.toUpperCase() in TEAM_NAMES) return this.teams.includes(phrase.toUpperCase());
    const { player_id = "", game_pk = "" } = this.values;
    const texts = () => [...[...this.element.cells].map((cell) => cell.textContent), ...this.teams.map((code) => TEAM_NAMES[code])];
    this.text ??= [...texts(), player_id, game_pk].map((text) => ` ${phraseOf(String(text))} `).join("|");
    return this.text.includes(/(^| )[\d-]{1,4}$/.test(phrase) ? ` ${phrase} ` : ` ${phrase}`);
  }

  // A traded player's whole season is of no one team, and his stints show only for theirs.
  matches({ phrases, team, from, to, type }) {
    const { game_date, game_type } = this.values;
    return (
      (team ? this.teams.includes(team) : !("stint" in this.element.dataset)) &&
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
      const [, size] = forGainer.match(/^\+(\S+ \S+) for /) ?? [];
      const hasGained = this.values[column] > 0 === (team === this.values.home_team);
      text.data = team && size ? `${hasGained ? "+" : "\u2212"}${size}` : forGainer;
    }
    this.element.hidden = false;
    return this.element;
  }
}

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
