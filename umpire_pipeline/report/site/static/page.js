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
    const loading = new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
    // The page's head shows the failure, and the next try asks again.
    loading.catch(() => loaded.delete(src));
    loaded.set(src, loading);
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

// Says so in `output`. A host without HTTPS gets no clipboard, so there the text is shown to be copied by hand.
const copyText = async (text, output) => {
  try {
    await navigator.clipboard.writeText(text);
    output.value = "Copied.";
  } catch {
    output.value = text;
    getSelection().selectAllChildren(output);
  }
};

// Choices live in the address, so that links, reloading and Back keep them. Whatever shows one listens for it.
const address = {
  get: (name) => new URLSearchParams(location.search).get(name),
  set(values) {
    const url = new URL(location);
    for (const [name, value] of Object.entries(values)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(history.state, "", url);
    dispatchEvent(new CustomEvent("choice", { detail: Object.keys(values) }));
  },
  onChoice: (prefix, listener) => addEventListener("choice", ({ detail }) => detail.some((name) => name.startsWith(prefix)) && listener()),
};

// Without accents, capitals, apostrophes and the stops of initials.
const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'`\u2018\u2019\u02bc]|(?<!\d)\./gu, "").toLowerCase();
const wordsOf = (text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const FILLERS = ["at", "vs", "v", "versus", "on", "game"];

const MONTHS = "January February March April May June July August September October November December".split(" ");
const shortDate = (iso) => `${MONTHS[iso.slice(5, 7) - 1]} ${Number(iso.slice(8))}`;
const longDate = (iso) => `${shortDate(iso)}, ${iso.slice(0, 4)}`;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const inPoints = (points) => (points < 0 ? "under 1 point" : counted(points, "point"));
const nicknameOf = (code) => TEAM_NAMES[code]?.[1] ?? code ?? "Unknown";
