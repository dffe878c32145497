// A section of an answer, as answer.html draws it. A line is its label, its detail, its figures and perhaps a link.
const sectionOf = ([heading, sentences, columns, lines]) => {
  const row = ([label, detail, figures, href]) => {
    const name = make("th", { scope: "row" }, href ? make("a", { href }, label) : label, " ", make("small", {}, detail));
    return make("tr", {}, name, ...figures.map((figure) => make("td", {}, figure)));
  };
  const head = make("tr", {}, make("td"), ...columns.map((column) => make("th", { scope: "col" }, column)));
  const table = make("table", { className: "lines" }, make("thead", {}, head), make("tbody", {}, ...lines.map(row)));
  return make("section", {}, make("h2", {}, heading), ...sentences.map((sentence) => make("p", {}, sentence)), lines.length ? table : "");
};
