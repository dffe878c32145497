// What the other scripts share.
const { root: ROOT, season: SEASON, simulated } = document.body.dataset;
const IS_SIMULATED = simulated !== undefined;

const make = (name, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
};

// Data comes as scripts, since a page that is opened from disk may not fetch files.
const loaded = new Map();
const load = (src) => {
  if (!loaded.has(src)) {
    loaded.set(src, new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror }))));
  }
  return loaded.get(src);
};

// Reads the whole numbers and nulls that pages/packing.py writes.
const unpack = (text) => {
  const BASE = 45;
  const numbers = [];
  let place = 0;
  for (const letter of text) {
    const digit = letter.charCodeAt() - "#".charCodeAt() - (letter > "<") - (letter > "\\");
    place = place * BASE + (digit % BASE);
    if (digit >= BASE) continue;
    numbers.push(place === 0 ? null : place % 2 ? (place - 1) / 2 : -place / 2);
    place = 0;
  }
  return numbers;
};
const withRepeats = ([distinct, places]) => unpack(places).map((place) => distinct[place]);

const videoPage = (playId) => (playId ? VIDEO_PAGE + encodeURIComponent(playId) : null);
// As `_video_link` in grids/headings.py.
const videoLink = (playId, inning, { balls, strikes }) =>
  make("a", { className: "video", href: videoPage(playId), ariaLabel: `Video: ${inning}, ${balls}-${strikes} count` }, "Video");

const save = (blob, name) => {
  const download = `${IS_SIMULATED ? "simulated-" : ""}${name}`;
  make("a", { href: URL.createObjectURL(blob), download }).click();
};

// Choices live in the address, so that links, reloading and Back keep them.
const address = {
  get: (name) => new URLSearchParams(location.search).get(name),
  set(values) {
    const url = new URL(location);
    for (const [name, value] of Object.entries(values)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(null, "", url);
  },
};

// Without accents, capitals, apostrophes and the stops of initials.
const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'`\u2018\u2019\u02bc]|(?<!\d)\./gu, "").toLowerCase();
const wordsOf = (text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];
